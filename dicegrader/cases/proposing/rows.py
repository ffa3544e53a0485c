"""A template for lines like those of a sample data file."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal

from dicegrader.cases.proposing.names import Names
from dicegrader.cases.templates import NUMBER

_SEPARATORS = (", ", ",", ";", "\t", "|", ":", " ")
_MOST_ROWS, _MOST_CHOICES, _LONGEST_ROW = 200, 12, 120


def rows_template(lines: Sequence[str], names: Names) -> str | None:
    """Each column gets the range, or the words, that it has in the sample."""
    separator, columns = _columns(lines)
    return separator.join(_column(each, names) for each in columns) or None


def text_columns(lines: Sequence[str]) -> list[list[str]]:
    """What a person might look up in the file. The first line may be a heading."""
    own = (each for each in _columns(lines[1:])[1] if not any(map(NUMBER.fullmatch, each)))
    return [list(dict.fromkeys(each))[:_MOST_CHOICES] for each in own][:4]


def _columns(lines: Sequence[str]) -> tuple[str, list[Sequence[str]]]:
    rows = [each for each in lines[:_MOST_ROWS] if each.strip() and each[0] != "#" and len(each) <= _LONGEST_ROW]
    if len(rows) < 2:
        return "", []
    for separator in _SEPARATORS:
        size, count = Counter(each.count(separator) for each in rows).most_common(1)[0]
        if size and 2 * count > len(rows) and (separator != " " or count == len(rows)):
            return separator, list(
                zip(*(each.split(separator) for each in rows if each.count(separator) == size), strict=True)
            )
    return "", [rows]


def _column(values: Sequence[str], names: Names) -> str:
    if all(NUMBER.fullmatch(each) and not re.match("0[0-9]", each) and len(each) < 16 for each in values):
        places = max(len(each.partition(".")[2]) for each in values)
        return f"${{{min(map(Decimal, values)):.{places}f}..{max(map(Decimal, values)):.{places}f}}}"
    return names.one_of("column", list(dict.fromkeys(values))[:_MOST_CHOICES])
