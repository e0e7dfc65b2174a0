// A published site's Report a game page: shows what the chosen game would do, and makes its one-line report.
// It knows no rule and no notation. It looks both up in what `report_choices.py` wrote, and fills in the slots.

(async () => {
  const form = document.getElementById("report");
  const preview = document.getElementById("preview");
  const LETTERS = ["a", "b"];
  const ANOTHER = "other";
  const PRIZE = "prize";
  const choices = await Published.load("report/choices.js");
  const misreadInAPlayer = new RegExp(choices.misreadInAPlayer, "i");
  const knownPlayers = [...document.getElementById("players").options].map((option) => option.value);

  function field(letter, name) {
    return form.elements[`${letter}_${name}`];
  }

  function tapped(letter, name) {
    return form.querySelector(`[name="${letter}_${name}"]:checked`)?.value;
  }

  function wholeNumber(text, least, most) {
    const number = /^\s*\d+\s*$/.test(text ?? "") ? Number(text) : Number.NaN;
    return number >= least && number <= most ? number : undefined;
  }

  function numberIn(input) {
    return wholeNumber(input.value, Number(input.min), Number(input.max));
  }

  function opponentOf(letter) {
    return letter === "a" ? "b" : "a";
  }

  // What a side may stake against the Master who is chosen for the other.
  function offerTo(letter) {
    const master = choices.masters[field(letter, "master").value];
    const land = master?.against?.[field(opponentOf(letter), "master").value];
    const isOffered = ({ value }) => !land || ["", ANOTHER, ...land].includes(value);
    const prizes = (choices.prizeLists?.[master?.prizeList] ?? []).map((number) => choices.prizes[number]);
    return {
      stakes: master?.stakes.filter(isOffered) ?? [],
      prizes: prizes.map((prize) => ({ ...prize, kind: master.prizeKinds[prize.sort] })),
    };
  }

  function copyOf(template, selector) {
    return document.getElementById(template).content.querySelector(selector).cloneNode(true);
  }

  function stakeButton(letter, { value, title, note }) {
    const button = copyOf("stake-button", "label");
    Object.assign(button.querySelector("input"), { name: `${letter}_stake`, value });
    button.querySelector("span").textContent = title;
    button.querySelector("small").textContent = note;
    return button;
  }

  function prizeChoices(letter, prizes) {
    if (prizes.length <= choices.most.prizeButtons) {
      const buttons = copyOf("prize-buttons", ".prizes");
      buttons.append(...prizes.map((prize) => stakeButton(letter, prize)));
      return buttons;
    }
    const choice = copyOf("prize-list", ".prizes");
    const list = choice.querySelector("select");
    choice.querySelector("input").name = `${letter}_stake`;
    list.name = `${letter}_stake_prize`;
    list.append(
      ...prizes.map(({ value, title, note }) => new Option(note ? `${title} — ${note}` : title, value)),
    );
    return choice;
  }

  function offerStakes(letter) {
    const { stakes, prizes } = offerTo(letter);
    const offered = document.getElementById(`${letter}-stakes`);
    const buttons = offered.querySelector(".stakes");
    buttons.replaceChildren(...stakes.map((stake) => stakeButton(letter, stake)));
    if (prizes.length) buttons.append(prizeChoices(letter, prizes));
    // Beside "Another territory", a Master with one stake has nothing to choose.
    else if (stakes.length === 2) buttons.querySelector("input").checked = true;
    offered.inert = false;
  }

  // For a side whose opponent has changed. It keeps its choice if that is still offered.
  function offerStakesAgain(letter) {
    if (!choices.masters[field(letter, "master").value]?.against) return;
    const [chosen, prize] = [tapped(letter, "stake"), field(letter, "stake_prize")?.value];
    offerStakes(letter);
    const button = form.querySelector(`[name="${letter}_stake"][value="${chosen}"]`);
    if (button) button.checked = true;
    if (prize) field(letter, "stake_prize").value = prize;
  }

  // One that was typed, and that was not on offer, has no `kind`.
  function stakeOf(letter) {
    let value = tapped(letter, "stake");
    if (value === ANOTHER) value = numberIn(field(letter, "other"))?.toString();
    if (value === PRIZE) value = field(letter, "stake_prize").value || undefined;
    if (value === undefined) return undefined;
    const { stakes, prizes } = offerTo(letter);
    return [...stakes, ...prizes].find((stake) => stake.value === value) ?? { value };
  }

  function knownPlayer(name) {
    return knownPlayers.find((known) => known.localeCompare(name, "en", { sensitivity: "base" }) === 0);
  }

  function readSide(letter) {
    const master = choices.masters[field(letter, "master").value];
    const typed = field(letter, "player").value.replace(/\s+/g, " ").trim();
    const vp = tapped(letter, "vp");
    return {
      master,
      player: knownPlayer(typed) ?? typed,
      stake: stakeOf(letter),
      vp: wholeNumber(vp === ANOTHER ? field(letter, "vp_other").value : vp, 0, choices.most.vp),
    };
  }

  function readGame() {
    const { soulstones, conceded, date } = form.elements;
    const [a, b] = LETTERS.map(readSide);
    return { a, b, soulstones: numberIn(soulstones), conceded: conceded.value, date: date.value };
  }

  function pairingOf({ a, b }) {
    return choices.pairings[`${a.stake?.kind} ${b.stake?.kind}`];
  }

  function refusalOf(game) {
    if (game.a.master && game.a.master === game.b.master) return choices.sameMaster;
    if (game.a.stake?.sort && game.a.stake.value === game.b.stake?.value) return choices.samePrize;
    if (!form.elements.date.validity.valid) return "Give a date that has already come, or leave it empty.";
    return pairingOf(game)?.refusal;
  }

  // The first thing that is still to be given, in words.
  function stillWanted({ a, b, soulstones }) {
    if (!a.master || !b.master) return "Choose both Masters.";
    for (const { master, player, stake, vp } of [a, b]) {
      if (!player) return `Say who played ${master.name}.`;
      if (!stake) return `Choose the stake of ${master.name}.`;
      if (vp === undefined) return `Give the VP of ${master.name}, from 0 to ${choices.most.vp}.`;
    }
    if (soulstones === undefined) return "Give the game's size in soulstones.";
  }

  // `slotsOf` gives a side's slots. They are filled in one pass, so a name that looks like a slot stays as it is.
  function filled(text, game, slotsOf) {
    return text.replace(/\{(?:([ab])\.)?(\w+)\}/g, (_, letter, name) =>
      letter ? slotsOf(game[letter])[name] : game[name],
    );
  }

  function asSpoken({ master, player, stake, vp }) {
    return { master: master?.name, player, stake: stake?.title, number: stake?.value, vp };
  }

  function asWritten({ master, player, stake, vp }) {
    const needsQuotes = misreadInAPlayer.test(player) || !/\p{L}/u.test(player);
    const written = needsQuotes ? `"${player.replaceAll('"', '""')}"` : player;
    return { master: master.written, player: written, stake: stake.value, vp };
  }

  function lineOf(game) {
    const staking = LETTERS.filter((letter) => game[letter].stake.value).join("");
    return `${game.date} ${filled(choices.lines[staking][game.conceded], game, asWritten)}`.trimStart();
  }

  function paragraph(className, textContent) {
    return Object.assign(document.createElement("p"), { className, textContent });
  }

  function receiptOf(game) {
    const { a, b } = game;
    const unknown = [a, b].find((side) => !side.stake.kind);
    if (unknown && (choices.prizes || unknown.master.against)) {
      return paragraph(
        "banner",
        `${unknown.master.name} could not stake #${unknown.stake.value} in this game when this site was published, so ` +
          "the result cannot be shown. If another game has changed that, send the line after that game's.",
      );
    }
    if (unknown) {
      return paragraph(
        "banner",
        `${unknown.master.name} did not hold #${unknown.stake.value} when this site was published, so the result ` +
          "cannot be shown. If they have won it since, send the line after that game's.",
      );
    }
    const ahead = ["b", "level", "a"][Math.sign(a.vp - b.vp) + 1];
    const { headline, outcomes } = pairingOf(game).endings[ahead][game.conceded];
    const receipt = Object.assign(document.createElement("div"), { className: "receipt" });
    receipt.append(
      paragraph("headline", filled(headline, game, asSpoken)),
      ...outcomes.map((outcome) => paragraph("outcome", filled(outcome, game, asSpoken))),
    );
    return receipt;
  }

  function warningsOf({ a, b }) {
    const warnings = [...new Set([a.player, b.player])]
      .filter((player) => !knownPlayer(player))
      .map((player) => `${player} is not one of the campaign's players yet. Check the spelling.`);
    if (a.player === b.player) warnings.push(`${a.player} plays both sides.`);
    return warnings.map((warning) => paragraph("banner", warning));
  }

  // A screen reader would read the same words out again.
  function say(...nodes) {
    if (nodes.map((node) => node.textContent).join("") !== preview.textContent)
      preview.replaceChildren(...nodes);
  }

  function show() {
    const game = readGame();
    const refusal = refusalOf(game);
    const wanted = stillWanted(game);
    const isReady = !refusal && !wanted;
    if (refusal) say(paragraph("banner error", filled(refusal, game, asSpoken)));
    else if (wanted) say(paragraph("empty", wanted));
    else say(receiptOf(game), ...warningsOf(game));
    document.getElementById("line").textContent = isReady ? lineOf(game) : "";
    document.getElementById("passed-on").textContent = "";
    document.getElementById("sending").hidden = !isReady;
  }

  // The draft stays with this visit to the page, so it outlasts Back, and a phone's dropping the tab for the chat.
  function keepDraft() {
    const filledIn = [...form.querySelectorAll("[data-filled]")].map((each) => each.name);
    try {
      history.replaceState({ values: Object.fromEntries(new FormData(form)), filledIn }, "");
    } catch {
      // Some browsers refuse for a file on disk, or when asked too often.
    }
  }

  // A stake that is no longer offered is left unchosen.
  function restoreDraft({ values, filledIn }) {
    for (const letter of LETTERS) field(letter, "master").value = values[`${letter}_master`] ?? "";
    for (const letter of LETTERS) offerStakes(letter);
    for (const each of form.querySelectorAll("[name]")) {
      if (each.type === "radio") each.checked = each.value === values[each.name];
      else each.value = values[each.name] ?? "";
      each.toggleAttribute("data-filled", filledIn.includes(each.name));
    }
    const { date, conceded, soulstones } = form.elements;
    if (date.value || conceded.value || soulstones.value !== soulstones.defaultValue) {
      const fold = form.querySelector("details.rare");
      fold.open = true;
      fold.dispatchEvent(new Event("input"));
    }
  }

  // As if their name had been typed, which brings their Master.
  function startWithTheReader() {
    const names = JSON.parse(document.getElementById("player-names").textContent);
    const player = field("a", "player");
    player.value = names[window.reader.chosen()?.player] ?? "";
    player.dispatchEvent(new Event("input"));
    player.toggleAttribute("data-filled", true);
  }

  // By the reader's clock. The Swedish write a date as a date field does.
  form.elements.date.max = new Date().toLocaleDateString("sv");
  for (const letter of LETTERS) {
    field(letter, "player").maxLength = choices.most.name;
    for (const name of ["input", "filled"]) {
      field(letter, "master").addEventListener(name, () => {
        offerStakes(letter);
        offerStakesAgain(opponentOf(letter));
      });
    }
    offerStakes(letter);
  }
  if (history.state?.values) restoreDraft(history.state);
  else startWithTheReader();
  form.addEventListener("input", show);
  form.addEventListener("input", keepDraft);
  form.addEventListener("submit", (event) => event.preventDefault());
  show();
  form.hidden = false;
  document.getElementById("by-hand").hidden = true;
})();
