"""From what each case earned to points, the same way for every lab."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction

from dicegrader.records import Case

Credit = int | Fraction
"""What one case earns on one criterion, from 0 to 1. Exact, so that rounding down never takes a tenth by accident."""


def case_weights(cases: Iterable[Case], skipped: Mapping[str, int]) -> dict[Case, Fraction]:
    """The weights other than 1: the two cases that ended a group also stand for the ones that it skipped."""
    if not skipped:
        return {}
    ran = list(cases)
    return {
        case: 1 + Fraction(left, 2)
        for group, left in skipped.items()
        for case in [case for case in ran if case.group == group][-2:]
    }


def mean_group_rate(earned: Iterable[tuple[str, Credit, Credit]]) -> Fraction | None:
    """The mean of the groups' pass rates, from (group, credit, weight) entries. None if there are none."""
    won: dict[str, Credit] = {}
    possible: dict[str, Credit] = {}
    for (group, credit, weight), count in Counter(earned).items():
        won[group] = won.get(group, 0) + credit * weight * count
        possible[group] = possible.get(group, 0) + weight * count
    if not possible:
        return None
    return sum((Fraction(won[group]) / possible[group] for group in possible), Fraction(0)) / len(possible)


def points_for(maximum: float, rate: Fraction | None) -> float:
    """`maximum` times `rate`, rounded down to 0.1 so that one failing case always shows."""
    if rate == 1:
        return maximum
    return math.floor(Fraction(str(maximum)) * (rate or 0) * 10) / 10


def first_and_last(failing: Iterable[Case]) -> tuple[Case, ...]:
    """The failures to confirm: the example (lowest rank), and the one that ran last, when state had longest to leak."""
    cases = list(failing)
    return tuple(dict.fromkeys((min(cases, key=lambda case: case.rank), cases[-1]))) if cases else ()
