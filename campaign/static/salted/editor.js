// Places each territory on the club's picture, as a pin or an outline. Only what was moved is posted.

const form = document.getElementById("editor");
const [canvas, picker] = ["canvas", "land"].map((id) => document.getElementById(id));
const { width, height } = canvas.viewBox.baseVal;
const lands = JSON.parse(document.getElementById("lands").textContent);
const cross = [Math.round(width / 2), Math.round(height / 2)];
const undoable = [];
// After a refused save, the field brings back what was being placed.
let state = { moved: {}, draft: [], current: 0 };
try {
  for (const each of JSON.parse(form.placed.value)) state.moved[each.number] = each;
} catch {
  state.moved = {};
}

const placeOf = (land) => state.moved[land.number] ?? land;
const isPlaced = (land) => placeOf(land).pin || placeOf(land).ring.length;
const called = (land) => `#${land.number} ${land.name}`;

function mark(tag, attributes, text) {
  const element = document.createElementNS(canvas.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text ?? "";
  return element;
}

function draw() {
  const marks = lands.filter(isPlaced).flatMap((land) => {
    const { pin, ring } = placeOf(land);
    const [x, y] =
      pin ?? [0, 1].map((axis) => ring.reduce((sum, point) => sum + point[axis], 0) / ring.length);
    const look = { class: land === lands[state.current] ? "placed current" : "placed" };
    const shape = pin
      ? mark("circle", { ...look, cx: x, cy: y, r: 90 })
      : mark("polygon", { ...look, points: ring.join(" ") });
    return [shape, mark("text", { x, y }, land.number)];
  });
  canvas
    .querySelector("g")
    .replaceChildren(
      ...marks,
      mark("polyline", { class: "draft", points: state.draft.join(" ") }),
      ...state.draft.map(([cx, cy], index) => mark("circle", { class: "draft", cx, cy, r: index ? 18 : 45 })),
      mark("path", { class: "draft cross", d: `M${cross[0] - 70} ${cross[1]}h140m-70-70v140` }),
    );
  const unplaced = lands.filter((land) => !isPlaced(land));
  picker.replaceChildren(
    ...lands.map((land, index) => new Option(called(land) + (isPlaced(land) ? " ✓" : ""), index)),
  );
  picker.value = state.current;
  document.getElementById("unplaced").textContent =
    unplaced.map(called).join(", ") || "Nothing: every territory is on the map.";
  document.getElementById("prompt").textContent = prompt();
  document.getElementById("close").disabled = state.draft.length < 3;
  document.getElementById("undo").disabled = !undoable.length;
  form.placed.value = JSON.stringify(Object.values(state.moved));
}

function prompt() {
  const land = lands[state.current];
  if (!land) return "Add territories to the campaign first.";
  if (form.tool.value === "pin") return `Tap where ${called(land)} lies.`;
  return `Tap each corner of ${called(land)}, then its first corner again.`;
}

function change(next) {
  undoable.push(state);
  state = { ...state, ...next };
  draw();
}

function place(pin, ring) {
  const { number } = lands[state.current];
  const waiting = lands.map((_, step) => (state.current + 1 + step) % lands.length);
  const next = waiting.find((index) => !isPlaced(lands[index]));
  const current = (pin || ring.length) && next !== undefined ? next : state.current;
  change({ moved: { ...state.moved, [number]: { number, pin, ring } }, draft: [], current });
}

function closeOutline() {
  if (state.draft.length >= 3) place(null, state.draft);
}

function undo() {
  state = undoable.pop() ?? state;
  draw();
}

const within = (value, most) => Math.round(Math.min(most, Math.max(0, value)));

function tap(x, y, reach) {
  if (!lands.length) return;
  const point = [within(x, width), within(y, height)];
  const [first] = state.draft;
  if (form.tool.value === "pin") place(point, []);
  else if (state.draft.length >= 3 && Math.hypot(x - first[0], y - first[1]) < reach) closeOutline();
  else change({ draft: [...state.draft, point] });
}

canvas.addEventListener("click", (event) => {
  const toMap = canvas.getScreenCTM().inverse();
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toMap);
  tap(x, y, 14 * toMap.a);
});

canvas.addEventListener("keydown", (event) => {
  const step = event.shiftKey ? 10 : 100;
  const move = { ArrowLeft: [-step, 0], ArrowRight: [step, 0], ArrowUp: [0, -step], ArrowDown: [0, step] }[
    event.key
  ];
  const action = { Enter: () => tap(...cross, 5), " ": () => tap(...cross, 5), c: closeOutline, z: undo }[
    event.key
  ];
  if (!move && !action) return;
  event.preventDefault();
  if (action) return action();
  cross.splice(0, 2, within(cross[0] + move[0], width), within(cross[1] + move[1], height));
  draw();
});

picker.addEventListener("change", () => {
  state = { ...state, current: Number(picker.value), draft: [] };
  draw();
});
document
  .getElementById("zoom")
  .addEventListener("input", ({ target }) => (canvas.style.width = `${target.value * 100}%`));
for (const tool of form.tool) tool.addEventListener("change", draw);
document.getElementById("close").addEventListener("click", closeOutline);
document.getElementById("undo").addEventListener("click", undo);
document.getElementById("lift").addEventListener("click", () => lands.length && place(null, []));
form.addEventListener("submit", () => {
  closeOutline();
  undoable.length = 0;
});
window.addEventListener("beforeunload", (event) => undoable.length && event.preventDefault());

state.current = Math.max(
  0,
  lands.findIndex((land) => !isPlaced(land)),
);
draw();
