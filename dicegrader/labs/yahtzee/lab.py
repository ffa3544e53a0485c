"""Judging `int bestLowerScore(String[] hands)`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache

from dicegrader.errors import GraderError
from dicegrader.labs.difference import describe_ending
from dicegrader.labs.lab import Evidence, Judgement
from dicegrader.labs.scoring import case_weights, first_and_last, mean_group_rate, points_for
from dicegrader.labs.yahtzee.cases import all_cases, quick_cases
from dicegrader.labs.yahtzee.solver import best_card, best_total, card_lines
from dicegrader.records import Case, Ending, Limits, MethodCall, Outcome
from dicegrader.results import Criterion, CriterionResult, Example, GroupResult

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
DEFAULT_POINTS: Mapping[str, float] = {criterion.name: criterion.points for criterion in _CRITERIA}


@dataclass(frozen=True)
class YahtzeeLab:
    """A criterion that `points` leaves out keeps its default."""

    limits: Limits = field(default=Limits(cpu_seconds=2.0))
    points: Mapping[str, float] = field(default_factory=lambda: dict(DEFAULT_POINTS))

    @property
    def name(self) -> str:
        return "yahtzee"

    @property
    def call(self) -> MethodCall:
        return MethodCall("YahtzeeBestScore", "bestLowerScore")

    @property
    def criteria(self) -> tuple[Criterion, ...]:
        return tuple(
            Criterion(each.name, self.points.get(each.name, each.points), each.description) for each in _CRITERIA
        )

    def cases(self, quick: bool) -> Sequence[Case]:
        return quick_cases() if quick else all_cases()

    def judge(self, evidence: Evidence, strict: bool) -> Judgement:
        """A returned number has no layout, so `strict` changes nothing."""
        outcomes = evidence.outcomes
        if not outcomes:
            raise GraderError("No case was run, so there is nothing to score.")
        weights = case_weights(outcomes, evidence.skipped)
        wrong = {case: outcome for case, outcome in outcomes.items() if not _is_right(case, outcome)}
        criteria, groups = {}, {}
        to_confirm: list[Case] = []
        for criterion in self.criteria:
            ran = [case for case in outcomes if case.group == criterion.name]
            failing = [case for case in ran if case in wrong]
            rate = mean_group_rate((case.group, int(case not in wrong), weights.get(case, 1)) for case in ran)
            points = points_for(criterion.points, rate if ran else Fraction(1))
            shown = first_and_last(failing)
            example = _example(shown[0], wrong[shown[0]]) if shown else None
            criteria[criterion.name] = CriterionResult(points, criterion.points, len(failing), example)
            groups[criterion.name] = GroupResult(len(ran), len(failing))
            to_confirm += shown
        untried = [name for name, group in groups.items() if not group.cases]
        return Judgement(
            criteria=criteria,
            groups=groups,
            exact=len(outcomes) - len(wrong),
            attempts_lab=any(outcome.stdout for outcome in outcomes.values()),
            to_confirm=tuple(to_confirm),
            notes=(f"No case ran for {', '.join(untried)}, so no points were taken there.",) if untried else (),
        )


@lru_cache(maxsize=4096)
def _answer(hands: str) -> str:
    return str(best_total(hands.split()))


def _is_right(case: Case, outcome: Outcome) -> bool:
    return outcome.ending is Ending.FINISHED and outcome.stdout.strip() == _answer(case.input).encode()


def _example(case: Case, outcome: Outcome) -> Example:
    answer = _answer(case.input)
    actual = outcome.stdout.decode(errors="replace")
    if outcome.ending is not Ending.FINISHED:
        what_happened = describe_ending(outcome)
    elif actual.strip():
        what_happened = f"bestLowerScore returned {actual.strip()}."
    else:
        what_happened = "The program ended before bestLowerScore returned."
    card = [f"  {line}" for line in card_lines(best_card(case.input))]
    explanation = "\n".join([f"{what_happened} The best card for {case.input} scores {answer}:", *card])
    return Example(case.input, answer + "\n", actual, explanation, outcome.trace)
