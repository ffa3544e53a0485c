"""Rolling five dice, and what a roll is worth."""

from __future__ import annotations

from collections import Counter
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from javarand import Random

Dice = tuple[int, ...]

DICE_COUNT = 5
FACES = range(1, 7)


class HandKind(Enum):
    """What a roll can be reported as. The values are the lab file's keys."""

    FIVE = "five_of_a_kind"
    FOUR = "four_of_a_kind"
    FULL_HOUSE = "full_house"
    THREE = "three_of_a_kind"
    TWO_PAIR = "two_pair"
    PAIR = "two_of_a_kind"
    NOTHING = "nothing"
    LONG_STRAIGHT = "long_straight"
    SHORT_STRAIGHT = "short_straight"

    @property
    def is_straight(self) -> bool:
        return self in (HandKind.LONG_STRAIGHT, HandKind.SHORT_STRAIGHT)


class Combination(NamedTuple):
    """A kind and its faces: a full house's triple first, the higher of two pairs first, a straight ascending."""

    kind: HandKind
    faces: tuple[int, ...] = ()


HINT_ROWS = (
    "5 of a kind",
    "4 of a kind",
    "Full house",
    "3 of a kind",
    "Two pair",
    "2 of a kind",
    "Long straight",
    "Short straight",
    "Short straight and 2 of a kind",
    "Nothing",
)
"""The rows of the handout's hint table. Every roll belongs to exactly one."""

_KIND_BY_REPEATS = {
    (5,): HandKind.FIVE,
    (4,): HandKind.FOUR,
    (3, 2): HandKind.FULL_HOUSE,
    (3,): HandKind.THREE,
    (2, 2): HandKind.TWO_PAIR,
    (2,): HandKind.PAIR,
    (): HandKind.NOTHING,
}
_ROW_BY_KINDS = dict(
    zip(
        (
            (HandKind.FIVE, None),
            (HandKind.FOUR, None),
            (HandKind.FULL_HOUSE, None),
            (HandKind.THREE, None),
            (HandKind.TWO_PAIR, None),
            (HandKind.PAIR, None),
            (HandKind.NOTHING, HandKind.LONG_STRAIGHT),
            (HandKind.NOTHING, HandKind.SHORT_STRAIGHT),
            (HandKind.PAIR, HandKind.SHORT_STRAIGHT),
            (HandKind.NOTHING, None),
        ),
        HINT_ROWS,
        strict=True,
    )
)


def roll(seed: int) -> Dice:
    """The lab's five dice for a seed: `roll(9142)` is `(4, 5, 6, 2, 2)`."""
    draw = Random(seed).nextInt
    return (draw(6) + 1, draw(6) + 1, draw(6) + 1, draw(6) + 1, draw(6) + 1)


def frequencies(dice: Dice) -> tuple[int, ...]:
    """How often each face from 1 to 6 came up."""
    return tuple(map(dice.count, FACES))


@lru_cache(maxsize=4096)
def best_multiple(dice: Dice) -> Combination:
    """The best multiple among five dice."""
    repeated = sorted(((count, face) for face, count in Counter(dice).items() if count > 1), reverse=True)
    return Combination(_KIND_BY_REPEATS[tuple(count for count, _ in repeated)], tuple(face for _, face in repeated))


@lru_cache(maxsize=16384)
def best_straight(dice: Dice) -> Combination | None:
    """Five faces in a row, or else four, or None."""
    for kind, length in ((HandKind.LONG_STRAIGHT, 5), (HandKind.SHORT_STRAIGHT, 4)):
        for lowest in sorted(set(dice)):
            run = tuple(range(lowest, lowest + length))
            if all(face in dice for face in run):
                return Combination(kind, run)
    return None


def hint_row(dice: Dice) -> str:
    """The row of the hint table that five dice belong to."""
    return _row_of_hand(tuple(sorted(dice)))


@lru_cache(maxsize=1024)
def _row_of_hand(hand: Dice) -> str:
    straight = best_straight(hand)
    return _ROW_BY_KINDS[best_multiple(hand).kind, straight.kind if straight else None]
