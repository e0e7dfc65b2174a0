// Sorts and filters a published site's table, whose page holds every row. It takes the same addresses as the server.
// A row's `data-row` has its key for each column that sorts, and its `facets`: see `SortableTable.facets`.

(() => {
  const ROWS_AT_ONCE = 100;
  const { words, chosen, follow, setAddress } = PublishedFilters;
  const table = document.querySelector("table[data-sortable]");
  const form = document.querySelector(".filters form");
  const status = document.getElementById("rows-found");
  const nothing = document.getElementById("no-rows");
  const more = document.getElementById("more-rows");
  const headers = [...table.querySelectorAll("th[data-sort]")];
  const rows = [...table.tBodies[0].rows].map((element) => ({ element, ...JSON.parse(element.dataset.row) }));
  const usualOrder = orderShown();
  // A column's name, after a minus if it is descending.
  let order = new URLSearchParams(location.search).get("sort") ?? usualOrder;
  let found = rows;

  function orderShown() {
    const header = headers.find((each) => each.hasAttribute("aria-sort"));
    if (!header) return "";
    return (header.getAttribute("aria-sort") === "descending" ? "-" : "") + header.dataset.sort;
  }

  // A key is a list, in which each value breaks the ties of the one before. A missing value comes last either way.
  function compare(first, second, direction) {
    const index = first.findIndex((value, place) => value !== second[place]);
    if (index < 0) return 0;
    if (first[index] === null || second[index] === null) return first[index] === null ? 1 : -1;
    return first[index] < second[index] ? -direction : direction;
  }

  function sorted(unsorted) {
    const direction = order.startsWith("-") ? -1 : 1;
    const column = headers.findIndex((header) => header.dataset.sort === order.replace(/^-/, ""));
    for (const header of headers) header.removeAttribute("aria-sort");
    if (column < 0) return unsorted;
    headers[column].setAttribute("aria-sort", direction < 0 ? "descending" : "ascending");
    return [...unsorted].sort((first, second) => compare(first.keys[column], second.keys[column], direction));
  }

  function textOf(element) {
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode.data);
    return texts;
  }

  // Figures must be a whole number in the row. Any other word may be part of a name.
  function hasWords(row, typed) {
    row.texts ??= (row.facets.q ?? textOf(row.element)).map(words);
    const wanted = words(typed);
    if (!wanted.length) return row.element.textContent.includes(typed.trim());
    return wanted.every((word) =>
      row.texts.some((text) => (/^\d+$/.test(word) ? text.includes(word) : text.join("").includes(word))),
    );
  }

  function passes(row, name, value) {
    if (name === "q") return hasWords(row, value);
    if (name === "since") return row.facets.date >= value;
    if (name === "until") return row.facets.date <= value;
    return row.facets[name].map(String).includes(value);
  }

  function showRows(count) {
    table.tBodies[0].replaceChildren(...found.slice(0, count).map((row) => row.element));
    more.hidden = found.length <= count;
    document.getElementById("rows-shown").textContent = `${count} of ${found.length} shown`;
  }

  function showMore() {
    const shown = table.tBodies[0].rows.length;
    showRows(shown + ROWS_AT_ONCE);
    found[shown].element.querySelector("a")?.focus();
  }

  // Returns the filters that it applied.
  function show() {
    const filters = form ? [...chosen(form)] : [];
    found = sorted(rows.filter((row) => filters.every(([name, value]) => passes(row, name, value))));
    showRows(ROWS_AT_ONCE);
    table.hidden = !found.length;
    nothing.hidden = found.length > 0;
    status.textContent = filters.length ? `${found.length} of ${rows.length} found.` : "";
    return filters;
  }

  function update() {
    const filters = show();
    setAddress(order === usualOrder ? filters : [...filters, ["sort", order]]);
  }

  function sortBy({ dataset }) {
    const first = dataset.first === "descending" ? `-${dataset.sort}` : dataset.sort;
    const other = first === dataset.sort ? `-${dataset.sort}` : dataset.sort;
    order = order === first ? other : first;
    update();
  }

  function clear() {
    form.reset();
    update();
  }

  for (const header of headers) {
    const button = Object.assign(document.createElement("button"), { type: "button", className: "plain" });
    button.textContent = header.textContent.trim();
    button.addEventListener("click", () => sortBy(header));
    header.replaceChildren(button);
  }
  more.querySelector("button").addEventListener("click", showMore);
  if (form) {
    follow(form, update);
    form.querySelector("[data-clear]").addEventListener("click", clear);
    Object.assign(form.closest(".filters"), { hidden: false, open: chosen(form).size > 0 });
  }
  show();
})();
