"""When a student's value is the reference's."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import TypeVar

from dicegrader.judging.fair.slots import Slot
from dicegrader.judging.fair.tokens import Token, TokenKind

_Left = TypeVar("_Left")
_Right = TypeVar("_Right")

# A double that stands for a whole number may be off in its last bits, and no more.
_WHOLE_NUMBER_TOLERANCE = 1e-12
_NEAR_ZERO = 1e-9
_MAX_ALIGNED_PAIRS = 20_000

Equality = Callable[[Token, Token], bool]


def are_close(wanted: Decimal, found: Decimal, tolerance: float) -> bool:
    return abs(float(wanted) - float(found)) <= tolerance * abs(float(wanted)) + _NEAR_ZERO


def equality(ours: Slot, theirs: Slot, tolerance: float, *, is_exact_text: bool) -> Equality:
    """For the values of two slots. With `is_exact_text`, a word's case and a picture's spacing are part of it."""
    rounding = 0.5 * 10.0 ** -min(ours.places, theirs.places) if ours.places and theirs.places else 0.0
    share = tolerance if ours.places else _WHOLE_NUMBER_TOLERANCE
    has_decimals = bool(ours.places or theirs.places)

    def are_equal(wanted: Token, found: Token) -> bool:
        if wanted.magnitude is not None and found.magnitude is not None:
            if wanted.key == found.key:
                return True
            is_near = abs(wanted.magnitude - found.magnitude) <= rounding + share * abs(wanted.magnitude) + _NEAR_ZERO
            return is_near and (has_decimals or "E" in wanted.text + found.text)
        if wanted.kind is TokenKind.PICTURE:
            return drawn(wanted, is_exact_text) == drawn(found, is_exact_text)
        return wanted.text == found.text if is_exact_text and wanted.kind is TokenKind.WORD else wanted.key == found.key

    return are_equal


def drawn(token: Token, with_spacing: bool) -> str:
    """A picture's line, whichever one sign it is drawn with."""
    text = str(token.key) if with_spacing else re.sub(r"\s", "", str(token.key))
    return re.sub(r"[#@\u2588\u25a0]", "*", text) if len(set(text) - {" "}) == 1 else text


def align(
    left: Sequence[_Left], right: Sequence[_Right], fit: Callable[[_Left, _Right], bool]
) -> list[tuple[_Left, _Right]]:
    """As many pairs that fit as there are in one order."""
    pairs = []
    for pair in zip(left, right, strict=False):
        if not fit(*pair):
            break
        pairs.append(pair)
    else:
        return pairs
    left, right = left[len(pairs) :], right[len(pairs) :]
    if len(left) * len(right) > _MAX_ALIGNED_PAIRS:
        return pairs + _align_greedily(left, right, fit)
    longest = [[0] * (len(right) + 1) for _ in range(len(left) + 1)]
    for i in reversed(range(len(left))):
        row, below = longest[i], longest[i + 1]
        for j in reversed(range(len(right))):
            row[j] = below[j + 1] + 1 if fit(left[i], right[j]) else max(below[j], row[j + 1])
    i = j = 0
    while longest[i][j]:
        if fit(left[i], right[j]):
            pairs.append((left[i], right[j]))
            i, j = i + 1, j + 1
        elif longest[i + 1][j] >= longest[i][j + 1]:
            i += 1
        else:
            j += 1
    return pairs


def _align_greedily(
    left: Sequence[_Left], right: Sequence[_Right], fit: Callable[[_Left, _Right], bool]
) -> list[tuple[_Left, _Right]]:
    """For long lists: each value is looked for only a little way ahead."""
    pairs, start = [], 0
    for one in left:
        found = next((at for at in range(start, min(start + 50, len(right))) if fit(one, right[at])), None)
        if found is not None:
            pairs.append((one, right[found]))
            start = found + 1
    return pairs
