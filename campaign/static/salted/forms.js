// Ease for forms. Each of them works without it.

for (const select of document.querySelectorAll("select[data-guess-zone]")) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if ([...select.options].some((option) => option.value === zone)) select.value = zone;
}

const LONG_LIST = 16;
const plain = (text) =>
  text
    .normalize("NFD")
    .replace(/[^\p{L}\p{N}]/gu, "")
    .toLowerCase();

for (const select of document.querySelectorAll('.side-fields select[name$="_master"]')) {
  const stake = select.form.elements[select.name.replace("master", "stake")];
  select.addEventListener("input", () => (stake.value = ""));
  if (select.options.length <= LONG_LIST) continue;

  const search = Object.assign(document.createElement("input"), {
    type: "search",
    className: "picker-search",
    placeholder: "Search the Masters",
    ariaLabel: "Search the Masters",
  });
  select.before(search);
  search.addEventListener("input", () => {
    const options = [...select.options].filter((option) => option.value);
    for (const option of options) option.hidden = !plain(option.text).includes(plain(search.value));
    const first = options.find((option) => !option.hidden);
    if (search.value && first && !first.selected) {
      first.selected = true;
      stake.value = "";
    }
  });
}

// Replace a list of stakes only when it is for another Master or date: it may be open under a finger.
document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  const offered = detail.fragment.querySelector?.("select") ?? detail.fragment;
  if (offered.dataset?.offered === detail.target.dataset.offered) detail.shouldSwap = false;
  else offered.removeAttribute("aria-invalid");
});

// A link can be copied with one press.
for (const button of document.querySelectorAll("button[data-copy]")) {
  button.hidden = !navigator.clipboard;
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(button.dataset.copy);
    button.textContent = "Copied";
  });
}

// A form that only asks for another view shows its answer as soon as it changes.
for (const form of document.querySelectorAll("form[data-refreshes]")) {
  let latest = 0;
  form.querySelector(".actions").hidden = true;
  form.addEventListener("input", async () => {
    const asked = ++latest;
    const address = `${form.getAttribute("action") ?? ""}?${new URLSearchParams(new FormData(form))}`;
    const page = new DOMParser().parseFromString(await (await fetch(address)).text(), "text/html");
    if (asked !== latest) return;
    document
      .getElementById(form.dataset.refreshes)
      .replaceChildren(...page.getElementById(form.dataset.refreshes).childNodes);
    if (!form.hasAttribute("action")) history.replaceState(null, "", address);
  });
}
