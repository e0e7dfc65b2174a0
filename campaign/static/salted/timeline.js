// Steps or plays through the campaign. Each step is the ordinary map page at its own address, and the
// timeline's attributes in map.html tell htmx which parts of that page to swap in.

(() => {
  const timeline = document.querySelector(".timeline");
  if (!timeline) return;

  const PLAYING_PAUSE_MS = 1100;
  const SLIDER_PAUSE_MS = 60;
  const playButton = timeline.querySelector("button");
  const slider = timeline.querySelector("input");
  const colouring = new URLSearchParams(location.search).get("by");
  // Each step's query string, in order. The last step is today.
  let queries = [];
  // Stands for the playback under way, so that a stopped one cannot carry on beside a newer one.
  let playback = null;
  let sliderTimer;

  // A step is a game's number, or a decree's number as a negative.
  function queryOf(step) {
    return step < 0 ? `after_decree=${-step}` : `after=${step}`;
  }

  function lastIndex() {
    return queries.length - 1;
  }

  function addressOf(index) {
    const query = new URLSearchParams(index === lastIndex() ? "" : queries[index]);
    if (colouring) query.set("by", colouring);
    return location.pathname + (query.size ? `?${query}` : "");
  }

  async function goTo(index) {
    slider.value = index;
    const linkHadFocus = document.activeElement.matches("#step-links a");
    try {
      await htmx.ajax("GET", addressOf(index), { source: timeline });
    } catch {
      // A later step replaced this request, or it failed and requests.js has said so.
      return;
    }
    // The first step has no Previous link, and the last has no Next.
    if (linkHadFocus && document.activeElement === document.body) slider.focus({ preventScroll: true });
  }

  function pause(milliseconds) {
    return new Promise((resume) => setTimeout(resume, milliseconds));
  }

  function stop() {
    playback = null;
    playButton.textContent = "Play";
  }

  async function play() {
    const thisPlayback = Symbol();
    playback = thisPlayback;
    playButton.textContent = "Pause";
    const first = slider.valueAsNumber === lastIndex() ? 0 : slider.valueAsNumber + 1;
    for (let index = first; playback === thisPlayback && index <= lastIndex(); index++) {
      await Promise.all([goTo(index), pause(PLAYING_PAUSE_MS)]);
    }
    if (playback === thisPlayback) stop();
  }

  function followSlider() {
    stop();
    clearTimeout(sliderTimer);
    sliderTimer = setTimeout(() => goTo(slider.valueAsNumber), SLIDER_PAUSE_MS);
  }

  function followLink(event) {
    const link = event.target.closest("a");
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    stop();
    const index = slider.valueAsNumber + (link.rel === "next" ? 1 : -1);
    goTo(Math.min(lastIndex(), Math.max(0, index)));
  }

  function start({ steps }) {
    if (steps.length < 2) return;
    queries = steps.map(queryOf);
    slider.max = lastIndex();
    slider.value = queries.indexOf(timeline.dataset.here);
    slider.addEventListener("input", followSlider);
    playButton.addEventListener("click", () => (playback ? stop() : play()));
    document.getElementById("step-links").addEventListener("click", followLink);
    for (const failure of ["htmx:sendError", "htmx:responseError", "htmx:timeout"]) {
      timeline.addEventListener(failure, stop);
    }
    timeline.hidden = false;
  }

  // Without the list of steps the slider stays hidden, and Previous and Next work as plain links.
  fetch(timeline.dataset.steps)
    .then((answer) => answer.json())
    .then(start, console.error);
})();
