// Ties the map to the boxes of a decree's territories, and adds a search. The boxes work without this script.

(() => {
  // A press that moved this many pixels panned the map, and picks nothing.
  const LEAST_DRAG = 6;
  const picker = document.querySelector(".land-picker");
  if (!picker) return;
  const tools = picker.querySelector(".picker-tools");
  const search = tools.querySelector("input");
  const groups = [...picker.querySelectorAll("details")];
  const boxes = new Map(boxesIn(picker).map((box) => [box.value, box]));
  let pressedAt = null;

  function boxesIn(element) {
    return [...element.querySelectorAll('[name="territory"]')];
  }

  function tickDistrict(district) {
    for (const box of boxesIn(district.closest("details"))) box.checked = district.checked;
  }

  function show() {
    let picked = 0;
    for (const group of groups) {
      const ticked = boxesIn(group).filter((box) => box.checked).length;
      const count = group.querySelector("[data-size]");
      count.textContent = ticked ? `${ticked} of ${count.dataset.size}` : count.dataset.size;
      picked += ticked;
      const district = group.querySelector('[name="district"]');
      if (district) {
        district.checked = ticked === Number(count.dataset.size);
        district.indeterminate = ticked > 0 && !district.checked;
      }
    }
    for (const shape of picker.querySelectorAll("[data-territory]")) {
      shape.classList.toggle("picked", boxes.get(shape.dataset.territory).checked);
    }
    picker.classList.toggle("has-picked", picked > 0);
    const total = tools.querySelector("output");
    total.textContent = picked
      ? `${picked} ${picked === 1 ? "territory" : "territories"} picked`
      : total.dataset.none;
    tools.querySelector("[data-clear]").disabled = !picked;
  }

  function onInput(event) {
    const { target } = event;
    if (target === search) {
      // Searching changes nothing that the preview would show.
      event.stopPropagation();
      return narrow(search.value.trim().toLowerCase());
    }
    if (target.name === "district") tickDistrict(target);
    show();
  }

  function narrow(words) {
    for (const group of groups) {
      const isNamed = group.querySelector("summary").firstChild.textContent.toLowerCase().includes(words);
      const labels = [...group.querySelectorAll("label")];
      for (const label of labels) {
        label.hidden = !isNamed && !label.textContent.toLowerCase().includes(words);
      }
      group.hidden = labels.every((label) => label.hidden);
      group.open = words !== "" || group.querySelector(":checked") !== null;
    }
  }

  // The event also has the preview refreshed.
  function changed(element) {
    element.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function onClick(event) {
    const shape = event.target.closest("[data-territory]");
    const moved = pressedAt ? Math.hypot(event.clientX - pressedAt.x, event.clientY - pressedAt.y) : 0;
    if (shape && moved < LEAST_DRAG) {
      const box = boxes.get(shape.dataset.territory);
      box.checked = !box.checked;
      changed(box);
    } else if (event.target.closest("[data-clear]")) {
      for (const box of picker.querySelectorAll(":checked")) box.checked = false;
      changed(picker);
    }
  }

  // On `pageshow`, because going Back refills the boxes only after this script has run.
  function start() {
    for (const district of picker.querySelectorAll('[name="district"]:checked')) tickDistrict(district);
    show();
  }

  picker.addEventListener("input", onInput);
  picker.addEventListener("click", onClick);
  picker.addEventListener("pointerdown", ({ clientX, clientY }) => {
    pressedAt = { x: clientX, y: clientY };
  });
  // Enter in the search would otherwise send the form.
  search.addEventListener("keydown", (event) => {
    if (event.key === "Enter") event.preventDefault();
  });
  window.addEventListener("pageshow", start);
  picker.classList.add("ready");
  tools.hidden = false;
  start();
})();
