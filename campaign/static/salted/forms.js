// Ease for forms. Each of them works without this script.

(() => {
  function guessTimeZone(select) {
    const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
    if ([...select.options].some((option) => option.value === zone)) select.value = zone;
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
  for (const button of document.querySelectorAll("button[data-copy]")) {
    enableCopying(button);
  }
  // A form that htmx sends as it changes needs no button.
  for (const actions of document.querySelectorAll("form[hx-get] .actions")) {
    actions.hidden = true;
  }
  // A refused form comes back at its top, and on a phone the error may be a screen or two below.
  if (!document.querySelector("[autofocus]")) {
    document.querySelector("form .fault[role=alert]")?.scrollIntoView({ block: "center" });
  }
  // A receipt must not seem to be of what was typed after it. The next answer replaces the whole element.
  document.getElementById("previewed")?.addEventListener("failed", () => {
    document.getElementById("preview").classList.add("out-of-date");
  });
})();
