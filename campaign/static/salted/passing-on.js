// Buttons that copy or share a text. `data-copy-from` or `data-share-from` gives the id of the element that holds it.
// What came of a press is said in #passed-on.

(() => {
  const status = document.getElementById("passed-on");

  async function copy(source) {
    try {
      await navigator.clipboard.writeText(source.textContent);
      status.textContent = "Copied. Now paste it into the chat.";
    } catch {
      // A page from disk or over plain HTTP may be given no clipboard, but can still copy what is selected.
      getSelection().selectAllChildren(source);
      status.textContent = document.execCommand("copy")
        ? "Copied. Now paste it into the chat."
        : "This browser would not copy it. It is selected, so copy it as you would any text.";
    }
  }

  async function share(source) {
    try {
      await navigator.share({ text: source.textContent });
    } catch (error) {
      if (error.name !== "AbortError") await copy(source);
    }
  }

  for (const button of document.querySelectorAll("[data-copy-from]")) {
    button.hidden = false;
    button.addEventListener("click", () => copy(document.getElementById(button.dataset.copyFrom)));
  }
  for (const button of document.querySelectorAll("[data-share-from]")) {
    button.hidden = !navigator.share;
    button.addEventListener("click", () => share(document.getElementById(button.dataset.shareFrom)));
  }
})();
