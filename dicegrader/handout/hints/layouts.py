"""From a file in any layout (JSON, HTML, columns, plain text) to lines of the form `label: seeds (remarks)`."""

from __future__ import annotations

import json
import re
import unicodedata
from collections.abc import Iterator, Sequence
from html.parser import HTMLParser
from itertools import zip_longest
from typing import NamedTuple

from dicegrader.files.reading import decode
from dicegrader.handout.hints.labels import LABEL
from dicegrader.model.errors import InputError
from dicegrader.tables.cells import Row, cells_in, find_header

_OTHER_FORMATS = {
    b"PK\x03\x04": "an Office or zip",
    b"\xd0\xcf\x11\xe0": "an Office",
    b"%PDF": "a PDF",
    b"{\\rtf": "an RTF",
}
# Footnote marks, which normalising would turn into digits of a seed, and characters that take no room.
_UNSEEN = re.compile("[\u00b9\u00b2\u00b3\u2070-\u2079\u00ad\u200b-\u200f\u2060\ufeff\x1a]")
_DASHES = re.compile("[\u2010-\u2015\u2212]")
# Their length says nothing, and patterns that backtrack over a long one take minutes.
_RULE_OR_PADDING = re.compile(r"([ ._-])\1{3,}")
_COLOUR_CODE = re.compile(r"(?:\x1b|\\u001b)\[[\d;]*m")
_AROUND_JSON = re.compile(r"^[ \t]*(?:```|//|#).*", re.M)
_TRAILING_COMMA = re.compile(r",(?=\s*[]}])")
_LOOKS_LIKE_JSON = re.compile(r'\s*(?:\[\s*)?(?:\{\s*"|\[\s*\[\s*")')
_LOOKS_LIKE_HTML = re.compile(r"<(?:html|body|table|tr|p|div|pre|li|br)\b[^<>]*>", re.I)
_SEED_HEADING = re.compile(r"seed", re.I)
_LABEL_HEADING = re.compile(r"\W*(?:hand|kind|row|label|name|category|type|result|outcome|combination)s?\b\D*", re.I)
_ROLL_COUNT_KEYS = ("rolls", "out_of")
_MAX_CELL_LINES = 200


class Line(NamedTuple):
    number: int | None
    """In the file. JSON has none."""
    text: str


def table_lines(data: bytes) -> list[Line]:
    """The file's lines, with every column or key that holds no seeds put in brackets as a remark."""
    for start, kind in _OTHER_FORMATS.items():
        if data.startswith(start):
            raise InputError(f"This is {kind} file. Save the table as text, CSV or HTML, or paste it into a text file.")
    text = _COLOUR_CODE.sub("", re.sub(r"\r\n?", "\n", decode(data).text))
    if _LOOKS_LIKE_JSON.match(bare := _AROUND_JSON.sub("", text)):
        remarks = map(_remark, _AROUND_JSON.findall(text))
        return [Line(None, _normalised(line)) for line in (*_json_lines(bare), *remarks)]
    lines = (
        _html_lines(text) if _LOOKS_LIKE_HTML.search(text) else list(map(Line._make, enumerate(text.split("\n"), 1)))
    )
    return _without_columns([Line(number, _normalised(line)) for number, line in lines])


def _normalised(text: str) -> str:
    text = _DASHES.sub("-", unicodedata.normalize("NFKC", _UNSEEN.sub("", text)))
    return _RULE_OR_PADDING.sub(r"\1\1\1", text)


def _remark(text: str) -> str:
    """The star keeps a remark that has only numbers in it from being read as a list of seeds in brackets."""
    return "(" + re.sub(r"[][(){}\n]", " ", text) + " *)"


def _json_lines(text: str) -> list[str]:
    text = _TRAILING_COMMA.sub("", text)
    try:
        # Objects become tuples of pairs, because a dict would lose the first of two rows with one name.
        return list(_json_value_lines(json.loads(text, object_pairs_hook=tuple, parse_int=str, parse_float=str)))
    except json.JSONDecodeError as error:
        raise InputError(f"Line {error.lineno}: this is not valid JSON: {error.msg}.") from error
    except RecursionError as error:
        raise InputError("This JSON is nested too deeply to be a hint table.") from error


def _json_value_lines(value: object) -> Iterator[str]:
    if isinstance(value, tuple):
        seeds = [item for key, item in value if _SEED_HEADING.search(key)]
        labels = [item for key, item in value if _LABEL_HEADING.fullmatch(key) and isinstance(item, str)]
        if seeds and labels:
            known = [*seeds, labels[0], *(item for key, item in value if key in _ROLL_COUNT_KEYS)]
            others = [key for key, _ in value if re.search(r"\d", key)]
            others += _json_value_lines([item for _, item in value if item not in known])
            yield f"{labels[0]}: {'; '.join(_json_value_lines(seeds))} {_remark(' '.join(others))}"
            return
        for key, item in value:
            lines = _json_value_lines(item)
            has_objects = isinstance(item, tuple) or (isinstance(item, list) and tuple in map(type, item))
            yield from [key, *lines] if has_objects else [f"{key}: {'; '.join(lines)}"]
    elif isinstance(value, list):
        for item in value:
            yield from _json_value_lines(item)
    elif value is not None:
        yield str(value)


class _PageText(HTMLParser):
    """A page's text, a table row to a line with tabs between its cells."""

    _BLOCKS = frozenset({"p", "div", "pre", "li", "br", "dt", "dd", "caption", "h1", "h2", "h3", "h4", "h5", "h6"})

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[tuple[int, list[str]]] = [(1, [])]
        self._cells_in_row = 0
        self._hidden = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._hidden = tag in ("style", "script", "title")
        if tag in ("td", "th"):
            self.lines[-1][1].append("\t" if self._cells_in_row else "")
            self._cells_in_row += 1
        else:
            self._boundary(tag, " (")

    def handle_endtag(self, tag: str) -> None:
        self._hidden = False
        self._boundary(tag, " *)")

    def handle_data(self, data: str) -> None:
        if self._hidden:
            return
        first, *rest = [re.sub(r"\s+", " ", data)] if self._cells_in_row else data.split("\n")
        self.lines[-1][1].append(first)
        self.lines += [(self.getpos()[0] + offset, [line]) for offset, line in enumerate(rest, 1)]

    def _boundary(self, tag: str, footnote_bracket: str) -> None:
        if tag in ("tr", "table") or (tag in self._BLOCKS and not self._cells_in_row):
            self._cells_in_row = 0
            self.lines.append((self.getpos()[0], []))
        elif tag in self._BLOCKS:
            self.lines[-1][1].append(" ")
        elif tag == "sup":
            self.lines[-1][1].append(footnote_bracket)


def _html_lines(text: str) -> list[Line]:
    page = _PageText()
    try:
        page.feed(text)
        page.close()
    except (AssertionError, ValueError) as error:  # How html.parser refuses a broken declaration or reference.
        raise InputError(f"Line {page.getpos()[0]}: this is not valid HTML.") from error
    return [Line(number, "".join(parts)) for number, parts in page.lines]


def _with_whole_cells(lines: list[Line]) -> Iterator[Line]:
    """Join the lines of each quoted cell that a spreadsheet saved with line breaks in it."""
    start = 0
    while start < len(lines):
        end = start
        if lines[start].text.count('"') % 2 and re.search(r'[,;\t]"[^"]*$', lines[start].text):
            for at, line in enumerate(lines[start + 1 : start + _MAX_CELL_LINES], start + 1):
                cell_text, quote, _ = line.text.partition('"')
                if quote or LABEL.search(cell_text):
                    end = start if LABEL.search(cell_text) else at
                    break
        yield Line(lines[start].number, " ".join(line.text for line in lines[start : end + 1]))
        start = end + 1


def _without_columns(lines: list[Line]) -> list[Line]:
    """Rewrite the lines under a row of headings. Without one, a line needs no help to be read."""
    result: list[Line] = []
    headings: list[str] = []
    delimiter = ""
    for line in _with_whole_cells(lines):
        if found := find_header(line.text, _are_headings):
            headings, delimiter = [cell.text for cell in found[0].cells], found[1]
            result.append(Line(line.number, "headings"))
        elif headings:
            result += [Line(line.number, text) for text in _by_headings(line.text, delimiter, headings)]
        else:
            result.append(line)
    return result


def _are_headings(rows: Sequence[Row]) -> bool:
    named = [cell.text.strip("*_") for cell in rows[0].cells if cell.text]
    numbered = any(re.search(r"\d", re.sub(r"(?i)seed\W?\d\d?\b|7,?776", "", cell)) for cell in named)
    name_columns = any(map(_LABEL_HEADING.fullmatch, named)) and any(map(_SEED_HEADING.search, named)) and not numbered
    return len(named) > 1 and (all(map(LABEL.fullmatch, named)) or name_columns)


def _by_headings(text: str, delimiter: str, headings: list[str]) -> list[str]:
    cells = cells_in(text, delimiter)
    if any(map(LABEL.search, headings)):
        if LABEL.search(text) or not any(map(str.isdigit, cells)):
            return ["headings", text]
        return [f"{row or 'unnamed column'}: {cell}" for row, cell in zip_longest(headings, cells) if cell]
    label_at = next(at for at, heading in enumerate(headings) if _LABEL_HEADING.fullmatch(heading.strip("*_")))
    if label_at >= len(cells) or not LABEL.search(cells[label_at]):
        return [text]
    # Unquoted commas or a wrapped row move the cells, and then the headings say nothing past the first seed.
    moved = len(cells) != len(headings)
    seeds: list[str] = []
    remarks: list[str] = []
    for at, (heading, cell) in enumerate(zip_longest(headings[: len(cells)], cells, fillvalue="")):
        if at != label_at:
            is_seed = _SEED_HEADING.search(heading) or (not heading and at > label_at) or (moved and seeds)
            (seeds if is_seed else remarks).append(cell)
    return [f"{cells[label_at]}: {'; '.join(seeds)} {_remark(' '.join(remarks))}"]
