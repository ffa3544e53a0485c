"use strict";

// Students' text only ever becomes text nodes. The page's policy refuses markup from strings.

const byId = (id) => document.getElementById(id);

/** `tag` may carry classes, as in "td.number.lost". */
function element(tag, ...children) {
  const [name, ...classes] = tag.split(".");
  const node = document.createElement(name);
  node.classList.add(...classes.filter(Boolean));
  for (const child of children.flat(Infinity)) if (child) node.append(child);
  return node;
}

// Invisible characters

const HIDDEN = /((?![\n\t ])[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}])/u;
const HIDDEN_OR_BLANK = /([\p{C}\p{Z}\p{Default_Ignorable_Code_Point}])/u;
const SYMBOLS = { " ": "\u00b7", "\t": "\u2192", "\n": "\u21b5", "\r": "\u240d" };

function visible(text, pattern = HIDDEN) {
  return text.split(pattern).map((part, at) => {
    if (at % 2 === 0) return part;
    if (part in SYMBOLS) return element("span.invisible", SYMBOLS[part]);
    return element("span.invisible.named", "U+" + part.codePointAt(0).toString(16).toUpperCase().padStart(4, "0"));
  });
}

const prose = (tag, text) => element(tag, visible(text.replaceAll("\r\n", "\n")));

// Java source

function highlighted(tokens) {
  const lines = [element("span.line")];
  for (const [kind, token] of tokens) {
    token.split("\n").forEach((text, at) => {
      if (at) lines.push(element("span.line"));
      if (text) lines.at(-1).append(element(`span.${kind}`, visible(text)));
    });
  }
  return element("pre.source", lines);
}

function sourceFile({ path, tokens }, place) {
  const details = element("details", element("summary", visible(path)));
  const fill = () => details.childElementCount === 1 && details.append(highlighted(tokens));
  details.addEventListener("toggle", fill);
  details.open = place < 3;
  if (details.open) fill();
  return details;
}

// Side-by-side difference

function diffCells(side, name, differs) {
  if (!side) return [element("td.line-number.absent"), element("td.absent")];
  const [number, parts] = side;
  const last = parts.findLastIndex(Boolean);
  const content = parts.map((part, at) => {
    if (at % 2) return part && element("mark", visible(part, HIDDEN_OR_BLANK));
    const text = part.replace(/\n$/, "");
    const end = at === last || parts[at + 1]?.trim() === "" && at + 1 === last ? text.trimEnd().length : text.length;
    return [visible(text.slice(0, end)), visible(text.slice(end), HIDDEN_OR_BLANK)];
  });
  return [element("td.line-number", String(number)), element(`td.${differs ? name : ""}`, content)];
}

function diffTable({ rows, lines_before, lines_after }) {
  const pair = (tag, texts) => element("tr", texts.map((text) => [element("td.line-number"), element(tag, text)]));
  const leftOut = (counts) =>
    counts.some(Boolean) && pair("td.muted", counts.map((count) => count && `\u2026 ${counted(count, "more line")}`));
  const body = rows.map(([expected, actual]) => {
    const differs = (expected ?? actual)[1].length > 1;
    return element("tr", diffCells(expected, "expected", differs), diffCells(actual, "actual", differs));
  });
  const silent = !lines_before && !lines_after[1] && rows.every(([, actual]) => !actual);
  return element(
    "table.diff",
    element("thead", pair("th", ["Expected", silent ? "Actual (nothing)" : "Actual"])),
    element("tbody", leftOut([lines_before, lines_before]), body, leftOut(lines_after)),
  );
}

// A student's page

const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

function pointsTable(criteria) {
  const headings = [["th", "Criterion"], ["th", "Judges"], ["th.number", "Points"], ["th.number", "Failed cases"]];
  const rows = criteria.map(({ name, description, points, failed, lost }) =>
    element(
      "tr",
      prose("th", name),
      prose("td.muted", description),
      element(`td.number.${lost ? "lost" : ""}`, points),
      element("td.number", failed.toLocaleString("en")),
    ),
  );
  const head = element("thead", element("tr", headings.map(([tag, text]) => element(tag, text))));
  return element("table.points", head, element("tbody", rows));
}

function exampleSection({ criteria, input, diff, explanations, traces, commands }) {
  return element(
    "section.example",
    prose("h3", `Fails ${criteria.join(", ")}`),
    element("p", "Input: ", prose("code", input)),
    explanations.map((text) => prose(text.includes("\n") ? "pre" : "p.message", text)),
    diffTable(diff),
    traces.map((text) => prose("pre.bad", text)),
    commands.map((text) => element("p.muted", "To see it: ", prose("code.copy", text))),
  );
}

function studentPage(page) {
  const badges = page.badges.map(([text, tone]) => [prose(`span.badge.${tone}`, text), " "]);
  return element(
    "div",
    element("p.muted", badges, visible(page.facts.join(" \u00b7 "))),
    page.override && prose("p.callout.info", page.override),
    page.diagnoses.map((text) => prose("p.callout.bad", text)),
    page.review.map(({ message, line }) =>
      element("p.callout.warn", visible(message), line && !message.includes(line) && [" ", prose("code", line)]),
    ),
    page.notes.map((text) => prose("p.callout.plain", text)),
    page.compilerOutput && [element("h3", "Compiler output"), prose("pre", page.compilerOutput)],
    page.criteria.length && pointsTable(page.criteria),
    page.groups.length && prose("p.muted", `Failed cases in ${page.groups.join("; ")}.`),
    page.examples.map(exampleSection),
    page.sources.length && [element("h3", "Source"), page.sources.map(sourceFile)],
  );
}

// The class table

const table = byId("class");
const simplified = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const searchable = new Map(
  [...table.tBodies[0].rows].map((row) => [
    row,
    simplified([row.cells[0].textContent, row.cells[1].textContent, row.lastElementChild.textContent, row.dataset.mistakes].join(" ")),
  ]),
);

function filterRows() {
  const words = simplified(byId("search").value).split(/[\s,]+/);
  const view = byId("view").value;
  let shown = 0;
  for (const [row, text] of searchable) {
    row.hidden = !words.every((word) => text.includes(word)) || (view && !row.dataset.views.split(" ").includes(view));
    shown += !row.hidden;
  }
  byId("shown").textContent = `${shown.toLocaleString("en")} of ${searchable.size.toLocaleString("en")}`;
}

function sortRows(heading) {
  const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
  const numeric = heading.classList.contains("number");
  const compare = numeric ? (a, b) => a - b : new Intl.Collator(undefined, { numeric: true }).compare;
  const entries = [...searchable.keys()].map((row) => {
    const text = row.cells[heading.cellIndex].textContent.trim();
    return { row, text, blank: numeric ? Number.isNaN(parseFloat(text)) : !text };
  });
  // A missing value is not a low one: it comes last in both directions.
  entries.sort((a, b) => a.blank - b.blank || (a.blank ? 0 : direction * compare(a.text, b.text)));
  table.tBodies[0].replaceChildren(...entries.map(({ row }) => row));
}

for (const heading of table.tHead.rows[0].cells) heading.addEventListener("click", () => sortRows(heading));
byId("search").addEventListener("input", filterRows);
byId("view").addEventListener("change", filterRows);

// Opening a student: the address names the student, so links, reloading and the Back button all work.

const dialog = byId("student");

function followAddress() {
  const data = byId(`page-${location.hash.match(/^#student-(\d+)$/)?.[1]}`);
  if (!data) return dialog.close();
  const page = JSON.parse(data.textContent);
  byId("student-name").replaceChildren(prose("span", page.name));
  byId("student-score").textContent = page.score;
  byId("student-page").replaceChildren(studentPage(page));
  const order = [...table.querySelectorAll("tbody tr:not([hidden]) a")].map((link) => link.hash);
  const place = order.indexOf(location.hash);
  for (const [id, target] of [["previous", order[place - 1]], ["next", order[place + 1]]]) {
    byId(id).disabled = !target;
    byId(id).onclick = () => location.replace(target);
  }
  if (!dialog.open) dialog.showModal();
  byId("student-page").scrollTop = 0;
}

byId("close").addEventListener("click", () => dialog.close());
dialog.addEventListener("close", () => {
  // No element has this id, so the page stays where it was scrolled to.
  if (!dialog.open && location.hash.startsWith("#student-")) location.replace("#closed");
});
window.addEventListener("hashchange", followAddress);
filterRows();
followAddress();
