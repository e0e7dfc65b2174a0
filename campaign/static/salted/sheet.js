// Sends each tap without leaving the page, and keeps up with the other player's.

(() => {
  const sheet = document.getElementById("sheet");
  if (!sheet) return;
  const trouble = document.getElementById("trouble");
  const POLL = 2500;
  // One request at a time, so that a quick second tap follows the first and is not taken for a stale one.
  let queue = Promise.resolve();

  function complain(words) {
    trouble.textContent = words;
    trouble.hidden = !words;
  }

  async function show(answer) {
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    const fresh = page.getElementById("sheet");
    if (!fresh) throw new Error("This is not the sheet.");
    for (const open of sheet.querySelectorAll("details[open]"))
      page.getElementById(open.id)?.setAttribute("open", "");
    const focused = document.activeElement.id;
    sheet.replaceChildren(...fresh.childNodes);
    document.getElementById(focused)?.focus({ preventScroll: true });
    document.getElementById("announced").textContent = document.getElementById("told").textContent;
    complain(page.getElementById("trouble").textContent);
  }

  sheet.addEventListener("submit", (event) => {
    event.preventDefault();
    const address = event.submitter.formAction;
    queue = queue
      .then(async () =>
        show(await fetch(address, { method: "POST", body: new URLSearchParams(new FormData(sheet)) })),
      )
      .catch(() =>
        complain("The site did not answer, so that tap may not have counted. Check the connection."),
      );
  });

  let looking = false;
  setInterval(() => {
    if (document.hidden || looking) return;
    looking = true;
    const seen = sheet.seen.value;
    fetch(`?since=${seen}`)
      .then((answer) => {
        if (answer.status === 200)
          queue = queue.then(() => sheet.seen.value === seen && show(answer)).catch(() => {});
      })
      .catch(() => {})
      .finally(() => (looking = false));
  }, POLL);
})();
