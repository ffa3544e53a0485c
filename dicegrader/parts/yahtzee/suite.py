"""Judging `int bestLowerScore(String[] hands)`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from dicegrader.judging.difference import ending_fault
from dicegrader.judging.suite import Evidence, Explanation, Mark, Marking
from dicegrader.model.results import Criterion, Fault, Wording
from dicegrader.model.runs import Case, Ending, Limits, MethodCall, Outcome, Setup
from dicegrader.parts.yahtzee.cases import all_cases, quick_cases
from dicegrader.parts.yahtzee.solver import best_card, best_total, card_lines

# Each criterion is the group of cases that has its name.
_CRITERIA = (
    Criterion("boxes", 25.0, "each box accepts the right hands and scores them correctly"),
    Criterion("assignment", 30.0, "finds the best card where taking the best choice at each step does not"),
    Criterion("five_alike", 10.0, "five alike also counts as a full house"),
    Criterion("repeated_die", 10.0, "a small straight may have a repeated die inside it, as 12234 does"),
    Criterion("gaps", 10.0, "faces with a gap: 12346 is only a small straight, and 12456 is none"),
    Criterion("unsorted_dice", 10.0, "the dice of a hand may come in any order"),
    Criterion("mixed", 5.0, "any hands together"),
)
DEFAULT_LIMITS = Limits(cpu_seconds=2.0)
DEFAULT_POINTS: Mapping[str, float] = {criterion.name: criterion.points for criterion in _CRITERIA}


class YahtzeeSuite:
    groups = tuple(DEFAULT_POINTS)
    call: MethodCall | None = MethodCall("YahtzeeBestScore", "bestLowerScore")
    setup: Setup | None = None
    constants = None
    draws = False

    def __init__(self, limits: Limits = DEFAULT_LIMITS, points: Mapping[str, float] = DEFAULT_POINTS) -> None:
        """A criterion that `points` leaves out keeps its default."""
        self.limits = limits
        self.criteria = tuple(replace(each, points=points.get(each.name, each.points)) for each in _CRITERIA)

    def with_wordings(self, decided: Mapping[Wording, bool]) -> YahtzeeSuite:
        return self

    def cases(self, quick: bool) -> Sequence[Case]:
        return quick_cases() if quick else all_cases()

    def expected(self, case: Case) -> str:
        return f"{_answer(case.arguments)}\n"

    def check(self, evidence: Evidence, strict: bool) -> Marking:
        """A returned number has no layout, so `strict` changes nothing."""
        marks = {}
        for case, outcome in evidence.outcomes.items():
            is_right = outcome.ending is Ending.FINISHED and outcome.stdout == self.expected(case).encode()
            marks[case] = Mark({case.group: int(is_right)}, attempts=bool(outcome.stdout), exact=is_right)
        return Marking(marks, lambda _, case, __: _explain(case, evidence.outcomes[case]))


_answer = lru_cache(maxsize=4096)(best_total)


def _explain(case: Case, outcome: Outcome) -> Explanation:
    best, returned = str(_answer(case.arguments)), outcome.stdout.decode(errors="replace").strip()
    fault = Fault("wrong" if returned else "missing", "bestLowerScore", best, returned)
    card = "\n  ".join([f"The best card for {case.input} scores {best}:", *card_lines(best_card(case.input))])
    return Explanation(fault if outcome.ending is Ending.FINISHED else ending_fault(outcome), returned, card)
