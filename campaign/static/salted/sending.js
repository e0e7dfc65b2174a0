// Sending any form. The site stores a form once however often it is sent; this spares the reader two stumbles.

(() => {
  // After this long, a press is taken to mean that the first one was lost.
  const PATIENCE_MS = 8000;
  let lastPress = null;

  // A second press would throw away the first one's answer, which may show a link or a token only once.
  function ignoreDoubleTap(event) {
    if (event.defaultPrevented) return;
    const { target: form, submitter, timeStamp } = event;
    const contents = JSON.stringify([...new FormData(form)]);
    const isSame = lastPress?.submitter === submitter && lastPress.contents === contents;
    if (isSame && timeStamp - lastPress.timeStamp < PATIENCE_MS) {
      event.preventDefault();
    } else if ((submitter?.formMethod || form.method) === "post") {
      lastPress = { submitter, contents, timeStamp };
    }
  }

  // Signing in again in another tab changes the token, and this page's form would then be refused.
  function refreshTokens() {
    const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];
    for (const input of token ? document.getElementsByName("csrfmiddlewaretoken") : []) {
      input.value = token;
    }
  }

  document.addEventListener("submit", refreshTokens, { capture: true });
  document.addEventListener("input", refreshTokens, { capture: true });
  document.addEventListener("submit", ignoreDoubleTap);
  window.addEventListener("pageshow", () => {
    lastPress = null;
  });
})();
