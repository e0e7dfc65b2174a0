// What every htmx request shares. The element that makes a request may have these attributes:
//
//   data-failure        what to tell the reader if the request fails, in place of the usual words
//   data-sets-address   show the request's address in the address bar, so that the view can be shared

(() => {
  const USUAL_FAILURE = "The site did not answer, so this page may be out of date. Check the connection.";
  const failures = document.createElement("div");
  failures.className = "failures";
  failures.setAttribute("aria-live", "assertive");
  document.querySelector("main").append(failures);

  function failureWords(event) {
    return event.detail.requestConfig.elt.dataset.failure ?? USUAL_FAILURE;
  }

  function bannerSaying(words) {
    return [...failures.children].find((banner) => banner.textContent === words);
  }

  function showFailure(event) {
    const words = failureWords(event);
    if (bannerSaying(words)) return;
    const banner = document.createElement("p");
    banner.className = "banner error";
    banner.textContent = words;
    failures.append(banner);
  }

  // htmx's own hx-replace-url needs its history support, which would redraw the whole page on Back.
  function setAddress(event) {
    if (!event.detail.requestConfig.elt.hasAttribute("data-sets-address")) return;
    history.replaceState(null, "", event.detail.pathInfo.finalRequestPath);
  }

  for (const name of ["htmx:sendError", "htmx:responseError", "htmx:timeout"]) {
    document.addEventListener(name, showFailure);
  }
  document.addEventListener("htmx:afterRequest", (event) => {
    if (!event.detail.successful) return;
    bannerSaying(failureWords(event))?.remove();
    setAddress(event);
  });
})();
