// What a published site's lists share: comparing typed words, and keeping a form's choices in the page's address.

window.PublishedFilters = (() => {
  const LETTERS = { ø: "o", ł: "l", đ: "d", æ: "ae", œ: "oe", ı: "i", ß: "ss" };

  // A text's words, in lower case and without accents or punctuation.
  function words(text) {
    const plain = text
      .replace(/['’‘`´ʼ]/g, "")
      .normalize("NFKD")
      .toLowerCase()
      .replace(/[\u0300-\u036f]/g, "")
      .replace(/[øłđæœıß]/g, (letter) => LETTERS[letter]);
    return plain.match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];
  }

  // The fields that are filled in, by name.
  function chosen(form) {
    return new Map([...new FormData(form)].filter(([, value]) => value.trim()));
  }

  // Fills in the form as the page's address asks, and calls `changed` whenever the reader changes it.
  function follow(form, changed) {
    for (const [name, value] of new URLSearchParams(location.search)) {
      const field = form.elements.namedItem(name);
      if (field) field.value = value;
    }
    form.addEventListener("input", changed);
    form.addEventListener("submit", (event) => event.preventDefault());
  }

  function setAddress(values) {
    const query = String(new URLSearchParams([...values]));
    Published.setAddress(location.pathname + (query && `?${query}`));
  }

  return { words, chosen, follow, setAddress };
})();
