"""The dice lab's cases: every ordered roll by its smallest positive seed, and the edge seeds."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from itertools import count, islice
from threading import Lock
from typing import NamedTuple

from dicegrader.judging.suite import interleave
from dicegrader.model.runs import Case, typed_case
from dicegrader.parts.dice.hands import DICE_COUNT, FACES, HINT_ROWS, Dice, best_straight, hint_row, roll

EDGE_GROUP = "Edge seeds"
GROUPS = (*HINT_ROWS, EDGE_GROUP)
INT_LIMIT = 2**31

REDRAW_SEEDS = (397818113, 310374318, 1066669882, 1824954942, 501697334)
"""For each die, the smallest seed at which nextInt(6) rejects a draw. A test derives them from the generator."""
_MAKING = Lock()
_PAST_INT = 3_000_000_000
_SEEDS_WITH_EVERY_ROLL = range(1, 60_000)


class DiceCases(NamedTuple):
    quick: tuple[Case, ...]
    full: tuple[Case, ...]
    dice: Mapping[Case, Dice]
    with_straight: frozenset[Case]


def seed_of(case: Case) -> int:
    return int(case.input)


def as_java_int(seed: int) -> int:
    """What `(int) seed` gives in Java."""
    return (seed + INT_LIMIT) % (2 * INT_LIMIT) - INT_LIMIT


def edge_seeds() -> list[int]:
    """Seeds that break a program which is right for every small one."""
    straights = (seed for seed in count(_PAST_INT) if best_straight(roll(seed)))
    # Common hands, so that a bug on a rare one is not charged in this group as well as in its own.
    others = (seed for seed in count(_PAST_INT) if hint_row(roll(seed)) in ("2 of a kind", "Two pair"))
    past_int = {INT_LIMIT, 3_000_000_017, *islice(straights, 3), *islice(others, 3)}
    return sorted({*REDRAW_SEEDS, *past_int, 2**48 + 1, 2**63 - 1})


def smallest_seeds() -> dict[Dice, int]:
    """Each ordered roll's smallest positive seed, in order of seed."""
    # Loaded here, while the JVMs are starting.
    import numpy as np

    from javarand import first_draws

    rolls = first_draws(_SEEDS_WITH_EVERY_ROLL, "nextInt", len(FACES), count=DICE_COUNT) + 1
    firsts = np.sort(np.unique(rolls @ 10 ** np.arange(DICE_COUNT), return_index=True)[1])
    return dict(zip(map(tuple, rolls[firsts].tolist()), (firsts + _SEEDS_WITH_EVERY_ROLL.start).tolist(), strict=True))


def dice_cases() -> DiceCases:
    # Cases are compared by identity, so two threads must not each make their own.
    with _MAKING:
        return _make_cases()


@cache
def _make_cases() -> DiceCases:
    dice = {typed_case(str(seed), hint_row(rolled), seed): rolled for rolled, seed in smallest_seeds().items()}
    first_of_hand: dict[Dice, Case] = {}
    for case, rolled in dice.items():
        first_of_hand.setdefault(tuple(sorted(rolled)), case)
    edges = {typed_case(str(seed), EDGE_GROUP, seed): roll(seed) for seed in edge_seeds()}
    quick = interleave([*first_of_hand.values(), *edges])
    in_quick = set(quick)
    rest = interleave([case for case in dice if case not in in_quick])
    dice |= edges
    with_straight = frozenset(case for case, rolled in dice.items() if best_straight(tuple(sorted(rolled))))
    return DiceCases(tuple(quick), (*quick, *rest), dice, with_straight)
