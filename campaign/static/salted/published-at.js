// Says when the site was published. Only `published.js` holds the time, so that no page need be rewritten for it.

(() => {
  const line = document.querySelector("[data-published]");
  if (!line || !window.saltedPublished) return;
  const { at, words } = window.saltedPublished;
  Object.assign(line.querySelector("time"), { dateTime: at, textContent: words });
  line.hidden = false;
})();
