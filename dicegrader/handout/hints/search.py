"""The smallest positive seeds for each row, for a roll, or for a hand."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import count, permutations

import numpy as np
from numpy.typing import NDArray

from dicegrader.handout.hints.formats import HintRow
from dicegrader.handout.hints.odds import ALL_ROLLS, rolls_in, row_of_each_roll
from dicegrader.model.errors import InputError
from dicegrader.parts.dice.hands import DICE_COUNT, FACES, HINT_ROWS, Dice
from javarand import find_seeds, first_draws

_HANDOUT_ROW_LENGTHS = (4, 13, 13, 6, 9, 7, 4, 4, 7, 6)
_BLOCK_SEEDS = 1 << 17
_ROLLS_SHAPE = (len(FACES),) * DICE_COUNT


def hint_table(seeds_per_row: int | None = None) -> list[HintRow]:
    """Each row's first seeds, by default as many as the handout lists."""
    lengths = _HANDOUT_ROW_LENGTHS if seeds_per_row is None else (seeds_per_row,) * len(HINT_ROWS)
    table: dict[str, list[int]] = {row: [] for row in HINT_ROWS}
    row_numbers = np.array([HINT_ROWS.index(row) for row in row_of_each_roll()], np.int8)
    blocks = _numbered_rolls()
    while sum(map(len, table.values())) < sum(lengths):
        first_seed, rolls = next(blocks)
        rows = row_numbers[rolls]
        for number, (seeds, length) in enumerate(zip(table.values(), lengths, strict=True)):
            if len(seeds) < length:
                seeds += (np.flatnonzero(rows == number)[: length - len(seeds)] + first_seed).tolist()
    return [HintRow(row, seeds, rolls_in(row), ALL_ROLLS) for row, seeds in table.items()]


def seeds_for_roll(dice: Dice) -> Iterator[int]:
    """The positive seeds that roll these dice in this order, smallest first."""
    return find_seeds(len(FACES), [die - 1 for die in dice], start=1)


def seeds_for_hand(dice: Dice) -> Iterator[int]:
    """The positive seeds that roll these dice in any order, smallest first."""
    wanted = np.zeros(_ROLLS_SHAPE, bool)
    for order in permutations(die - 1 for die in dice):
        wanted[order] = True
    for first_seed, rolls in _numbered_rolls():
        yield from (np.flatnonzero(wanted.ravel()[rolls]) + first_seed).tolist()


def read_dice(arguments: Sequence[str]) -> Dice:
    """Five dice typed as `4 5 6 2 2`, `4,5,6,2,2` or `45622`."""
    words = re.findall(r"[^\s,;()\[\]{}]+", " ".join(arguments))
    if len(words) == 1 and words[0].isdigit():
        words = list(words[0])
    for place, word in enumerate(words, 1):
        if word not in map(str, FACES):
            raise InputError(f"Die {place} is {word!r}, but a die is a number from 1 to 6.")
    if len(words) != DICE_COUNT:
        raise InputError(f"A roll has {DICE_COUNT} dice, such as 4 5 6 2 2, not {len(words)}.")
    return tuple(map(int, words))


def _numbered_rolls() -> Iterator[tuple[int, NDArray[np.int32]]]:
    """Block after block from seed 1: its first seed, and each roll's place in counting order."""
    for first_seed in count(1, _BLOCK_SEEDS):
        draws = first_draws(range(first_seed, first_seed + _BLOCK_SEEDS), "nextInt", len(FACES), count=DICE_COUNT)
        rolls = np.zeros(_BLOCK_SEEDS, np.int32)
        for die in draws.T:
            rolls = rolls * len(FACES) + die
        yield first_seed, rolls
