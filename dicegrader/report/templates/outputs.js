// Expected and actual output: side by side, or one above the other on a narrow screen.

function diffCells(side, name, differs) {
  if (!side) return [element(`td.line-number.absent.of-${name}`), element(`td.absent.of-${name}`)];
  const [number, parts] = side;
  const last = parts.findLastIndex(Boolean);
  const content = parts.map((part, at) => {
    if (at % 2) return part && element("mark", visible(part, HIDDEN_OR_BLANK));
    const text = part.replace(/\n$/, "");
    const end = at === last || parts[at + 1]?.trim() === "" && at + 1 === last ? text.trimEnd().length : text.length;
    return [visible(text.slice(0, end)), visible(text.slice(end), HIDDEN_OR_BLANK)];
  });
  return [element(`td.line-number.of-${name}`, String(number)), element(`td.of-${name}.${differs ? name : ""}`, content)];
}

function diffTable({ rows, lines_before, lines_after }) {
  const cells = (tag, text, name) => [element(`td.line-number.of-${name}`), element(`${tag}.of-${name}`, text)];
  const pair = (tag, [expected, actual]) => element("tr", cells(tag, expected, "expected"), cells(tag, actual, "actual"));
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
