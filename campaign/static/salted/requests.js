// What every htmx request shares: a failure is shown, and the request is tried again.
// The element that makes a request may have these attributes:
//
//   data-failure        what to tell the reader if the request fails, in place of the usual words
//   data-sets-address   show the request's address in the address bar, so that the view can be shared
//
// That element is sent one of these events, which other scripts may send it too:
//
//   answered   the request worked, so any word of an earlier failure goes
//   failed     it did not. `detail.status` may give the answer's status, and `detail.words` may say why
//   abandoned  it failed in a way that will not pass, such as for a sign-in that has expired
//   retry      it failed a moment ago in a way that may pass. Name it in hx-trigger to ask again

(() => {
  const USUAL_FAILURE = "The site did not answer, so this page may be out of date. Check the connection.";
  const LASTING_FAILURE = "The site could not do that. Reload the page to see how things stand.";
  const RETRY_PAUSE_MS = 2500;
  const MOST_SERVER_ERRORS = 3;
  const failures = document.createElement("div");
  failures.className = "failures";
  failures.setAttribute("aria-live", "assertive");
  document.querySelector("main").append(failures);
  // By the element whose request failed: its banner, the timer of its next try, and its 500s in a row.
  const banners = new Map();
  const retries = new Map();
  const serverErrors = new Map();

  function willLast(element, status) {
    serverErrors.set(element, status === 500 ? (serverErrors.get(element) ?? 0) + 1 : 0);
    const isRefusal = status >= 400 && status < 500 && ![408, 429].includes(status);
    return isRefusal || serverErrors.get(element) >= MOST_SERVER_ERRORS;
  }

  function showFailure({ target, detail }) {
    const banner = banners.get(target) ?? document.createElement("p");
    const isLasting = willLast(target, detail.status);
    const words = detail.words ?? (isLasting ? LASTING_FAILURE : (target.dataset.failure ?? USUAL_FAILURE));
    banner.className = "banner error";
    if (banner.textContent !== words) banner.textContent = words;
    if (!banner.isConnected) failures.append(banner);
    banners.set(target, banner);
    clearTimeout(retries.get(target));
    if (isLasting) {
      target.dispatchEvent(new Event("abandoned"));
    } else {
      retries.set(target, setTimeout(retry, RETRY_PAUSE_MS, target));
    }
  }

  function retry(element) {
    if (element.isConnected) {
      element.dispatchEvent(new Event("retry"));
    } else {
      clearFailure({ target: element });
    }
  }

  function clearFailure({ target }) {
    clearTimeout(retries.get(target));
    banners.get(target)?.remove();
    banners.delete(target);
    serverErrors.delete(target);
  }

  // A Wi-Fi network's sign-in page answers in place of the site, and has none of what was asked for.
  function refuseStrangePage({ detail }) {
    const wanted = detail.requestConfig.elt.getAttribute("hx-select")?.replace(/ > \*$/, "");
    if (!wanted || !detail.shouldSwap) return;
    if (!new DOMParser().parseFromString(detail.serverResponse, "text/html").querySelector(wanted)) {
      detail.shouldSwap = false;
      detail.isError = true;
    }
  }

  function reportFailure({ detail: { xhr, requestConfig } }) {
    htmx.trigger(requestConfig.elt, "failed", {
      status: xhr.status,
      words: xhr.getResponseHeader("X-Failure"),
    });
  }

  function reportAnswer({ detail }) {
    if (!detail.successful) return;
    const element = detail.requestConfig.elt;
    // htmx's own hx-replace-url needs its history support, which would redraw the whole page on Back.
    if (element.hasAttribute("data-sets-address"))
      history.replaceState(null, "", detail.pathInfo.finalRequestPath);
    htmx.trigger(element, "answered");
  }

  for (const name of ["htmx:sendError", "htmx:responseError", "htmx:timeout"]) {
    document.addEventListener(name, reportFailure);
  }
  document.addEventListener("htmx:beforeSwap", refuseStrangePage, { capture: true });
  document.addEventListener("htmx:afterRequest", reportAnswer);
  document.addEventListener("failed", showFailure);
  document.addEventListener("answered", clearFailure);
})();
