// Reading the map: zoom and pan, a territory's card, and lighting up one Master's land.
// Listeners sit on the document, because the timeline swaps the whole map for another.

const MOST_ZOOM = 14;
const view = { zoom: 1, left: 0, top: 0, lit: null };
const find = (selector) => document.querySelector(`.atlas ${selector}`);

function show() {
  const frame = find(".map-window");
  if (!frame) return;
  const map = find(".map");
  const { width, height } = map.viewBox.baseVal;
  frame.style.aspectRatio = view.zoom > 1 ? `${width} / ${height}` : "";
  find(".map-paper").style.width = `${view.zoom * 100}%`;
  map.classList.toggle("near", frame.clientWidth * view.zoom >= Number(map.dataset.needs));
  frame.scrollTo(view.left, view.top);
  find(".zoom").hidden = false;
  map.classList.toggle("lighting", view.lit !== null);
  for (const land of map.querySelectorAll("[data-key]"))
    land.classList.toggle("lit", land.dataset.key === view.lit);
  for (const key of document.querySelectorAll("[data-light]"))
    key.ariaPressed = String(key.dataset.light === view.lit);
}

function zoom(factor, clientX, clientY) {
  const frame = find(".map-window");
  const box = frame.getBoundingClientRect();
  const x = clientX === undefined ? box.width / 2 : clientX - box.left;
  const y = clientY === undefined ? box.height / 2 : clientY - box.top;
  const next = Math.min(MOST_ZOOM, Math.max(1, view.zoom * factor));
  view.left = ((frame.scrollLeft + x) * next) / view.zoom - x;
  view.top = ((frame.scrollTop + y) * next) / view.zoom - y;
  view.zoom = next;
  show();
}

async function tell(land) {
  if (land.classList.contains("chosen") || !land.hasAttribute("href")) return;
  find(".chosen")?.classList.remove("chosen");
  land.classList.add("chosen");
  const answer = await fetch(
    `${land.getAttribute("href")}card/?${document.querySelector(".atlas").dataset.query}`,
  );
  const card = await answer.text();
  if (answer.ok && land.classList.contains("chosen")) find(".map-card").innerHTML = card;
}

function dismiss() {
  find(".chosen")?.classList.remove("chosen");
  find(".map-card")?.replaceChildren();
}

let dragged = 0;
document.addEventListener("click", (event) => {
  const land = event.target.closest(".map [data-territory]");
  const { zoom: factor, light } = event.target.closest("[data-zoom], [data-light]")?.dataset ?? {};
  if (land) {
    // Enter, and a click with a modifier, follow the link.
    if (!event.detail || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (dragged < 6) tell(land);
  } else if (factor) {
    zoom(Number(factor));
  } else if (light !== undefined) {
    view.lit = view.lit === light ? null : light;
    show();
  } else if (!event.target.closest(".map-card")) {
    dismiss();
  }
});
document.addEventListener(
  "focusin",
  ({ target }) => target.matches(".map [data-territory]:focus-visible") && tell(target),
);
document.addEventListener("keydown", ({ key }) => key === "Escape" && dismiss());

const onMap = (event) => event.target.closest?.(".map-window");
document.addEventListener("pointerdown", () => (dragged = 0));
document.addEventListener("dragstart", (event) => onMap(event) && event.preventDefault());
document.addEventListener("mousemove", (event) => {
  if (event.buttons !== 1 || !onMap(event)) return;
  dragged += Math.abs(event.movementX) + Math.abs(event.movementY);
  onMap(event).scrollBy(-event.movementX, -event.movementY);
});
document.addEventListener(
  "scroll",
  (event) => {
    if (onMap(event)) Object.assign(view, { left: event.target.scrollLeft, top: event.target.scrollTop });
  },
  true,
);
document.addEventListener(
  "wheel",
  (event) => {
    if (!event.ctrlKey || !onMap(event)) return;
    event.preventDefault();
    zoom(Math.exp(-event.deltaY / 200), event.clientX, event.clientY);
  },
  { passive: false },
);

let spread = 0;
document.addEventListener("touchstart", () => (spread = 0));
document.addEventListener(
  "touchmove",
  (event) => {
    if (event.touches.length !== 2 || !onMap(event)) return;
    if (event.cancelable) event.preventDefault();
    const [a, b] = event.touches;
    const now = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    if (spread) zoom(now / spread, (a.clientX + b.clientX) / 2, (a.clientY + b.clientY) / 2);
    spread = now;
  },
  { passive: false },
);

document.addEventListener("map:replaced", show);
window.addEventListener("resize", show);
show();
