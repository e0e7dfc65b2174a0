// Places each territory on the club's picture, as a pin or an outline. Only what was moved is posted.

(() => {
  const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  // How near its first corner a tap must be to close an outline: on the screen, and on the picture.
  const POINTER_REACH = 14;
  const KEYBOARD_REACH = 5;

  const form = document.getElementById("editor");
  const canvas = document.getElementById("canvas");
  const picker = document.getElementById("land");
  const { width, height } = canvas.viewBox.baseVal;
  // Each has a number, a name, and a `pin` (one point) or a `ring` (an outline's corners).
  const territories = JSON.parse(document.getElementById("lands").textContent);
  // Where the keyboard would place something.
  let cross = [Math.round(width / 2), Math.round(height / 2)];
  // `moved` holds the new places by number, `draft` the corners of an unfinished outline, and `current` the
  // index of the territory being placed. A change makes a new state, so that undo can bring an old one back.
  let state = { moved: movedBeforeRefusal(), draft: [], current: 0 };
  const earlierStates = [];

  // After a refused save, the form's field brings back what was being placed.
  function movedBeforeRefusal() {
    try {
      return Object.fromEntries(JSON.parse(form.placed.value).map((place) => [place.number, place]));
    } catch {
      return {};
    }
  }

  function placeOf(territory) {
    return state.moved[territory.number] ?? territory;
  }

  function isPlaced(territory) {
    const { pin, ring } = placeOf(territory);
    return Boolean(pin) || ring.length > 0;
  }

  function nameOf(territory) {
    return `#${territory.number} ${territory.name}`;
  }

  function canCloseOutline() {
    return state.draft.length >= 3;
  }

  function onPicture(x, y) {
    const within = (value, most) => Math.round(Math.min(most, Math.max(0, value)));
    return [within(x, width), within(y, height)];
  }

  function middleOf(ring) {
    const mean = (axis) => ring.reduce((sum, point) => sum + point[axis], 0) / ring.length;
    return [mean(0), mean(1)];
  }

  function svgElement(tag, attributes, text = "") {
    const element = document.createElementNS(canvas.namespaceURI, tag);
    for (const [name, value] of Object.entries(attributes)) {
      element.setAttribute(name, value);
    }
    element.textContent = text;
    return element;
  }

  function territoryMarks(territory) {
    const { pin, ring } = placeOf(territory);
    const [x, y] = pin ?? middleOf(ring);
    const look = territory === territories[state.current] ? "placed current" : "placed";
    const shape = pin
      ? svgElement("circle", { class: look, cx: x, cy: y, r: 90 })
      : svgElement("polygon", { class: look, points: ring.join(" ") });
    return [shape, svgElement("text", { x, y }, territory.number)];
  }

  // The first corner is drawn larger, because a tap on it closes the outline.
  function cornerMark([cx, cy], index) {
    return svgElement("circle", { class: "draft", cx, cy, r: index === 0 ? 45 : 18 });
  }

  function pickerOption(territory, index) {
    return new Option(nameOf(territory) + (isPlaced(territory) ? " ✓" : ""), index);
  }

  function instruction() {
    const territory = territories[state.current];
    if (!territory) return "Add territories to the campaign first.";
    if (form.tool.value === "pin") return `Tap where ${nameOf(territory)} lies.`;
    return `Tap each corner of ${nameOf(territory)}, then its first corner again.`;
  }

  function draw() {
    const marks = [
      ...territories.filter(isPlaced).flatMap(territoryMarks),
      svgElement("polyline", { class: "draft", points: state.draft.join(" ") }),
      ...state.draft.map(cornerMark),
      svgElement("path", { class: "draft cross", d: `M${cross[0] - 70} ${cross[1]}h140m-70-70v140` }),
    ];
    canvas.querySelector("g").replaceChildren(...marks);
    picker.replaceChildren(...territories.map(pickerOption));
    picker.value = state.current;
    const unplaced = territories.filter((territory) => !isPlaced(territory));
    document.getElementById("unplaced").textContent =
      unplaced.map(nameOf).join(", ") || "Nothing: every territory is on the map.";
    document.getElementById("prompt").textContent = instruction();
    document.getElementById("close").disabled = !canCloseOutline();
    document.getElementById("undo").disabled = earlierStates.length === 0;
    form.placed.value = JSON.stringify(Object.values(state.moved));
  }

  function change(changes) {
    earlierStates.push(state);
    state = { ...state, ...changes };
    draw();
  }

  function undo() {
    state = earlierStates.pop() ?? state;
    draw();
  }

  // The index of the next territory that is not placed, going round. Failing any, the current one's.
  function nextUnplaced() {
    for (let step = 1; step < territories.length; step++) {
      const index = (state.current + step) % territories.length;
      if (!isPlaced(territories[index])) return index;
    }
    return state.current;
  }

  function moveCurrent(pin, ring, thenCurrent) {
    const { number } = territories[state.current];
    change({ moved: { ...state.moved, [number]: { number, pin, ring } }, draft: [], current: thenCurrent });
  }

  function closeOutline() {
    if (canCloseOutline()) moveCurrent(null, state.draft, nextUnplaced());
  }

  function takeOff() {
    if (territories.length) moveCurrent(null, [], state.current);
  }

  function tap(x, y, reach) {
    if (!territories.length) return;
    const [first] = state.draft;
    if (form.tool.value === "pin") {
      moveCurrent(onPicture(x, y), [], nextUnplaced());
    } else if (canCloseOutline() && Math.hypot(x - first[0], y - first[1]) < reach) {
      closeOutline();
    } else {
      change({ draft: [...state.draft, onPicture(x, y)] });
    }
  }

  function onClick(event) {
    const toPicture = canvas.getScreenCTM().inverse();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toPicture);
    tap(x, y, POINTER_REACH * toPicture.a);
  }

  function moveCross([right, down], distance) {
    cross = onPicture(cross[0] + right * distance, cross[1] + down * distance);
    draw();
  }

  function onKey(event) {
    if (event.key in ARROWS) {
      moveCross(ARROWS[event.key], event.shiftKey ? 10 : 100);
    } else if (event.key === "Enter" || event.key === " ") {
      tap(...cross, KEYBOARD_REACH);
    } else if (event.key === "c") {
      closeOutline();
    } else if (event.key === "z") {
      undo();
    } else {
      return;
    }
    event.preventDefault();
  }

  function onPick() {
    state = { ...state, current: Number(picker.value), draft: [] };
    draw();
  }

  function onZoom({ target }) {
    canvas.style.width = `${target.value * 100}%`;
  }

  function onSave() {
    closeOutline();
    earlierStates.length = 0;
  }

  function warnIfUnsaved(event) {
    if (earlierStates.length) event.preventDefault();
  }

  canvas.addEventListener("click", onClick);
  canvas.addEventListener("keydown", onKey);
  picker.addEventListener("change", onPick);
  for (const tool of form.tool) {
    tool.addEventListener("change", draw);
  }
  document.getElementById("zoom").addEventListener("input", onZoom);
  document.getElementById("close").addEventListener("click", closeOutline);
  document.getElementById("undo").addEventListener("click", undo);
  document.getElementById("lift").addEventListener("click", takeOff);
  form.addEventListener("submit", onSave);
  window.addEventListener("beforeunload", warnIfUnsaved);

  const firstUnplaced = territories.findIndex((territory) => !isPlaced(territory));
  state.current = Math.max(0, firstUnplaced);
  draw();
})();
