// The website takes a while to make, and the page stays as it was meanwhile. This says so, and ignores a double tap.

(() => {
  const PATIENCE_MS = 8000;
  let lastPress = Number.NEGATIVE_INFINITY;

  function startDownload(event) {
    if (event.timeStamp - lastPress < PATIENCE_MS) {
      event.preventDefault();
      return;
    }
    lastPress = event.timeStamp;
    document.getElementById("download-status").textContent =
      "It will appear among your downloads. A long campaign takes a minute or so.";
  }

  document.getElementById("download-website")?.addEventListener("click", startDownload);
})();
