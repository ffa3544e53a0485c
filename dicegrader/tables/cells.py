"""CSV files as people save them, with the place of every cell so that one can change and no other byte. Internal."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from dicegrader.files.reading import Decoded, decode, read_user_file
from dicegrader.model.errors import InputError
from dicegrader.text.display import printable

_DELIMITERS = ",;\t|"
_ROWS_BEFORE_HEADER = 30
_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_LINE_END = re.compile(r"\r\n?|\n")
_NUMBER = re.compile(
    r"\+?(?P<whole>[0-9]{0,9}|[0-9]{1,3}(?P<gap>[,. '\u2019])[0-9]{3})(?:(?P<mark>[.,])(?P<part>[0-9]*))?"
)


class Cell(NamedTuple):
    text: str
    """Without quotes and surrounding spaces."""
    start: int
    end: int
    quoted: bool


class Row(NamedTuple):
    line: int
    cells: tuple[Cell, ...]

    def text(self, column: int | None) -> str:
        return self.cells[column].text if column is not None and column < len(self.cells) else ""

    @property
    def is_blank(self) -> bool:
        return not any(cell.text for cell in self.cells)

    @property
    def titles(self) -> list[str]:
        return [plain_title(cell.text) for cell in self.cells]


HeaderTest = Callable[[Sequence[Row]], bool]
"""Is given a row and, if there is one, the next."""


@dataclass(frozen=True)
class Table:
    where: str
    """How an error speaks of the file."""
    file: Decoded
    delimiter: str
    header: Row
    rows: tuple[Row, ...]
    """Those below the header that are not blank."""

    def columns(self, *titles: str) -> list[int]:
        wanted = set(map(plain_title, titles))
        return [index for index, title in enumerate(self.header.titles) if title in wanted]

    def column(self, *titles: str) -> int | None:
        """The column with the first of `titles` that the header has."""
        for title in titles:
            found = self.columns(title)
            if len(found) > 1:
                raise self.error(self.header, f'{len(found)} columns are titled "{title}". Keep one.')
            if found:
                return found[0]
        return None

    def error(self, row: Row, problem: str) -> InputError:
        return InputError(printable(f"{self.where}, line {row.line}: {problem}"))

    def number(self, row: Row, text: str, what: str) -> Decimal:
        try:
            return read_number(text, what)
        except InputError as error:
            raise self.error(row, str(error)) from error

    def with_cells(self, column: int, values: Mapping[Row, str], kept: Collection[int] | None = None) -> bytes:
        """The file with `values`, which hold no quotes, in `column`, and with only the `kept` columns if given."""
        text, pieces, position = self.file.text, [], 0
        for row, _ in _rows(text, self.delimiter):
            if row.line >= self.header.line:
                cells = [text[cell.start : cell.end] for cell in row.cells]
                if row in values:
                    cells += [""] * (column + 1 - len(cells))
                    quoted = row.cells[min(column, len(row.cells) - 1)].quoted or self.delimiter in values[row]
                    cells[column] = f'"{values[row]}"' if quoted else values[row]
                written = (cell for index, cell in enumerate(cells) if kept is None or index in kept)
                pieces += [text[position : row.cells[0].start], self.delimiter.join(written)]
                position = row.cells[-1].end
        return self.file.mark + "".join([*pieces, text[position:]]).encode(self.file.codec)


def read_number(text: str, what: str) -> Decimal:
    """`text` as a number with either decimal mark, or an error that calls it `what`."""
    plain = unicodedata.normalize("NFKC", text).strip()
    if re.fullmatch(r"[0-9]([.,][0-9]+)?[Ee][+-]?0?[0-8]", plain):
        return Decimal(plain.replace(",", "."))
    match = _NUMBER.fullmatch(plain)
    if not match or not (match["whole"] or match["part"]) or (match["gap"] and match["gap"] == match["mark"]):
        raise InputError(f'{what} is "{text}". It must be a plain number of points, 0 or more.')
    if re.fullmatch(r"[1-9][.,][0-9]{3}", match[0]):
        small, large = Decimal(match[0].replace(",", ".")), re.sub("[.,]", "", match[0])
        raise InputError(f'{what} "{text}" can be read in two ways. Write {small}0 or {large}.')
    return Decimal(f"0{re.sub('[^0-9]', '', match['whole'])}.{match['part'] or 0}")


def plain_title(title: str) -> str:
    """A column's title without case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", title).casefold())


def read_table(path: Path, what: str, *header_tests: HeaderTest) -> Table | None:
    return table_in(read_user_file(path, what), f"{what[0].upper()}{what[1:]} {path}", *header_tests)


def table_in(data: bytes, where: str, *header_tests: HeaderTest) -> Table | None:
    """The table whose header passes the earliest test."""
    if data.startswith(_WORKBOOK_MARKS):
        raise InputError(f"{where} is a workbook or a zip, not text. Save it as CSV.")
    file = decode(data)
    if file.mark and not file.codec.startswith("utf"):
        raise InputError(f"{where} is cut short or damaged: it is not the Unicode that it claims to be. Save it again.")
    for is_header in header_tests:
        if found := find_header(file.text, is_header):
            header, delimiter = found
            return Table(where, file, delimiter, header, _rows_below(header, file.text, delimiter, where))
    return None


def find_header(text: str, is_header: HeaderTest) -> tuple[Row, str] | None:
    """The first row that passes the test, and the delimiter that gives it the most cells."""
    found = []
    for delimiter in _DELIMITERS:
        rows = (row for row, _ in _rows(text, delimiter) if not row.is_blank)
        top = list(islice(rows, _ROWS_BEFORE_HEADER))
        found += [(row, delimiter) for index, row in enumerate(top) if is_header(top[index : index + 2])][:1]
    return min(found, key=lambda each: (each[0].line, -len(each[0].cells)), default=None)


def cells_in(line: str, delimiter: str) -> list[str]:
    return [cell.text for row, _ in _rows(line, delimiter) for cell in row.cells]


def _rows_below(header: Row, text: str, delimiter: str, where: str) -> tuple[Row, ...]:
    rows = []
    for row, well_quoted in _rows(text, delimiter):
        # A stray quote swallows the rows after it, or moves cells to other columns.
        if row.line >= header.line and not well_quoted:
            raise InputError(f'{where}, line {row.line}: a quotation mark is not closed. Inside quotes, write " as "".')
        if row.line > header.line and not row.is_blank and row.titles != header.titles:
            rows.append(row)
    return tuple(rows)


def _rows(text: str, delimiter: str) -> Iterator[tuple[Row, bool]]:
    """Each row, and whether its quotes are sound. The csv module cannot say where in the text a cell is."""
    ends = re.escape(delimiter) + r"\r\n"
    space = r"[ \xa0]*" if delimiter == "\t" else r"[ \xa0\t]*"
    cell_pattern = re.compile(rf'{space}"([^"]*(?:""[^"]*)*)"{space}(?![^{ends}])|[^{ends}]*')
    text = text.rstrip("\x1a")
    position, line = 0, 1
    while position < len(text):
        start, cells, well_quoted = position, [], True
        while match := cell_pattern.match(text, position):
            quoted = match[1] is not None
            content = _trimmed(match[1].replace('""', '"') if quoted else match[0])
            well_quoted &= quoted or not content.startswith('"') or content.count('"') % 2 == 0
            cells.append(Cell(content, match.start(), match.end(), quoted))
            position = match.end() + (2 if text.startswith("\r\n", match.end()) else 1)
            if not text.startswith(delimiter, match.end()):
                break
        yield Row(line, tuple(cells)), well_quoted
        line += len(_LINE_END.findall(text, start, position))


def _trimmed(text: str) -> str:
    return text.strip().strip("\ufeff\u200b\u200e\u200f").strip()
