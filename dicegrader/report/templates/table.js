// The class table, as the address says to sort, search and filter it.

const simplified = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
let searchable = new Map();

function indexRows() {
  const words = (row) => [row.cells[0], row.cells[1], row.lastElementChild].map((cell) => cell.textContent).join(" ");
  searchable = new Map([...byId("class").tBodies[0].rows].map((row) => [row, simplified(`${words(row)} ${row.dataset.words}`)]));
}

function filterRows(search, view) {
  if (byId("search").value !== search) byId("search").value = search;
  byId("view").value = view;
  const words = simplified(search).split(/[\s,]+/);
  let shown = 0;
  for (const [row, text] of searchable) {
    row.hidden = !words.every((word) => text.includes(word)) || (view && !row.dataset.views.split(" ").includes(view));
    shown += !row.hidden;
  }
  byId("shown").textContent = `${shown.toLocaleString("en")} of ${searchable.size.toLocaleString("en")}`;
}

function sortRows(column, isDescending) {
  const headings = [...byId("class").tHead.rows[0].cells];
  const heading = headings.find((each) => each.dataset.sort === column);
  for (const other of headings) other.removeAttribute("aria-sort");
  const rows = [...searchable.keys()];
  if (heading) {
    heading.setAttribute("aria-sort", isDescending ? "descending" : "ascending");
    const numeric = heading.classList.contains("number");
    const compare = numeric ? (a, b) => a - b : new Intl.Collator(undefined, { numeric: true }).compare;
    const texts = new Map(rows.map((row) => [row, row.cells[heading.cellIndex].textContent.trim()]));
    const isBlank = (row) => (numeric ? Number.isNaN(parseFloat(texts.get(row))) : !texts.get(row));
    // A missing value is not a low one: it comes last in both directions.
    rows.sort((a, b) => isBlank(a) - isBlank(b) || (isBlank(a) ? 0 : (isDescending ? -1 : 1) * compare(texts.get(a), texts.get(b))));
  }
  const body = byId("class").tBodies[0];
  // Moving rows that are in place already would take the focus from their links.
  if (rows.some((row, at) => body.children[at] !== row)) body.replaceChildren(...rows);
}
