// Hands a page's card to the phone's own way of sharing. Where there is none, only the link that saves it is shown.

(() => {
  const box = document.querySelector("[data-share-card]");
  const link = box.querySelector("a");
  const button = box.querySelector("button");
  const status = box.querySelector("[role=status]");
  let file = null;
  let isBusy = false;

  function asFile(parts) {
    return new File(parts, link.download, { type: "image/png" });
  }

  async function fetchCard() {
    status.textContent = "Drawing the picture…";
    const response = await fetch(link.href);
    if (!response.ok) throw new Error(`The server answered ${response.status}.`);
    return asFile([await response.blob()]);
  }

  function explain(error) {
    if (error.name === "AbortError") return "";
    if (!file) return "The picture could not be fetched. Try again in a moment.";
    // A browser shares only straight after a tap, and fetching the picture may have taken too long for that.
    if (error.name === "NotAllowedError") return "The picture is ready. Press again to share it.";
    return "This browser would not share it. Save it, and send it as you would a photo.";
  }

  async function share() {
    if (isBusy) return;
    isBusy = true;
    try {
      file ??= await fetchCard();
      status.textContent = "";
      await navigator.share({ files: [file] });
    } catch (error) {
      status.textContent = explain(error);
    } finally {
      isBusy = false;
    }
  }

  // A page opened from disk cannot fetch.
  button.hidden = location.protocol === "file:" || !navigator.canShare?.({ files: [asFile([])] });
  button.addEventListener("click", share);
})();
