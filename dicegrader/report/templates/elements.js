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

const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

function withFields(node, fields, data = {}) {
  Object.assign(node.dataset, data);
  return Object.assign(node, fields);
}

/** `kind` is "page" or "sources". */
function dataOf(kind, key) {
  const holder = [...document.querySelectorAll(`script[data-${kind}]`)].find((node) => node.dataset[kind] === key);
  return holder && JSON.parse(holder.textContent);
}
