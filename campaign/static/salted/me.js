// "This is me": which player this browser's reader is, in each campaign. It is kept in localStorage and never in a
// cookie, so that every visitor can be sent the same page.
// It runs before the page is drawn, so that the overview can keep room for the reader's place.
(() => {
  // A campaign goes by the address of its overview.
  const campaign = document.querySelector("link[rel=index]").href;
  const folder = new URL(".", campaign).href;
  // An account that is tied to a player needs no choice.
  const isTied = "tied" in document.currentScript.dataset;

  // A browser may refuse storage, and what it holds may be anything.
  function read(name) {
    try {
      return JSON.parse(localStorage.getItem(`${name}:${campaign}`));
    } catch {
      return null;
    }
  }

  // Null removes it. Returns whether the browser allowed that.
  function write(name, value) {
    try {
      if (value === null) localStorage.removeItem(`${name}:${campaign}`);
      else localStorage.setItem(`${name}:${campaign}`, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  }

  // The `player`'s number and the address of their `page`, or null.
  function chosen() {
    const choice = isTied ? null : read("me");
    return Number.isInteger(choice?.player) && String(choice.page).startsWith(folder) ? choice : null;
  }

  function choose(choice) {
    write("seen", null);
    const kept = write("me", choice);
    show();
    return kept;
  }

  // Fills in the overview's line, or forgets a player who has since been merged away or deleted.
  function showPlace(line, player) {
    const { players, masters } = JSON.parse(document.getElementById("places").textContent);
    if (!players.includes(player)) {
      choose(null);
      return;
    }
    // Someone who is no Master's usual player has those that their page last showed.
    const lastShown = read("seen")?.places ?? {};
    const own =
      masters.find((each) => each.player === player) ?? masters.find((each) => lastShown[each.number]);
    const [rank, master] = [document.createElement("b"), document.createElement("span")];
    rank.textContent = own ? `You: ${own.place}` : "Your page";
    master.textContent = own ? ` · ${own.name}` : "";
    line.querySelector("a").replaceChildren(rank, master);
  }

  function show() {
    const choice = chosen();
    document.documentElement.classList.toggle("knows-me", Boolean(choice));
    if (!choice) return;
    for (const link of document.querySelectorAll("[data-my-page]")) link.href = choice.page;
    const line = document.querySelector(".own-place[data-if-known]");
    if (line) showPlace(line, choice.player);
  }

  // For home.js.
  window.reader = { chosen, choose, lastSeen: () => read("seen"), saw: (home) => write("seen", home) };

  show();
  document.addEventListener("DOMContentLoaded", show);
  // The choice may have changed in another tab, or since this page was left.
  window.addEventListener("storage", show);
  window.addEventListener("pageshow", show);
})();
