// The game sheet. Taps are sent one at a time, and each is sent again until the site has answered it.
// htmx makes the requests, and polls for the other player's taps, as game_sheet.html tells it to.

(() => {
  const sheet = document.getElementById("sheet");
  if (!sheet) return;

  const REFUSAL_SHOWN_MS = 7000;
  // A tap that is answered sooner than this needs no word that it is on its way.
  const SLOW_MS = 400;
  const DOUBLE_TAP_MS = 400;
  const sending = document.getElementById("sending");
  const trouble = document.getElementById("trouble");
  const poll = document.getElementById("poll");
  // Tells this phone's taps from the other's. The key that the page came with is random, and so will do.
  const phone = sheet.elements.key.value;
  // Taps that have had no answer yet, oldest first.
  const unanswered = [];
  let tapsMade = 0;
  let tapsRefused = 0;
  let clockTappedAt = Number.NEGATIVE_INFINITY;
  let isPressing = false;
  let troubleTimer;

  // A tap keeps the counter that was showing when it was made, and a key of its own, so that it counts once.
  function takeTap(event) {
    event.preventDefault();
    // Two quick taps on a score are two points, but nobody means to skip a turn so.
    if (event.submitter.id === "next") {
      if (event.timeStamp - clockTappedAt < DOUBLE_TAP_MS) return;
      clockTappedAt = event.timeStamp;
    }
    tapsMade += 1;
    const values = { phone, key: `${phone}-${tapsMade}`, seen: sheet.elements.seen.value };
    unanswered.push({ address: event.submitter.formAction, values, madeAt: performance.now() });
    if (unanswered.length === 1) sendOldestTap();
    setTimeout(showSending, SLOW_MS);
  }

  function showSending() {
    const isSlow = unanswered.length > 0 && performance.now() - unanswered[0].madeAt >= SLOW_MS - 1;
    sending.textContent = unanswered.length > 1 ? `Sending ${unanswered.length} taps…` : "Sending…";
    sending.hidden = !isSlow;
  }

  function sendOldestTap() {
    const [tap] = unanswered;
    // A failure comes back as a `failed` event.
    if (tap) htmx.ajax("POST", tap.address, { source: sheet, values: tap.values }).catch(() => {});
  }

  // htmx would otherwise send a tap that has waited to the address of whichever button was pressed last.
  function addressTap({ detail }) {
    detail.path = unanswered[0].address;
  }

  function finishTap() {
    unanswered.shift();
    showSending();
    // After htmx has finished with this request.
    if (unanswered.length) setTimeout(sendOldestTap);
  }

  function dropTaps() {
    unanswered.length = 0;
    showSending();
  }

  // The server answers 204, and htmx then swaps nothing, until the sheet has moved on from `since`.
  function addressPoll(event) {
    if (document.hidden || unanswered.length) event.preventDefault();
    event.detail.parameters.since = sheet.elements.seen.value;
  }

  // Taps that were made with no connection may be refused one after another.
  function showRefusal(words) {
    tapsRefused += 1;
    trouble.textContent = tapsRefused > 1 ? `${tapsRefused} taps were not counted. ${words}` : words;
    trouble.hidden = false;
    clearTimeout(troubleTimer);
    troubleTimer = setTimeout(hideRefusal, REFUSAL_SHOWN_MS);
  }

  function hideRefusal() {
    trouble.hidden = true;
    tapsRefused = 0;
  }

  function prepareAnswer({ detail }) {
    if (!detail.shouldSwap) return;
    const answer = new DOMParser().parseFromString(detail.serverResponse, "text/html");
    const refusal = answer.getElementById("trouble").textContent;
    if (refusal) showRefusal(refusal);
    // Replacing a button under a finger would lose its tap. The next answer brings the same news.
    if (isPressing) detail.shouldSwap = false;
    // Figures' cards are opened before the swap, so that the page keeps its height and does not scroll.
    for (const card of sheet.querySelectorAll("details[open]")) {
      answer.getElementById(card.id)?.setAttribute("open", "");
    }
    detail.serverResponse = answer.documentElement.outerHTML;
  }

  function announceLastStep() {
    document.getElementById("announced").textContent = document.getElementById("told").textContent;
  }

  function askBeforeLosingTaps(event) {
    if (unanswered.length) event.preventDefault();
  }

  function notePress({ type }) {
    isPressing = type === "pointerdown";
  }

  sheet.addEventListener("submit", takeTap);
  sheet.addEventListener("htmx:configRequest", addressTap);
  sheet.addEventListener("answered", finishTap);
  sheet.addEventListener("abandoned", dropTaps);
  sheet.addEventListener("retry", sendOldestTap);
  // Polling stops while taps are waiting, so a tap's answer must also clear a poll's failure.
  sheet.addEventListener("answered", () => htmx.trigger(poll, "answered"));
  sheet.addEventListener("htmx:beforeSwap", prepareAnswer);
  sheet.addEventListener("htmx:afterSwap", announceLastStep);
  sheet.addEventListener("pointerdown", notePress);
  document.addEventListener("pointerup", notePress);
  document.addEventListener("pointercancel", notePress);
  poll.addEventListener("htmx:configRequest", addressPoll);
  window.addEventListener("beforeunload", askBeforeLosingTaps);
  trouble.addEventListener("click", hideRefusal);
  if (!trouble.hidden) showRefusal(trouble.textContent);
})();
