// A player's home: the "This is me" button, and what has changed since this browser last showed the page.
(() => {
  const home = document.querySelector(".home");
  const now = JSON.parse(document.getElementById("home-now").textContent);
  // A published page leaves the count to the script that all pages share, so that it need not change with every game.
  now.games ??= window.saltedPublished?.games;
  const claim = document.querySelector("[data-claim]");
  const isMine = () => "own" in home.dataset || reader.chosen()?.player === now.player;
  const listed = (numbers) => new Intl.ListFormat("en-GB").format(numbers.map((number) => `#${number}`));

  function canBeCompared(seen) {
    return (
      seen?.player === now.player && seen.places && Array.isArray(seen.land) && Array.isArray(seen.marks)
    );
  }

  // Comparing the land itself also catches a correction to a game that is too old to be listed.
  function differences(seen) {
    const sentences = [];
    const games = now.games - seen.games;
    if (games > 0) sentences.push(games === 1 ? "1 game was recorded." : `${games} games were recorded.`);
    for (const realm of home.querySelectorAll("[data-master]")) {
      const { master, name } = realm.dataset;
      const [before, after] = [seen.places[master], now.places[master]];
      if (before && before !== after) sentences.push(`${name} went from ${before} to ${after}.`);
    }
    const gained = now.land.filter((number) => !seen.land.includes(number));
    const lost = seen.land.filter((number) => !now.land.includes(number));
    if (gained.length) sentences.push(`You gained ${listed(gained)}.`);
    if (lost.length) sentences.push(`You lost ${listed(lost)}.`);
    return sentences;
  }

  function showChanges(seen) {
    const sentences = differences(seen);
    const unseen = [...home.querySelectorAll("[data-mark]")].filter(
      (item) => !seen.marks.includes(item.dataset.mark),
    );
    for (const item of unseen) {
      item.classList.add("new");
      item.querySelector("mark").hidden = false;
    }
    const since = home.querySelector("[data-since]");
    if (sentences.length) since.querySelector("span").textContent = sentences.join(" ");
    since.hidden = !sentences.length && !unseen.length;
  }

  function showClaim() {
    claim.hidden = false;
    claim.setAttribute("aria-pressed", isMine());
  }

  function pressClaim(event) {
    // The second tap of a double tap must not undo the first.
    if (event.detail > 1) return;
    const wanted = claim.getAttribute("aria-pressed") !== "true";
    const kept = reader.choose(
      wanted ? { player: now.player, page: document.querySelector("[data-page]").href } : null,
    );
    if (isMine()) reader.saw(now);
    showClaim();
    let said = wanted ? "Remembered by this browser. Tap again to undo." : "Forgotten.";
    if (!kept) said = "This browser will not remember it. Bookmark this page instead.";
    document.querySelector("[data-claim-status]").textContent = said;
  }

  if (isMine()) {
    const seen = reader.lastSeen();
    if (canBeCompared(seen)) showChanges(seen);
    reader.saw(now);
  }
  if (claim) {
    showClaim();
    claim.addEventListener("click", pressClaim);
    window.addEventListener("storage", showClaim);
    window.addEventListener("pageshow", showClaim);
  }
})();
