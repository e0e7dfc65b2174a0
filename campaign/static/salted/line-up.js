// Choosing a Master fills in their player, and choosing a player fills in their Master.
// A field that was filled in has `data-filled`. Only that, or an empty one, is ever replaced.
// A Master's list is sent a `filled` event when this script changes it.

(() => {
  const lineUp = JSON.parse(document.getElementById("line-up")?.textContent ?? "null");
  if (!lineUp) return;
  const players = new Map(lineUp.players);
  const masters = new Map(lineUp.masters.map(([name, number]) => [name.toLowerCase(), number]));

  function fill(field, value = "") {
    const isTheirs = field.value && !field.hasAttribute("data-filled");
    if (isTheirs || field.value === value) return;
    field.value = value;
    field.toggleAttribute("data-filled", true);
    field.dispatchEvent(new Event("filled"));
  }

  function link(master, player) {
    master.addEventListener("input", () => {
      master.removeAttribute("data-filled");
      fill(player, players.get(master.value));
    });
    // Typing then replaces a name that was filled in.
    player.addEventListener("focus", () => player.hasAttribute("data-filled") && player.select?.());
    player.addEventListener("input", () => {
      player.removeAttribute("data-filled");
      fill(master, masters.get(player.value.trim().toLowerCase()));
    });
  }

  for (const master of document.querySelectorAll('select[name$="_master"]')) {
    const player = master.form.elements[master.name.replace("master", "player")];
    if (player) link(master, player);
  }
})();
