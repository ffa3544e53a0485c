// Two similar programs side by side, with the code that they share marked.

// Shorter runs, such as the heading of a loop, are in every program.
const TOKENS_IN_A_RUN = 20;

const percent = (share) => `${Math.floor(share * 100)}%`;

/** Each token with its line. Comments are left out and all names are alike, since a copier changes those. */
function codeTokens({ tokens }) {
  const found = [];
  let line = 1;
  for (const [kind, text] of tokens) {
    for (const [piece] of text.matchAll(/\n|[\p{L}\p{N}_$]+|\S/gu)) {
      const isName = (kind === "" || kind === "type") && /^[\p{L}_$]/u.test(piece);
      if (piece === "\n") line += 1;
      else if (kind !== "comment") found.push({ line, text: isName ? "name" : piece });
    }
  }
  return found;
}

const runsOf = (tokens) => tokens.map((_, at) => tokens.slice(at, at + TOKENS_IN_A_RUN).map(({ text }) => text).join(" "));

/** By path, the lines of which most tokens lie in a run that the `others` have too. */
function sharedLines(sources, others) {
  const theirRuns = new Set(others.flatMap((source) => runsOf(codeTokens(source))));
  const linesOf = (tokens) => {
    const balance = new Map();
    let sharedUntil = 0;
    runsOf(tokens).forEach((run, at) => {
      if (at + Math.min(TOKENS_IN_A_RUN, tokens.length) <= tokens.length && theirRuns.has(run)) sharedUntil = at + TOKENS_IN_A_RUN;
      balance.set(tokens[at].line, (balance.get(tokens[at].line) ?? 0) + (at < sharedUntil ? 1 : -1));
    });
    return new Set([...balance.keys()].filter((line) => balance.get(line) > 0));
  };
  return new Map(sources.map((source) => [source.path, linesOf(codeTokens(source))]));
}

/** What stands above the form for settling the pair, and what below. */
function pairPage(key, page, sources, other) {
  const theirSources = dataOf("sources", other.key) ?? [];
  const ours = { name: page.name, sources, shared: sharedLines(sources, theirSources) };
  const theirs = { name: other.name, sources: theirSources, shared: sharedLines(theirSources, sources) };
  const excerpt = (side, { path, tokens }, first = 1, last = Infinity) => {
    const lines = sourceLines(tokens);
    for (const line of side.shared.get(path)) lines[line - 1].classList.add("shared");
    return element("div", prose("p.muted", `${side.name}: ${path}`), element("pre.source", lines.slice(first - 1, last)));
  };
  const method = (side, { file, first, last }) =>
    element("div", side.sources.filter(({ path }) => path === file).map((source) => excerpt(side, source, first, last)));
  const whole = (side) => element("div", side.sources.map((source) => excerpt(side, source)));
  const otherName = other.work === null ? prose("span", other.name) : studentLink(other.name, { student: other.key });
  const summary = element(
    "div",
    element("h3", studentLink(page.name, { student: key }), " and ", otherName, `: ${percent(other.similarity)} alike`),
    prose("p.callout.warn", byId("likeness").textContent),
    page.decisions.filter(({ pair }) => pair?.includes(other.key)).map(decisionItem),
  );
  const details = element(
    "div",
    element("p.muted", "Lines that both have, names and comments aside, are shaded."),
    other.matches.map(([own, match]) => element("div.pair", method(ours, own), method(theirs, match))),
    element("h3", "The whole sources"),
    element("div.pair", whole(ours), whole(theirs)),
  );
  return [summary, details];
}
