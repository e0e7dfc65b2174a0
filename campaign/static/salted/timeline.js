// Steps or plays through the campaign. Each step is the ordinary map page at its own address, and the
// timeline's attributes in map.html tell htmx which parts of that page to swap in.
// On a published site, `PublishedMap` answers in the server's place.

(() => {
  const timeline = document.querySelector(".timeline");
  if (!timeline) return;

  const PLAYING_PAUSE_MS = 1100;
  const SLIDER_PAUSE_MS = 60;
  const PATIENCE_MS = 20000;
  const playButton = timeline.querySelector("button");
  const slider = timeline.querySelector("input");
  const colouring = new URLSearchParams(location.search).get("by");
  const published = window.PublishedMap;
  // Each step's query string, in order. The last step is today.
  let queries = [];
  // Stands for the playback under way, so that a stopped one cannot carry on beside a newer one.
  let playback = null;
  let sliderTimer;
  // What to do again if the request that is under way fails.
  let attempt;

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

  function tell(name, detail = {}) {
    timeline.dispatchEvent(new CustomEvent(name, { bubbles: true, detail }));
  }

  function showPlace() {
    slider.max = lastIndex();
    // An entry that was voided meanwhile is in no step, and the slider then stays where it is.
    const index = queries.indexOf(document.getElementById("step-here").value);
    if (index >= 0) slider.value = index;
  }

  // Games are recorded while this page is open, so the steps are asked for before each step, and as the slider is grabbed. Unless they have
  // changed, the browser is only told to use the ones that it has.
  async function readSteps(isGrabbed = false) {
    let answer;
    try {
      if (published) {
        queries = await published.queries();
      } else {
        answer = await fetch(timeline.dataset.steps, { signal: AbortSignal.timeout(PATIENCE_MS) });
        queries = (await answer.json()).steps.map(queryOf);
      }
    } catch {
      tell("failed", { status: answer?.status });
      return false;
    }
    tell("answered");
    // A slider that is being dragged is left under the finger.
    if (isGrabbed) slider.max = lastIndex();
    else showPlace();
    timeline.hidden = queries.length < 2;
    return true;
  }

  async function goTo(index) {
    attempt = () => goTo(index);
    slider.value = index;
    if (published) return showPublished(index);
    // A later step cancels this request, and a failure comes back as a `failed` event.
    await htmx.ajax("GET", addressOf(index), { source: timeline }).catch(() => {});
  }

  async function showPublished(index) {
    try {
      if (!(await published.show(index, colouring))) return;
    } catch {
      return tell("failed");
    }
    tell("answered");
    Published.setAddress(addressOf(index));
  }

  // The page is today's map by Master, whatever its address asks for.
  async function startPublished() {
    const failure = document.getElementById("step-failure");
    for (const name of ["failed", "answered"]) {
      timeline.addEventListener(name, () => failure.toggleAttribute("hidden", name === "answered"));
    }
    if (!(await readSteps())) return;
    if (location.search) await goTo(await published.asked(new URLSearchParams(location.search)));
    for (const control of document.querySelectorAll("[data-needs-script]")) control.hidden = false;
  }

  // Returns whether there was such a step to take.
  async function move(by) {
    attempt = () => move(by);
    if (!(await readSteps())) return false;
    const index = slider.valueAsNumber + by;
    if (index < 0 || index > lastIndex()) return false;
    await goTo(index);
    return true;
  }

  function pause() {
    return new Promise((resume) => setTimeout(resume, PLAYING_PAUSE_MS));
  }

  function stop() {
    playback = null;
    playButton.textContent = "Play";
  }

  async function play() {
    const thisPlayback = Symbol();
    playback = thisPlayback;
    playButton.textContent = "Pause";
    if (slider.valueAsNumber === lastIndex()) await Promise.all([goTo(0), pause()]);
    while (playback === thisPlayback) {
      const [moved] = await Promise.all([move(1), pause()]);
      if (playback === thisPlayback && (!moved || slider.valueAsNumber === lastIndex())) stop();
    }
  }

  function followSlider() {
    stop();
    clearTimeout(sliderTimer);
    sliderTimer = setTimeout(() => goTo(slider.valueAsNumber), SLIDER_PAUSE_MS);
  }

  // Presses wait for one another, so that three quick ones are three steps.
  let presses = Promise.resolve();
  function followLink(event) {
    const link = event.target.closest("a");
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    stop();
    presses = presses.then(() => move(link.relList.contains("next") ? 1 : -1));
  }

  slider.addEventListener("input", followSlider);
  slider.addEventListener("focus", () => readSteps(true));
  slider.addEventListener("pointerdown", () => readSteps(true));
  playButton.addEventListener("click", () => (playback ? stop() : play()));
  document.getElementById("step-links").addEventListener("click", followLink);
  timeline.addEventListener("failed", stop);
  timeline.addEventListener("failed", showPlace);
  timeline.addEventListener("retry", () => attempt());
  attempt = readSteps;
  if (published) startPublished();
  else readSteps();
})();
