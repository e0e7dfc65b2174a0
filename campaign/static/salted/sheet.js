// The game sheet. htmx sends each tap and polls for the other player's, as game_sheet.html tells it to.
// This script adds what attributes cannot say.

(() => {
  const sheet = document.getElementById("sheet");
  if (!sheet) return;

  // A tap may wait behind an earlier one. htmx would then send it to the address of whichever button was
  // pressed last, so the address is taken from the tap's own event.
  function addressTap({ detail }) {
    detail.path = detail.triggeringEvent.submitter.formAction;
  }

  // The server answers 204, and htmx then swaps nothing, until the sheet has moved on from `since`.
  function addressPoll(event) {
    if (document.hidden) event.preventDefault();
    event.detail.parameters.since = sheet.elements.seen.value;
  }

  function prepareAnswer({ detail }) {
    if (!detail.shouldSwap) return;
    const answer = new DOMParser().parseFromString(detail.serverResponse, "text/html");
    if (!answer.getElementById("sheet")) {
      // Some other page came back, such as a Wi-Fi network's sign-in page.
      detail.shouldSwap = false;
      detail.isError = true;
      return;
    }
    // Figures' cards are opened before the swap, so that the page keeps its height and does not scroll.
    for (const card of sheet.querySelectorAll("details[open]")) {
      answer.getElementById(card.id)?.setAttribute("open", "");
    }
    detail.serverResponse = answer.documentElement.outerHTML;
  }

  function announceLastStep() {
    document.getElementById("announced").textContent = document.getElementById("told").textContent;
  }

  sheet.addEventListener("htmx:configRequest", addressTap);
  document.getElementById("poll").addEventListener("htmx:configRequest", addressPoll);
  sheet.addEventListener("htmx:beforeSwap", prepareAnswer);
  sheet.addEventListener("htmx:afterSwap", announceLastStep);
})();
