// Ease for forms. Each of them works without this script.

(() => {
  const LONG_LIST = 16;

  function guessTimeZone(select) {
    const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
    if ([...select.options].some((option) => option.value === zone)) select.value = zone;
  }

  // Letters and digits only, in lower case and without accents.
  function searchable(text) {
    return text
      .normalize("NFD")
      .replace(/[^\p{L}\p{N}]/gu, "")
      .toLowerCase();
  }

  // The stake that was chosen belongs to the Master who was chosen before.
  function clearStake(masterSelect) {
    masterSelect.form.elements[masterSelect.name.replace("master", "stake")].value = "";
  }

  function narrowMasters(select, typed) {
    const options = [...select.options].filter((option) => option.value);
    for (const option of options) {
      option.hidden = !searchable(option.text).includes(searchable(typed));
    }
    const first = options.find((option) => !option.hidden);
    if (typed && first && !first.selected) {
      first.selected = true;
      clearStake(select);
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

  // A live preview brings each side's list of stakes. The list on the page may be open under a finger,
  // so it changes only for another Master or date, which `data-offered` names.
  function updateStakes({ detail }) {
    if (!detail.target.matches("select")) return;
    const fresh = detail.fragment.querySelector("select") ?? detail.fragment;
    const list = detail.target;
    detail.shouldSwap = false;
    if (fresh.dataset.offered === list.dataset.offered) return;
    const chosen = list.value;
    list.replaceChildren(...fresh.children);
    list.dataset.offered = fresh.dataset.offered;
    chooseStake(list, chosen);
  }

  // It may have been chosen while the new list was on its way. If that list lacks it, it is given by its number.
  function chooseStake(list, stake) {
    list.value = stake;
    if (list.value === stake) return;
    list.value = "other";
    list.form.elements[list.name.replace("stake", "other")].value = stake;
  }

  function enableCopying(button) {
    button.hidden = !navigator.clipboard;
    button.addEventListener("click", async () => {
      await navigator.clipboard.writeText(button.dataset.copy);
      button.textContent = "Copied";
    });
  }

  for (const select of document.querySelectorAll("select[data-guess-zone]")) {
    guessTimeZone(select);
  }
  for (const select of document.querySelectorAll('.side-fields select[name$="_master"]')) {
    select.addEventListener("input", () => clearStake(select));
    if (select.options.length > LONG_LIST) addMasterSearch(select);
  }
  for (const button of document.querySelectorAll("button[data-copy]")) {
    enableCopying(button);
  }
  // A form that htmx sends as it changes needs no button.
  for (const actions of document.querySelectorAll("form[hx-get] .actions")) {
    actions.hidden = true;
  }
  // A receipt must not seem to be of what was typed after it. The next answer replaces the whole element.
  document.getElementById("previewed")?.addEventListener("failed", () => {
    document.getElementById("preview").classList.add("out-of-date");
  });
  document.addEventListener("htmx:oobBeforeSwap", updateStakes);
})();
