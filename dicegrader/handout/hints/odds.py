"""The exact odds of each row, by enumeration."""

from __future__ import annotations

from collections import Counter
from functools import cache
from itertools import product

from dicegrader.parts.dice.hands import DICE_COUNT, FACES, hint_row

ALL_ROLLS: int = len(FACES) ** DICE_COUNT


@cache
def row_of_each_roll() -> tuple[str, ...]:
    """The row of every roll, from 1 1 1 1 1 to 6 6 6 6 6 in counting order."""
    return tuple(map(hint_row, product(FACES, repeat=DICE_COUNT)))


@cache
def rolls_in(row: str) -> int:
    """How many of the 7,776 rolls belong to a row."""
    return Counter(row_of_each_roll())[row]
