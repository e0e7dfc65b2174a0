// Searches a published site's rulings, whose page holds them all. It weighs words as `presenters/search.py` does.

(() => {
  const form = document.querySelector("form[role=search]");
  const list = document.querySelector("#found .entries");
  const status = document.querySelector("#found [role=status]");
  const { words, chosen, follow, setAddress } = PublishedFilters;
  const { filler, weights } = JSON.parse(document.getElementById("search-terms").textContent);
  const WORD = /([\p{L}\p{N}\p{M}]+(?:['’][\p{L}\p{N}\p{M}]+)*)/u;
  const SAME_WORD = 3;
  const SAME_BEGINNING = 2;
  const A_TYPO_AWAY = 1;
  const rulings = [...list.children].map(read);
  const vocabulary = [...new Set(rulings.flatMap((ruling) => [...ruling.weights.keys()]))];

  function stem(word) {
    return words(word.replace(/['’]s$/i, "")).join("");
  }

  // Splitting on a group leaves the words at the odd places.
  function stemsOf(text) {
    return text.split(WORD).flatMap((piece, place) => (place % 2 ? [stem(piece)] : []));
  }

  function read(element) {
    const found = new Map();
    for (const part of element.querySelectorAll("[data-part]")) {
      for (const word of [...part.childNodes].flatMap((node) => stemsOf(node.textContent))) {
        found.set(word, Math.max(found.get(word) ?? 0, weights[part.dataset.part]));
      }
    }
    return { element, weights: found };
  }

  // One letter more, fewer or different, or two swapped.
  function isATypoAway(word, other) {
    let same = 0;
    while (same < word.length && word[same] === other[same]) same += 1;
    const [a, b] = [word.slice(same), other.slice(same)];
    return [b.slice(1), a[0] + b.slice(1), b[1] + b[0] + b.slice(2), a[0] + b].includes(a);
  }

  // The rulings' words that match, each with its closeness. Typos are tried only if nothing begins so.
  function spellings(word) {
    const beginningSo = vocabulary.filter((other) => other.startsWith(word));
    if (beginningSo.length || word.length < 4) {
      return beginningSo.map((other) => [other, other === word ? SAME_WORD : SAME_BEGINNING]);
    }
    return vocabulary.filter((other) => isATypoAway(word, other)).map((other) => [other, A_TYPO_AWAY]);
  }

  // `wanted` has the spellings of each typed word. Only the rulings that have most of those words are found.
  function ranked(wanted) {
    const scored = rulings.map((ruling) => {
      const scores = wanted.map((each) =>
        each.reduce(
          (best, [word, closeness]) => Math.max(best, (ruling.weights.get(word) ?? 0) * closeness),
          0,
        ),
      );
      return { ruling, count: scores.filter(Boolean).length, score: scores.reduce((a, b) => a + b, 0) };
    });
    const most = scored.reduce((best, { count }) => Math.max(best, count), 1);
    return scored
      .filter(({ count }) => count === most)
      .sort((first, second) => second.score - first.score)
      .map(({ ruling }) => ruling);
  }

  function marked(element, matched) {
    const copy = element.cloneNode(true);
    const nodes = [...copy.querySelectorAll("[data-part]")].flatMap((part) => [...part.childNodes]);
    for (const node of nodes.filter((each) => each instanceof Text)) {
      const pieces = node.data.split(WORD).map((textContent) => {
        if (!matched.has(stem(textContent))) return textContent;
        return Object.assign(document.createElement("mark"), { textContent });
      });
      node.replaceWith(...pieces);
    }
    return copy;
  }

  function show() {
    const typed = stemsOf(form.elements.q.value);
    const telling = typed.filter((word) => !filler.includes(word));
    const wanted = (telling.length ? telling : typed).map(spellings);
    const found = chosen(form).size ? ranked(wanted) : rulings;
    const matched = new Set(wanted.flat().map(([word]) => word));
    list.replaceChildren(...found.map(({ element }) => (matched.size ? marked(element, matched) : element)));
    status.textContent = found.length
      ? `${found.length} ruling${found.length === 1 ? "" : "s"}`
      : "No ruling has any of those words.";
  }

  follow(form, () => {
    show();
    setAddress(chosen(form));
  });
  form.hidden = false;
  show();
})();
