// Reading the map: zoom and pan, a territory's card, and lighting up one Master's land.
// On a published site, `PublishedMap` answers in the server's place.
// Listeners sit on the document, because the timeline swaps the whole map for another.

(() => {
  const MOST_ZOOM = 14;
  // A press that moved this many pixels was a drag, and opens no card.
  const LEAST_DRAG = 6;
  // How the reader is looking at the map. `lit` is the key of the legend's pressed button.
  const view = { zoom: 1, left: 0, top: 0, lit: null };
  let draggedPixels = 0;
  // The distance between a pinch's two fingers when they last moved.
  let pinchSpread = 0;

  function find(selector) {
    return document.querySelector(`.atlas ${selector}`);
  }

  function windowUnder(event) {
    return event.target.closest?.(".map-window");
  }

  function applyView() {
    const mapWindow = find(".map-window");
    if (!mapWindow) return;
    const map = find(".map");
    const { width, height } = map.viewBox.baseVal;
    mapWindow.style.aspectRatio = view.zoom > 1 ? `${width} / ${height}` : "";
    find(".map-paper").style.width = `${view.zoom * 100}%`;
    map.classList.toggle("near", mapWindow.clientWidth * view.zoom >= Number(map.dataset.needs));
    mapWindow.scrollTo(view.left, view.top);
    find(".zoom").hidden = false;
    applyLighting(map);
  }

  function applyLighting(map) {
    map.classList.toggle("lighting", view.lit !== null);
    for (const territory of map.querySelectorAll("[data-key]")) {
      territory.classList.toggle("lit", territory.dataset.key === view.lit);
    }
    for (const button of document.querySelectorAll("[data-light]")) {
      button.disabled = false;
      button.ariaPressed = String(button.dataset.light === view.lit);
    }
  }

  function toggleLighting(key) {
    view.lit = view.lit === key ? null : key;
    applyView();
  }

  // The given point of the screen stays still. Without one, the middle of the map's window does.
  function zoomBy(factor, clientX, clientY) {
    const mapWindow = find(".map-window");
    const box = mapWindow.getBoundingClientRect();
    const x = clientX === undefined ? box.width / 2 : clientX - box.left;
    const y = clientY === undefined ? box.height / 2 : clientY - box.top;
    const zoom = Math.min(MOST_ZOOM, Math.max(1, view.zoom * factor));
    view.left = ((mapWindow.scrollLeft + x) * zoom) / view.zoom - x;
    view.top = ((mapWindow.scrollTop + y) * zoom) / view.zoom - y;
    view.zoom = zoom;
    applyView();
  }

  function openCard(territory) {
    if (territory.classList.contains("chosen") || !territory.hasAttribute("href")) return;
    find(".chosen")?.classList.remove("chosen");
    territory.classList.add("chosen");
    showWhileFetching(territory);
    fetchCard();
  }

  // The last territory's card must not stand for this one's, however long that takes to come.
  function showWhileFetching(territory) {
    const link = document.createElement("a");
    link.href = territory.getAttribute("href");
    link.textContent = territory.querySelector("title").textContent;
    const line = document.createElement("p");
    line.append(link);
    const card = find(".map-card");
    card.replaceChildren(line);
    card.addEventListener("retry", fetchCard);
  }

  function fetchCard() {
    const address = find(".chosen")?.getAttribute("href");
    if (!address) return;
    if (window.PublishedMap) return showPublishedCard(find(".chosen"));
    const moment = document.querySelector(".atlas").dataset.query;
    // A later request cancels this one, and a failure comes back as a `failed` event.
    htmx.ajax("GET", `${address}card/?${moment}`, { source: find(".map-card") }).catch(() => {});
  }

  // If it cannot be loaded, the link to the territory's page stays in its place.
  async function showPublishedCard(territory) {
    const card = await PublishedMap.card(territory.dataset.territory).catch(() => null);
    if (card && territory === find(".chosen")) find(".map-card").replaceChildren(card);
  }

  function closeCard() {
    const card = find(".map-card");
    if (!card) return;
    window.htmx?.trigger(card, "htmx:abort");
    window.htmx?.trigger(card, "answered");
    card.replaceChildren();
    find(".chosen")?.classList.remove("chosen");
  }

  function onTerritoryClick(event, territory) {
    const byKeyboard = event.detail === 0;
    // These follow the link to the territory's own page.
    if (byKeyboard || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (draggedPixels < LEAST_DRAG) openCard(territory);
  }

  function onClick(event) {
    const territory = event.target.closest(".map [data-territory]");
    const zoomButton = event.target.closest("[data-zoom]");
    const legendButton = event.target.closest("[data-light]");
    if (territory) {
      onTerritoryClick(event, territory);
    } else if (zoomButton) {
      zoomBy(Number(zoomButton.dataset.zoom));
    } else if (legendButton) {
      toggleLighting(legendButton.dataset.light);
    } else if (!event.target.closest(".map-card")) {
      closeCard();
    }
  }

  function onFocus({ target }) {
    if (target.matches(".map [data-territory]:focus-visible")) openCard(target);
  }

  function onKey({ key }) {
    if (key === "Escape") closeCard();
  }

  function startGesture() {
    draggedPixels = 0;
    pinchSpread = 0;
  }

  // Territories are links, which a browser would otherwise let the mouse drag away.
  function preventLinkDrag(event) {
    if (windowUnder(event)) event.preventDefault();
  }

  function panWithMouse(event) {
    const mapWindow = windowUnder(event);
    if (event.buttons !== 1 || !mapWindow) return;
    draggedPixels += Math.abs(event.movementX) + Math.abs(event.movementY);
    mapWindow.scrollBy(-event.movementX, -event.movementY);
  }

  function rememberScroll(event) {
    if (!windowUnder(event)) return;
    view.left = event.target.scrollLeft;
    view.top = event.target.scrollTop;
  }

  // Browsers also send a touchpad's pinch as the wheel with Ctrl.
  function zoomWithWheel(event) {
    if (!event.ctrlKey || !windowUnder(event)) return;
    event.preventDefault();
    zoomBy(Math.exp(-event.deltaY / 200), event.clientX, event.clientY);
  }

  function zoomWithPinch(event) {
    if (event.touches.length !== 2 || !windowUnder(event)) return;
    if (event.cancelable) event.preventDefault();
    const [first, second] = event.touches;
    const spread = Math.hypot(first.clientX - second.clientX, first.clientY - second.clientY);
    const middleX = (first.clientX + second.clientX) / 2;
    const middleY = (first.clientY + second.clientY) / 2;
    if (pinchSpread) zoomBy(spread / pinchSpread, middleX, middleY);
    pinchSpread = spread;
  }

  function onSwap({ target }) {
    if (target.querySelector(".atlas")) applyView();
  }

  function onRepaint() {
    closeCard();
    applyView();
  }

  document.addEventListener("click", onClick);
  document.addEventListener("focusin", onFocus);
  document.addEventListener("keydown", onKey);
  document.addEventListener("pointerdown", startGesture);
  document.addEventListener("dragstart", preventLinkDrag);
  document.addEventListener("mousemove", panWithMouse);
  document.addEventListener("scroll", rememberScroll, { capture: true });
  document.addEventListener("wheel", zoomWithWheel, { passive: false });
  document.addEventListener("touchstart", startGesture);
  document.addEventListener("touchmove", zoomWithPinch, { passive: false });
  document.addEventListener("htmx:afterSwap", onSwap);
  document.addEventListener("repainted", onRepaint);
  window.addEventListener("resize", applyView);
  applyView();
})();
