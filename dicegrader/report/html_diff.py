"""Expected and actual output side by side, cut down to what shows the difference."""

from __future__ import annotations

import re
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import takewhile, zip_longest
from typing import NamedTuple

from dicegrader.text.display import lines_with_ends

_MAX_ROWS = 40
_CONTEXT_LINES = 8
_MAX_LINE_CHARACTERS = 300
_CONTEXT_CHARACTERS = 60
# Matching is quadratic in the words of a line, and a runaway program prints many long lines.
_MAX_WORD_PAIRS = 2500
_WORD = re.compile(r"[0-9]+\.[0-9]+|\w+| +|\W")


class Side(NamedTuple):
    number: int
    parts: list[str]
    """The line, with its line end. The parts at odd places are what differs."""


class Diff(NamedTuple):
    rows: list[tuple[Side | None, Side | None]]
    """Expected, then actual. None where one has no such line."""
    lines_before: int
    """Equal lines that are left out at the top."""
    lines_after: tuple[int, int]


# Students share their mistakes, and `review` draws the page again after each decision.
@lru_cache(maxsize=1024)
def side_by_side(expected: str, actual: str) -> Diff:
    left, right = lines_with_ends(expected), lines_with_ends(actual)
    same = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(left, right, strict=False)))
    start = max(0, same - _CONTEXT_LINES)
    window = slice(start, start + 2 * _MAX_ROWS)
    pairs: list[tuple[int | None, int | None]] = []
    for _, left_from, left_to, right_from, right_to in SequenceMatcher(None, left[window], right[window]).get_opcodes():
        pairs += zip_longest(range(start + left_from, start + left_to), range(start + right_from, start + right_to))
    rows: list[tuple[Side | None, Side | None]] = []
    for at_left, at_right in pairs[:_MAX_ROWS]:
        left_parts, right_parts = _parts(
            "" if at_left is None else left[at_left], "" if at_right is None else right[at_right]
        )
        rows.append(
            (
                None if at_left is None else Side(at_left + 1, left_parts),
                None if at_right is None else Side(at_right + 1, right_parts),
            )
        )
    left_shown, right_shown = (sum(row[side] is not None for row in rows) for side in (0, 1))
    return Diff(rows, start, (len(left) - start - left_shown, len(right) - start - right_shown))


def _parts(left: str, right: str) -> tuple[list[str], list[str]]:
    if left == right:
        return [_clipped(left, 0)], [_clipped(right, 0)]
    if max(len(left), len(right)) > _MAX_LINE_CHARACTERS:
        start = max(0, _common_start(left, right) - _CONTEXT_CHARACTERS)
        left, right = _clipped(left, start), _clipped(right, start)
    left_words, right_words = _WORD.findall(left), _WORD.findall(right)
    if len(left_words) * len(right_words) > _MAX_WORD_PAIRS:
        same = _common_start(left, right)
        return [left[:same], left[same:]], [right[:same], right[same:]]
    left_parts, right_parts = [], []
    left_at = right_at = 0
    for block in SequenceMatcher(None, left_words, right_words, autojunk=False).get_matching_blocks():
        common = "".join(left_words[block.a : block.a + block.size])
        left_parts += ["".join(left_words[left_at : block.a]), common]
        right_parts += ["".join(right_words[right_at : block.b]), common]
        left_at, right_at = block.a + block.size, block.b + block.size
    return ["", *left_parts], ["", *right_parts]


def _common_start(left: str, right: str) -> int:
    pairs = enumerate(zip(left, right, strict=False))
    return next((at for at, (one, other) in pairs if one != other), min(len(left), len(right)))


def _clipped(line: str, start: int) -> str:
    end = start + _MAX_LINE_CHARACTERS
    return ("\u2026" if start else "") + line[start:end] + ("\u2026" if len(line) > end else "")
