"""The dice lab's cases: every ordered roll by its smallest positive seed, and the edge seeds."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from itertools import count, islice
from typing import NamedTuple

from dicegrader.labs.hands import DICE_COUNT, FACES, HINT_ROWS, Dice, best_straight, hint_row, roll
from dicegrader.labs.lab import interleave
from dicegrader.records import Case
from javarand._core.lcg import INCREMENT, MULTIPLIER, STATE_MASK
from javarand._core.primitives import signed

EDGE_GROUP = "Edge seeds"
GROUPS = (*HINT_ROWS, EDGE_GROUP)
INT_LIMIT = 2**31

REDRAW_SEEDS = (397818113, 310374318, 1066669882, 1824954942, 501697334)
"""For each die, the smallest seed at which nextInt(6) rejects a draw. A test derives them from the generator."""
_PAST_INT = 3_000_000_000
_ALL_ROLLS = len(FACES) ** DICE_COUNT


class DiceCases(NamedTuple):
    quick: tuple[Case, ...]
    full: tuple[Case, ...]
    dice: Mapping[Case, Dice]
    rows: Mapping[Case, str]
    """The hint table's row for each case, which for an edge seed is not its group."""


def as_java_int(seed: int) -> int:
    """What `(int) seed` gives in Java."""
    return signed(seed, 32)


def edge_seeds() -> list[int]:
    """Seeds that break a program which is right for every small one."""
    straights = (seed for seed in count(_PAST_INT) if best_straight(roll(seed)))
    # Common hands, so that a bug on a rare one is not charged in this group as well as in its own.
    others = (seed for seed in count(_PAST_INT) if hint_row(roll(seed)) in ("2 of a kind", "Two pair"))
    past_int = {INT_LIMIT, 3_000_000_017, *islice(straights, 3), *islice(others, 3)}
    return sorted({*REDRAW_SEEDS, *past_int, 2**48 + 1, 2**63 - 1})


def smallest_seeds() -> dict[Dice, int]:
    """Each ordered roll's smallest positive seed, in order of seed."""
    found: dict[Dice, int] = {}
    seed = 0
    # Every run starts with this loop, so the steps are written out. No seed this small redraws (see REDRAW_SEEDS).
    while len(found) < _ALL_ROLLS:
        seed += 1
        a = ((seed ^ MULTIPLIER) * MULTIPLIER + INCREMENT) & STATE_MASK
        b = (a * MULTIPLIER + INCREMENT) & STATE_MASK
        c = (b * MULTIPLIER + INCREMENT) & STATE_MASK
        d = (c * MULTIPLIER + INCREMENT) & STATE_MASK
        e = (d * MULTIPLIER + INCREMENT) & STATE_MASK
        dice = ((a >> 17) % 6 + 1, (b >> 17) % 6 + 1, (c >> 17) % 6 + 1, (d >> 17) % 6 + 1, (e >> 17) % 6 + 1)
        if dice not in found:
            found[dice] = seed
    return found


@cache
def dice_cases() -> DiceCases:
    dice = {Case(str(seed), hint_row(rolled), seed): rolled for rolled, seed in smallest_seeds().items()}
    first_of_hand: dict[Dice, Case] = {}
    for case, rolled in dice.items():
        first_of_hand.setdefault(tuple(sorted(rolled)), case)
    edges = {Case(str(seed), EDGE_GROUP, seed): roll(seed) for seed in edge_seeds()}
    quick = interleave([*first_of_hand.values(), *edges])
    in_quick = set(quick)
    rest = interleave([case for case in dice if case not in in_quick])
    rows = {case: case.group for case in dice} | {case: hint_row(rolled) for case, rolled in edges.items()}
    return DiceCases(tuple(quick), (*quick, *rest), dice | edges, rows)
