"""Finding the fair way in which a program maps its random numbers, where that is not the reference's way."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations

from dicegrader.judging.suite import Evidence, Suite
from dicegrader.jvm.runner import ProgramRunner
from dicegrader.model.runs import Case, Outcome, Variation

_CASES_TO_TRY = 16
_ORDERS = [order for size in (2, 3) for order in permutations(range(size))]
_VARIATIONS = [
    # Heads for 1, in every draw or in one of each two or three.
    Variation(mirrored=(True,)),
    *(Variation(mirrored=tuple(at == one for at in range(size))) for size in (2, 3) for one in range(size)),
    # Two sides, three moves or four directions, numbered in another way.
    *(Variation(parts) for size in (2, 3, 4) for parts in permutations(range(size)) if parts != tuple(sorted(parts))),
    # A die on which 0 stands for 6.
    *(Variation(tuple((at + step) % size for at in range(size))) for size in (5, 6) for step in (1, -1)),
    # The suit before the rank.
    *(Variation(order=order) for order in _ORDERS if order != tuple(sorted(order))),
]


def best_variation(runner: ProgramRunner, suite: Suite, outcomes: dict[Case, Outcome]) -> Variation | None:
    """The one with which the program is right in far more cases than without, if there is one.

    Each keeps every draw uniform, so none can make an unfair program agree with a fair reference.
    """
    cases = [case for case, outcome in outcomes.items() if outcome.drew and not outcome.ending.is_limit][:_CASES_TO_TRY]
    if not cases or 4 * (plain := count_right(suite, runner, cases, [outcomes[case] for case in cases])) > 3 * len(
        cases
    ):
        return None
    tried = {variation: [replace(case, variation=variation) for case in cases] for variation in _VARIATIONS}
    ran = runner.run([case for own in tried.values() for case in own], warm=True).outcomes
    best, most = None, (plain + len(cases)) / 2
    for variation, own in tried.items():
        if (
            all(case in ran for case in own)
            and (right := count_right(suite, runner, cases, [ran[each] for each in own])) > most
        ):
            best, most = variation, right
        if most == len(cases):
            break
    return best


def count_right(suite: Suite, runner: ProgramRunner, cases: Sequence[Case], outcomes: Sequence[Outcome]) -> int:
    marks = suite.check(Evidence(dict(zip(cases, outcomes, strict=True)), sources=runner.sources), False).marks
    names = [each.name for each in suite.criteria if each.role == "values"]
    return sum(mark.attempts and all(mark.credits.get(name, 1) == 1 for name in names) for mark in marks.values())
