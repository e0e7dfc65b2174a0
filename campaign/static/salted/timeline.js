// Steps or plays through the campaign. Each position is the ordinary page at its own address.

(async () => {
  const timeline = document.querySelector(".timeline");
  if (!timeline) return;
  const [play, slider] = timeline.children;
  const { steps } = await (await fetch(timeline.dataset.steps)).json();
  if (steps.length < 2) return;
  const queries = steps.map((number) => (number < 0 ? `after_decree=${-number}` : `after=${number}`));
  const by = new URLSearchParams(location.search).get("by");
  const PAUSE = 1100;
  let latest = 0;
  let run = null;

  async function go(index) {
    const asked = ++latest;
    slider.value = index;
    const query = new URLSearchParams(index === steps.length - 1 ? "" : queries[index]);
    if (by) query.set("by", by);
    const address = location.pathname + (query.size ? `?${query}` : "");
    const answer = await fetch(address);
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    if (asked !== latest || !answer.ok) return;
    const focused = document.activeElement.rel;
    for (const part of page.querySelectorAll("[data-step]")) {
      document.querySelector(`[data-step="${part.dataset.step}"]`).replaceChildren(...part.childNodes);
    }
    if (focused)
      (document.querySelector(`[data-step] [rel="${focused}"]`) ?? slider).focus({ preventScroll: true });
    history.replaceState(null, "", address);
    document.dispatchEvent(new Event("map:replaced"));
  }

  function stop() {
    run = null;
    play.textContent = "Play";
  }

  play.addEventListener("click", async () => {
    if (run) return stop();
    const own = {};
    run = own;
    play.textContent = "Pause";
    let index = slider.valueAsNumber === steps.length - 1 ? 0 : slider.valueAsNumber + 1;
    while (run === own && index < steps.length) {
      await Promise.all([go(index++), new Promise((resume) => setTimeout(resume, PAUSE))]);
    }
    if (run === own) stop();
  });

  let settling;
  slider.addEventListener("input", () => {
    stop();
    clearTimeout(settling);
    settling = setTimeout(() => go(slider.valueAsNumber), 60);
  });

  document.addEventListener("click", (event) => {
    const way = { prev: -1, next: 1 }[event.target.closest("[data-step] a")?.rel];
    if (!way || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    stop();
    go(Math.min(steps.length - 1, Math.max(0, slider.valueAsNumber + way)));
  });

  slider.max = steps.length - 1;
  slider.value = queries.indexOf(document.querySelector("[data-here]").dataset.here);
  timeline.hidden = false;
})();
