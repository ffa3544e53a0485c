// Java source: its lines, the edit that mends it, links into it, and two programs side by side.

function sourceLines(tokens) {
  const lines = [element("span.line")];
  for (const [kind, token] of tokens) {
    token.split("\n").forEach((text, at) => {
      if (at) lines.push(element("span.line"));
      if (text) lines.at(-1).append(element(`span.${kind}`, visible(text)));
    });
  }
  return lines.map((line, at) => withFields(line, {}, { line: at + 1 }));
}

const addedLines = ({ after }) => (after.trim() ? after.split(/\r?\n/) : []).map((text) => prose("ins.line", text));

function sourceFile({ path, tokens }, place, edits) {
  const details = withFields(element("details", element("summary", visible(path))), { open: place < 3 }, { path });
  details.fill = () => {
    if (details.childElementCount > 1) return;
    const lines = sourceLines(tokens).map((line, at) => {
      const edit = edits.find((each) => each.file === path && each.line === at + 1);
      line.classList.toggle("faulty", Boolean(edit));
      return edit ? [line, addedLines(edit)] : line;
    });
    details.append(element("pre.source", lines));
  };
  details.addEventListener("toggle", details.fill);
  if (details.open) details.fill();
  return details;
}

function lineLink(path, line, text) {
  const onclick = () => {
    const details = [...byId("student-page").querySelectorAll("details")].find((each) => each.dataset.path === path);
    details.open = true;
    details.fill();
    const target = details.querySelector(`[data-line="${line}"]`);
    if (!target) return;
    target.tabIndex = -1;
    target.focus({ preventScroll: true });
    target.scrollIntoView({ block: "center" });
  };
  return withFields(prose("button.link", text), { onclick });
}

/** `text`, in which each "File.java:12" of a compiler error or a stack frame leads to its line. */
function linked(tag, text, sources) {
  if (!sources.length) return prose(tag, text);
  const paths = sources.map(({ path }) => path.replace(/[^\w/]/g, (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`));
  const parts = text.replaceAll("\r\n", "\n").split(new RegExp(`(?<=^|\\()(${paths.join("|")}):(\\d+)`, "m"));
  const piece = (part, at) => [visible(part), at % 3 === 1 && lineLink(part, parts[at + 1], `${part}:${parts[at + 1]}`)][at % 3];
  return element(tag, parts.map(piece));
}

function repairSection({ edits, score }, sources) {
  const shown = (edit) => {
    const place = `${edit.file}:${edit.line}`;
    const isShown = sources.some(({ path }) => path === edit.file);
    const before = withFields(prose("del.line.faulty", edit.before), {}, { line: edit.line });
    return [
      element("p", isShown ? lineLink(edit.file, edit.line, place) : visible(place), edit.kind && [": ", visible(edit.kind)]),
      element("pre.source", before, addedLines(edit)),
    ];
  };
  return element("section.repair", element("h3", `Repair: edited like this, it earns ${score}`), edits.map(shown));
}
