// Stands in for the server on a published site's map. `map.js` asks it for cards, and `timeline.js` for steps.
// Its data is what `map_words.py` wrote.

window.PublishedMap = (() => {
  const { load, nodes } = Published;
  // The index of the step that is shown, or null for today.
  let shown = null;
  // Stands for the latest wish, so that an earlier one whose data comes later is dropped.
  let wish;

  async function wordsOf(index) {
    const { stepsInAPart } = await load("map/steps.js");
    const part = await load(`map/words-${Math.floor(index / stepsInAPart)}.js`);
    return part[index % stepsInAPart];
  }

  async function card(number) {
    if (shown === null) return nodes((await load("map/cards.js"))[number]);
    const { steps } = await load("map/steps.js");
    const index = steps.slice(0, shown + 1).findLastIndex((step) => step.cards.includes(Number(number)));
    return nodes((await wordsOf(index)).cards[number]);
  }

  async function queries() {
    const { steps } = await load("map/steps.js");
    return steps.map((step) => step.query);
  }

  // The index of the step that an address asks for, as the server reads it. Any other address asks for today.
  async function asked(query) {
    const { steps } = await load("map/steps.js");
    const date = query.get("as_of");
    if (date) return steps.findLastIndex((step) => !step.date || step.date <= date);
    const index = steps.findIndex((step) => [...query].some((pair) => pair.join("=") === step.query));
    return index < 0 ? steps.length - 1 : index;
  }

  function showLinks(steps, index, colouring) {
    document.getElementById("step-here").value = steps[index].query;
    for (const [id, step] of [
      ["step-previous", steps[index - 1]],
      ["step-next", steps[index + 1]],
    ]) {
      const link = document.getElementById(id);
      link.href = `?${(step ?? steps[index]).query}&by=${colouring}`;
      link.setAttribute("aria-disabled", String(!step));
    }
    for (const link of document.querySelectorAll("[data-colouring]")) {
      link.href = `?${shown === null ? "" : `${steps[index].query}&`}by=${link.dataset.colouring}`;
      link.removeAttribute("aria-current");
      if (link.dataset.colouring === colouring) link.setAttribute("aria-current", "true");
    }
    document.getElementById("back-to-today").href = `?by=${colouring}`;
    document.getElementById("step-colouring").value = colouring;
  }

  function showWords({ label, receipt }) {
    document.getElementById("step-today").hidden = shown !== null;
    document.getElementById("step-past").hidden = shown === null;
    document.getElementById("step-label").textContent = label;
    document.getElementById("step-words").replaceChildren(nodes(receipt));
  }

  // Returns whether it was shown, and not overtaken by a later step.
  async function show(index, by) {
    const thisWish = Symbol();
    wish = thisWish;
    const colourings = [...document.querySelectorAll("[data-colouring]")].map(
      (link) => link.dataset.colouring,
    );
    const colouring = colourings.includes(by) ? by : colourings[0];
    const [{ steps }, paints, words] = await Promise.all([
      load("map/steps.js"),
      load(`map/by-${colouring}.js`),
      wordsOf(index),
    ]);
    if (wish !== thisWish) return false;
    shown = index === steps.length - 1 ? null : index;
    PublishedPaint.paint(paints, steps.slice(0, index + 1));
    showLinks(steps, index, colouring);
    showWords(words);
    return true;
  }

  return { card, queries, asked, show };
})();
