// The review of an imported map: tapping a region fills in its row, and the drawing follows the rows.
// The rows' fields are all that is sent, so the page works without this script.

(() => {
  const card = document.querySelector(".region-card");
  if (!card) return;
  // A press that moved this many pixels was a drag, and chooses nothing.
  const LEAST_DRAG = 6;
  const choice = document.getElementById("tapped-choice");
  const toggle = document.getElementById("tapped-toggle");
  const createAll = choice.form.elements.create;
  const rows = [...document.querySelectorAll("[data-row]")].map(readRow);
  // The rows of the table of territories, by their labels.
  const territories = new Map(
    [...document.querySelectorAll("#shapeless [data-label]")].map((line) => [line.dataset.label, line]),
  );
  let tapped = null;
  let pressedAt = { x: 0, y: 0 };

  function readRow(line) {
    const [territory, name, tick] = line.querySelectorAll("input");
    const label = line.querySelector("label").textContent;
    return { line, territory, name, tick, label, isScenery: tick.name.startsWith("include") };
  }

  function drawingOf(row) {
    return document.querySelectorAll(`[data-region="${row.line.dataset.row}"]`);
  }

  function isUsed(row) {
    return row.tick.checked === row.isScenery;
  }

  function setUsed(row, used) {
    row.tick.checked = used === row.isScenery;
  }

  function fateOf(row) {
    if (!isUsed(row)) return "left-out";
    if (row.territory.value.trim()) return "matched";
    return createAll.checked || row.isScenery || row.name.value.trim() ? "new" : "left-out";
  }

  // The label of the row's territory. Empty if it has none, or if only the site can tell what was typed.
  function matchOf(row) {
    if (fateOf(row) !== "matched") return "";
    const typed = row.territory.value.trim();
    if (territories.has(typed)) return typed;
    if (typed === row.territory.defaultValue && row.line.dataset.match) return row.line.dataset.match;
    const number = typed.match(/^#?(\d+)$/)?.[1];
    return (number && [...territories.keys()].find((label) => label.startsWith(`#${number} `))) || "";
  }

  function willBe(row, fate, match) {
    if (fate === "left-out") return "Left out";
    if (fate === "matched")
      return match ? `${match}, with this shape` : "Preview again to check this territory";
    const { name, district } = row.line.dataset;
    return `New: ${row.name.value.trim() || name || "a numbered region"}${district && `, in ${district}`}`;
  }

  function showRow(row) {
    const fate = fateOf(row);
    const match = matchOf(row);
    for (const part of [row.line, ...drawingOf(row)]) part.dataset.fate = fate;
    const now = match ? `${match}, with ${territories.get(match).dataset.has}` : "No territory";
    row.line.querySelector(".now").textContent = now;
    row.line.querySelector(".will-be").textContent = willBe(row, fate, match);
  }

  function showChanges(changed) {
    // New territories are numbered in order, so the numbers that are shown hold only while they stay the same.
    const renumbers = changed.some((row) => [row.line.dataset.fate, fateOf(row)].includes("new"));
    const stale = renumbers ? rows.filter((row) => row.line.dataset.fate === "new") : [];
    for (const row of new Set([...changed, ...stale])) showRow(row);
    const matched = new Set(rows.map(matchOf));
    for (const [label, line] of territories) line.hidden = matched.has(label);
    document.getElementById("shapeless").hidden = [...territories.values()].every((line) => line.hidden);
    const count = (fate) => rows.filter((row) => fateOf(row) === fate).length;
    document.getElementById("summary").textContent =
      `Matched ${count("matched")}, new ${count("new")}, left out ${count("left-out")}.`;
    if (tapped) fillCard();
  }

  function fillCard() {
    const [free, taken] = choice.querySelectorAll("optgroup");
    free.replaceChildren();
    taken.replaceChildren();
    for (const [label, line] of territories) (line.hidden ? taken : free).append(new Option(label, label));
    for (const group of [free, taken]) group.hidden = !group.children.length;
    const fate = fateOf(tapped);
    choice.value = fate === "matched" ? matchOf(tapped) : fate;
    toggle.textContent = fate === "left-out" ? "Use it" : "Leave it out";
    document.getElementById("tapped").textContent = tapped.label;
  }

  function select(row) {
    for (const part of document.querySelectorAll(".tapped")) part.classList.remove("tapped");
    tapped = row;
    card.hidden = !row;
    if (!row) return;
    for (const part of drawingOf(row)) part.classList.add("tapped");
    fillCard();
  }

  // `chosen` is "left-out", "new" or a territory's label. A territory is taken from any region that had it.
  function choose(chosen) {
    const robbed = rows.filter((row) => row !== tapped && matchOf(row) === chosen);
    for (const row of robbed) {
      row.territory.value = "";
      setUsed(row, false);
    }
    setUsed(tapped, chosen !== "left-out");
    if (chosen !== "left-out") tapped.territory.value = chosen === "new" ? "" : chosen;
    // While the box that creates them all is not ticked, it is a name that makes a new territory.
    if (chosen === "new" && fateOf(tapped) !== "new") {
      tapped.name.value = tapped.label.replace(/^Unnamed region/, "Region");
    }
    showChanges([tapped, ...robbed]);
  }

  function toggleTapped() {
    const former = tapped.territory.value.trim();
    choose(fateOf(tapped) === "left-out" ? former || "new" : "left-out");
  }

  function onClick(event) {
    const shape = event.target.closest(".sketch a");
    if (shape) {
      event.preventDefault();
      if (Math.hypot(event.clientX - pressedAt.x, event.clientY - pressedAt.y) >= LEAST_DRAG) return;
      select(rows[shape.dataset.region]);
      choice.focus({ preventScroll: true });
    } else if (!event.target.closest(".region-card, .zoom")) {
      select(null);
    }
  }

  function onEdit({ target }) {
    const row = rows[target.closest("[data-row]")?.dataset.row];
    if (row) {
      // Whoever types a territory or a name means to use the shape.
      if (target !== row.tick && target.value.trim()) setUsed(row, true);
      showChanges([row]);
    } else if (target === createAll) {
      showChanges(rows.filter((each) => each.line.dataset.fate !== fateOf(each)));
    }
  }

  document.addEventListener("pointerdown", ({ clientX, clientY }) => {
    pressedAt = { x: clientX, y: clientY };
  });
  document.addEventListener("click", onClick);
  document.addEventListener("input", onEdit);
  document.addEventListener("keydown", ({ key }) => key === "Escape" && select(null));
  choice.addEventListener("change", () => choose(choice.value));
  toggle.addEventListener("click", toggleTapped);
  document.getElementById("tapped-done").addEventListener("click", () => select(null));
})();
