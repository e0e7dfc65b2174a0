// Repaints a published site's map as it stood at a step, from the pieces that `map_paints.py` drew.

window.PublishedPaint = (() => {
  const atlas = document.querySelector(".atlas");
  // For each territory, by number: the node that now stands for each of its pieces, and its outline.
  const territories = atlas ? readTerritories() : new Map();

  function readTerritories() {
    const found = new Map();
    const [names, numbers] = [".names", ".numbers"].map((kind) =>
      atlas.querySelectorAll(`.map ${kind} > text`),
    );
    // Labels are drawn in the same order as the land.
    for (const [index, land] of atlas.querySelectorAll(".map [data-territory]").entries()) {
      const nodes = { land, names: names[index], numbers: numbers[index] };
      found.set(land.dataset.territory, { nodes, outline: land.querySelector("path, circle") });
    }
    for (const unplaced of atlas.querySelectorAll(".unplaced [data-territory]")) {
      found.set(unplaced.dataset.territory, { nodes: { unplaced } });
    }
    return found;
  }

  function drawn(markup) {
    return Published.nodes(`<svg>${markup}</svg>`).firstChild.childNodes;
  }

  // A territory that is not open yet has no look, and comments keep its places.
  function nodeFor(piece, look) {
    if (!look) return document.createComment("");
    return piece === "unplaced" ? Published.nodes(look.unplaced).firstElementChild : drawn(look[piece])[0];
  }

  function repaint(territory, look, band) {
    if (territory.isRepainted && territory.look === look && territory.band === band) return;
    Object.assign(territory, { isRepainted: true, look, band });
    for (const [piece, old] of Object.entries(territory.nodes)) {
      territory.nodes[piece] = nodeFor(piece, look);
      old.replaceWith(territory.nodes[piece]);
    }
    if (!look?.land) return;
    territory.nodes.land.querySelector("path, circle").replaceWith(territory.outline);
    if (band) territory.nodes.land.append(...drawn(band));
  }

  function showLegend(lines, figures, changedOn) {
    const legend = atlas.querySelector(".legend");
    for (const button of legend.querySelectorAll("[data-light]")) button.parentElement.remove();
    const largestFirst = lines
      .filter(([key]) => figures[key])
      .sort(([first], [second]) => figures[second][0] - figures[first][0]);
    legend.prepend(
      ...largestFirst.map(([key, markup]) => {
        const line = Published.nodes(markup);
        line.querySelector("small").textContent = figures[key][1];
        return line;
      }),
    );
    const changed = legend.querySelector("[data-changed-on]");
    if (!changed) return;
    changed.textContent = changedOn;
    changed.closest("li").hidden = !changedOn;
  }

  // `steps` are those of the timeline's outline, up to the one to show.
  function paint(paints, steps) {
    const looks = {};
    const figures = {};
    const changedOn = steps.findLast((step) => step.changedOn)?.changedOn;
    const changed = new Set();
    for (const [index, step] of steps.entries()) {
      Object.assign(looks, paints.steps[index].looks, paints.steps[index].marks);
      Object.assign(figures, paints.steps[index].legend);
      if (changedOn && step.changedOn === changedOn) {
        for (const number of Object.keys(paints.steps[index].looks)) changed.add(number);
      }
    }
    for (const [number, territory] of territories) {
      repaint(territory, paints.looks[looks[number]], changed.has(number) && paints.bands[number]);
    }
    showLegend(paints.legend, figures, changedOn);
    atlas.dispatchEvent(new Event("repainted", { bubbles: true }));
  }

  return { paint };
})();
