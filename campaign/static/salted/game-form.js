// Ease for the form that records or amends a game. It works without this script.

(() => {
  const LONG_LIST = 16;

  // Letters and digits only, in lower case and without accents.
  function searchable(text) {
    return text
      .normalize("NFD")
      .replace(/[^\p{L}\p{N}]/gu, "")
      .toLowerCase();
  }

  function narrowMasters(select, typed) {
    const options = [...select.options].filter((option) => option.value);
    for (const option of options) {
      option.hidden = !searchable(option.text).includes(searchable(typed));
    }
    const first = options.find((option) => !option.hidden);
    if (typed && first && !first.selected) {
      first.selected = true;
      select.dispatchEvent(new Event("input"));
    }
  }

  function addMasterSearch(select) {
    const search = document.createElement("input");
    search.type = "search";
    search.className = "picker-search";
    search.placeholder = "Search the Masters";
    search.ariaLabel = "Search the Masters";
    search.addEventListener("input", () => narrowMasters(select, search.value));
    select.before(search);
  }

  // The stake that was chosen belongs to the Master who was chosen before, and so do the buttons.
  function clearStake(stakes) {
    stakes.dataset.offered = "";
    const list = stakes.querySelector('select[name$="_stake"]');
    if (list) list.value = "";
    for (const button of stakes.querySelectorAll("input")) button.checked = false;
    stakes.inert = !list;
  }

  // A live preview brings each side's stakes. Those on the page may be under a finger,
  // so they change only for another Master, date or border, which `data-offered` names.
  function updateStakes({ detail }) {
    const stakes = detail.target;
    if (!stakes.matches(".offered")) return;
    const fresh = detail.fragment.querySelector(".offered") ?? detail.fragment;
    detail.shouldSwap = false;
    if (fresh.dataset.offered === stakes.dataset.offered) return;
    const chosen = chosenStake(stakes);
    const hadFocus = stakes.contains(document.activeElement);
    stakes.replaceChildren(...fresh.children);
    stakes.dataset.offered = fresh.dataset.offered;
    stakes.inert = false;
    if (chosen) chooseStake(stakes, chosen);
    if (hadFocus) (stakes.querySelector("input:checked") ?? stakes.querySelector("select, input")).focus();
  }

  function chosenStake(stakes) {
    const chosen = stakes.querySelector('select[name$="_stake"], input:checked')?.value;
    return chosen === "prize" ? stakes.querySelector(".prizes select").value : chosen;
  }

  // It may have been chosen while the new stakes were on their way. If they lack it, it is given by its number.
  function chooseStake(stakes, stake) {
    const offer = (value) => stakes.querySelector(`[value="${value}"]`);
    if (!offer(stake)) stakes.parentElement.querySelector(".another input").value = stake;
    const choice = offer(stake) ?? offer("other");
    choice[choice.matches("option") ? "selected" : "checked"] = true;
    if (choice.matches(".prizes option")) offer("prize").checked = true;
  }

  for (const side of document.querySelectorAll(".side-fields")) {
    const master = side.querySelector('select[name$="_master"]');
    const stakes = side.querySelector(".offered");
    for (const name of ["input", "filled"]) master.addEventListener(name, () => clearStake(stakes));
    // Whoever taps a stake has accepted its Master.
    stakes.addEventListener("input", () => master.removeAttribute("data-filled"));
    if (master.options.length > LONG_LIST) addMasterSearch(master);
  }
  for (const fold of document.querySelectorAll("details.rare")) {
    // Its summary told the values that the page came with.
    fold.addEventListener("input", () => fold.querySelector("summary small")?.remove());
    // A browser cannot point at a field that is folded away.
    fold.addEventListener("invalid", () => fold.toggleAttribute("open", true), { capture: true });
  }
  document.addEventListener("htmx:oobBeforeSwap", updateStakes);
})();
