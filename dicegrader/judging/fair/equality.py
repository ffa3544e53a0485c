"""When a student's value is the reference's."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Callable, Sequence

from dicegrader.judging.fair.slots import Slot
from dicegrader.judging.fair.tokens import Token, TokenKind
from dicegrader.judging.fair.transcript import Piece

_Fit = Callable[[Piece, Piece], bool]

# A double that stands for a whole number may be off in its last bits, and no more.
_WHOLE_NUMBER_TOLERANCE = 1e-12
_NEAR_ZERO = 1e-9
LOOKING_AHEAD = 70
"""Among how many others a value is looked for. Trying every two would make long output take quadratic time."""

Equality = Callable[[Token, Token], bool]


def are_close(wanted: float, found: float, tolerance: float, largest: float = 0) -> bool:
    """`largest` is the most that this answer ever is. Far below that, a result is only a 0 with rounding errors."""
    return abs(wanted - found) <= tolerance * abs(wanted) + _NEAR_ZERO * min(1, largest)


def equality(ours: Slot, theirs: Slot, tolerance: float, *, is_exact_text: bool) -> Equality:
    """For the values of two slots. With `is_exact_text`, a word's case and a picture's spacing are part of it."""
    rounding = 0.5 * 10.0 ** -min(ours.places, theirs.places) if ours.places and theirs.places else 0.0
    # Fewer places are free only if they leave something of the answer.
    rounding *= rounding < ours.largest
    share = tolerance if ours.places else _WHOLE_NUMBER_TOLERANCE
    has_decimals = bool(ours.places or theirs.places)

    def are_equal(wanted: Token, found: Token) -> bool:
        if wanted.magnitude is not None and found.magnitude is not None:
            if wanted.key == found.key:
                return True
            slack = max(rounding, wanted.rounding, found.rounding) + _NEAR_ZERO * min(1, ours.largest)
            # With fewer places, the rest may as well be cut off as rounded.
            slack += rounding * (theirs.places < ours.places and abs(found.magnitude) < abs(wanted.magnitude))
            is_near = abs(wanted.magnitude - found.magnitude) <= slack + share * abs(wanted.magnitude)
            return is_near and (has_decimals or "E" in (wanted.text + found.text).upper())
        if wanted.kind is TokenKind.PICTURE:
            return drawn(wanted, is_exact_text) == drawn(found, is_exact_text)
        return wanted.text == found.text if is_exact_text and wanted.kind is TokenKind.WORD else wanted.key == found.key

    return are_equal


def drawn(token: Token, with_spacing: bool) -> str:
    """A picture's line, whichever one sign it is drawn with."""
    text = str(token.key) if with_spacing else re.sub(r"\s", "", str(token.key))
    return re.sub(r"[#@\u2588\u25a0]", "*", text) if len(set(text) - {" "}) == 1 else text


def align(left: Sequence[Piece], right: Sequence[Piece], fit: _Fit) -> list[tuple[Piece, Piece]]:
    """As many pairs that fit as there are in one order."""
    pairs = []
    for pair in zip(left, right, strict=False):
        if not fit(*pair):
            break
        pairs.append(pair)
    else:
        return pairs
    left, right = left[len(pairs) :], right[len(pairs) :]
    if len(left) * len(right) > LOOKING_AHEAD**2:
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


def _align_greedily(left: Sequence[Piece], right: Sequence[Piece], fit: _Fit) -> list[tuple[Piece, Piece]]:
    """For long lists: each value is looked for in the next place, and a little way on among those of its size."""
    places: dict[object, list[int]] = {}
    for at, piece in enumerate(right):
        places.setdefault(_roughly(piece), []).append(at)
    pairs, start, last = [], 0, -1
    for turn, one in enumerate(left):
        alike = places.get(_roughly(one), [])
        ahead = (start, start + turn - last - 1, *alike[(first := bisect_left(alike, start)) : first + 1])
        reach = min(len(right), start + turn - last + LOOKING_AHEAD)
        if (found := next((at for at in ahead if at < reach and fit(one, right[at])), None)) is not None:
            pairs.append((one, right[found]))
            start, last = found + 1, turn
    return pairs


def _roughly(piece: Piece) -> object:
    return piece.token.key if piece.token.magnitude is None else f"{piece.token.magnitude:.1f}"
