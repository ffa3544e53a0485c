"""The names that people give the rows."""

from __future__ import annotations

import re

from dicegrader.parts.dice.hands import HINT_ROWS

_GAP = r"[\s_-]*"


def _of_a_kind(digit: int, word: str) -> str:
    return rf"(?:{digit}|{word}){_GAP}(?:of{_GAP}(?:a{_GAP})?kinds?|alike)"


_PAIR = rf"(?:{_of_a_kind(2, 'two')}|(?:(?:a|one|1){_GAP})?pairs?)"
_SHORT = rf"(?:short|small){_GAP}straights?"
_AND = r"[\s_]*(?:and|with|plus|w/|[&+/,])[\s_]*"
_PATTERN_BY_ROW = dict(
    zip(
        HINT_ROWS,
        (
            rf"{_of_a_kind(5, 'five')}|yahtzees?",
            _of_a_kind(4, "four"),
            rf"full{_GAP}houses?",
            _of_a_kind(3, "three"),
            rf"(?:2|two){_GAP}pairs?",
            rf"{_PAIR}(?!s?{_AND}{_SHORT})",
            rf"(?:long|large){_GAP}straights?",
            rf"{_SHORT}(?:[\s,]+(?:with\s+no|no|without)\s+{_PAIR})?(?!s?{_AND}{_PAIR})",
            rf"{_SHORT}{_AND}{_PAIR}|{_PAIR}{_AND}{_SHORT}",
            "nothing",
        ),
        strict=True,
    )
)

LABEL = re.compile(
    r"(?<![^\W_])(?:" + "|".join(f"({pattern})" for pattern in _PATTERN_BY_ROW.values()) + r")(?![^\W\d_])", re.I
)
"""Any row's name, as whole words. `row_named` tells which."""


def row_named(label: re.Match[str]) -> str:
    """The handout's name for a match of `LABEL`."""
    assert label.lastindex is not None
    return HINT_ROWS[label.lastindex - 1]
