"""Whether a text is laid out and worded as the reference's is."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from decimal import Decimal
from itertools import zip_longest

from dicegrader.judging.difference import (
    describe_extra_line,
    describe_line_difference,
    describe_missing_line,
    on_line,
    split_lines,
)
from dicegrader.judging.fair.equality import are_close
from dicegrader.judging.fair.tokens import TokenKind, Vocabulary
from dicegrader.text.display import quote

_DECIMAL = re.compile(r"([0-9]+\.[0-9]+(?:E-?[0-9]{1,3})?)")
_NUMBER = re.compile(r" *-?(?:[0-9]+(?:\.[0-9]+(?:E-?[0-9]+)?)?|NaN|Infinity) *")


def first_difference(expected: str, actual: str, tolerance: float) -> str:
    """Empty if they differ only in line ends, in blanks at the ends, or in decimals within the tolerance."""
    for number, (wanted, found) in enumerate(zip_longest(split_lines(expected), split_lines(actual)), 1):
        if found is None:
            return describe_missing_line(number, wanted)
        if wanted is None:
            return describe_extra_line(number, found)
        if wanted != found and not _differ_within_tolerance(wanted, found, tolerance):
            return describe_line_difference(number, wanted, found)
    return ""


def outlines(texts: Iterable[str], vocabulary: Vocabulary) -> set[str]:
    """The lines without their values."""
    return {_outline(line, vocabulary) for text in texts for line in split_lines(text)}


def first_foreign_line(actual: str, vocabulary: Vocabulary, known: Collection[str]) -> str:
    """For output whose values are wrong: the first line that the reference never prints, whatever its values."""
    for number, line in enumerate(split_lines(actual)[:500], 1):
        if _outline(line, vocabulary) not in known:
            return f"{on_line(number)}, {quote(line)} is not worded or laid out as any line of the expected output is."
    return ""


def _outline(line: str, vocabulary: Vocabulary) -> str:
    for token in vocabulary.cut(line):
        if token.kind in (TokenKind.WORD, TokenKind.BAR, TokenKind.PICTURE):
            line = re.sub(rf"(?<![^\W\d]){re.escape(token.text)}(?![^\W\d])", "0", line, count=1)
    return re.sub(r"#(?:\W{0,2}#)+", "#", _NUMBER.sub("#", line))


def _differ_within_tolerance(wanted: str, found: str, tolerance: float) -> bool:
    ours, theirs = _DECIMAL.split(wanted), _DECIMAL.split(found)
    # 2.50 for 2.5 is another spelling, and 2.5000001 another result.
    return ours[::2] == theirs[::2] and all(
        one == other or (Decimal(one) != Decimal(other) and are_close(Decimal(one), Decimal(other), tolerance))
        for one, other in zip(ours[1::2], theirs[1::2], strict=True)
    )
