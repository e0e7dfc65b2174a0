// What every htmx request shares: a failure is shown, and the request is tried again.
// The element that makes a request may have these attributes:
//
//   data-failure        what to tell the reader if the request fails, in place of the usual words
//   data-sets-address   show the request's address in the address bar, so that the view can be shared
//
// That element is sent one of these events, which other scripts may send it too:
//
//   answered   the request worked, so any word of an earlier failure goes
//   failed     it did not. `detail.words` may say why
//   retry      it failed a moment ago in a way that may pass. Name it in hx-trigger to ask again

(() => {
  const USUAL_FAILURE = "The site did not answer, so this page may be out of date. Check the connection.";
  const RETRY_PAUSE_MS = 2500;
  const failures = document.createElement("div");
  failures.className = "failures";
  failures.setAttribute("aria-live", "assertive");
  document.querySelector("main").append(failures);
  // By the element whose request failed: its banner, and the timer of its next try.
  const banners = new Map();
  const retries = new Map();

  function showFailure({ target, detail }) {
    const banner = banners.get(target) ?? document.createElement("p");
    const words = detail.words ?? target.dataset.failure ?? USUAL_FAILURE;
    banner.className = "banner error";
    if (banner.textContent !== words) banner.textContent = words;
    if (!banner.isConnected) failures.append(banner);
    banners.set(target, banner);
    clearTimeout(retries.get(target));
    if (!detail.isFinal) retries.set(target, setTimeout(retry, RETRY_PAUSE_MS, target));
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

  // A refusal, such as for a sign-in that has expired, would only be given again. It may bring its own words.
  function reportFailure({ detail: { xhr, requestConfig } }) {
    const isFinal = xhr.status >= 400 && xhr.status < 500 && ![408, 429].includes(xhr.status);
    const usualWords = isFinal ? "The site refused that. Reload the page to see why." : null;
    htmx.trigger(requestConfig.elt, "failed", {
      isFinal,
      words: xhr.getResponseHeader("X-Failure") ?? usualWords,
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
