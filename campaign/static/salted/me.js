// "This is me": which player this browser's reader is, in each campaign. It is kept in localStorage and never in a
// cookie, so that every visitor can be sent the same page.
// It runs before the page is drawn, so that the overview can keep room for the reader's place.
(() => {
  const { campaign, account, notFound } = document.currentScript.dataset;

  // A browser may refuse storage, and what it holds may be anything.
  function read(key) {
    try {
      return JSON.parse(localStorage.getItem(key));
    } catch {
      return null;
    }
  }

  // Null removes the key. Returns whether the browser allowed it.
  function write(key, value) {
    try {
      if (value === null) localStorage.removeItem(key);
      else localStorage.setItem(key, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  }

  // A campaign goes by the address of its overview, and a player by their number.
  function chosenIn(address) {
    const player = read(`me:${address}`);
    return Number.isSafeInteger(player) && player > 0 ? player : null;
  }

  function chooseIn(address, player) {
    write(`seen:${address}`, null);
    return write(`me:${address}`, player);
  }

  // An account that is tied to a player needs no such choice.
  const chosen = () => (campaign && !account ? chosenIn(campaign) : null);

  function showInMenu() {
    const link = document.querySelector("[data-my-page]");
    if (!link) return;
    link.hidden = !chosen();
    if (chosen()) link.href = `${campaign}players/${chosen()}/`;
  }

  function choose(player) {
    const kept = chooseIn(campaign, player);
    showInMenu();
    return kept;
  }

  async function showPlace() {
    const place = document.querySelector("[data-own-place]");
    if (!place || !chosen()) return;
    await htmx.ajax("GET", `${place.dataset.ownPlace}?player=${chosen()}`, { source: place, target: place });
    if (place.querySelector("[data-gone]")) choose(null);
  }

  // The page of a player who was merged away or deleted is not found.
  function forgetMissingPlayer() {
    const [, address, player] = location.pathname.match(/^(\/c\/[^/]+\/)players\/(\d+)\/$/) ?? [];
    if (!address || chosenIn(address) !== Number(player)) return;
    chooseIn(address, null);
    const notice = document.createElement("p");
    const link = document.createElement("a");
    link.href = `${address}standings/?by=player`;
    link.textContent = "Find yourself again";
    notice.className = "banner";
    notice.append("This was your page. Its player may have been merged with another. ", link);
    document.querySelector("main").prepend(notice);
  }

  // For home.js.
  window.reader = {
    chosen,
    choose,
    lastSeen: () => read(`seen:${campaign}`),
    saw: (home) => write(`seen:${campaign}`, home),
  };

  document.documentElement.classList.toggle("knows-me", Boolean(chosen()));
  document.addEventListener("DOMContentLoaded", notFound ? forgetMissingPlayer : showPlace);
  document.addEventListener("DOMContentLoaded", showInMenu);
  // The choice may have changed in another tab, or since this page was left.
  window.addEventListener("storage", showInMenu);
  window.addEventListener("pageshow", showInMenu);
})();
