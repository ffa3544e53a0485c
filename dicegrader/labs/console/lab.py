"""An own lab behind the lab interface."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from dicegrader.labs.console.comparison import Comparison, compare
from dicegrader.labs.console.lines import Dialogue
from dicegrader.labs.console.plan import GROUP, ConsolePlan, LineCriterion
from dicegrader.labs.difference import describe_ending, quote, shown_output
from dicegrader.labs.lab import Evidence, Judgement
from dicegrader.labs.scoring import case_weights, first_and_last, mean_group_rate, points_for
from dicegrader.records import Case, Ending, Limits, Outcome
from dicegrader.results import Criterion, CriterionResult, Example, GroupResult


@dataclass(frozen=True)
class ConsoleLab:
    plan: ConsolePlan
    prompts: tuple[str, ...]
    """What the reference has last printed each time that it waits for input."""
    expected: Mapping[Case, bytes]

    call = None

    @property
    def name(self) -> str:
        return self.plan.name

    @property
    def criteria(self) -> tuple[Criterion, ...]:
        return tuple(each.criterion for each in self.plan.criteria)

    @property
    def limits(self) -> Limits:
        return self.plan.limits

    @cached_property
    def _dialogue(self) -> Dialogue:
        return Dialogue.of(self.prompts, {case.input: self._expected_text(case) for case in self.expected})

    @cached_property
    def criteria_with_lines(self) -> dict[Case, set[str | None]]:
        return {
            case: {
                self.plan.owner_of(line.text)
                for line in self._dialogue.expected_lines(self._expected_text(case), False)
            }
            for case in self.expected
        }

    def cases(self, quick: bool) -> Sequence[Case]:
        return self.plan.cases(quick)

    def judge(self, evidence: Evidence, strict: bool) -> Judgement:
        outcomes = evidence.outcomes
        compared = {case: self._compare(case, outcome, strict) for case, outcome in outcomes.items()}
        weights = case_weights(outcomes, evidence.skipped)
        results = {}
        to_confirm: list[Case] = []
        for each in self.plan.criteria:
            name = each.criterion.name
            failing = [case for case, comparison in compared.items() if name in comparison.faults]
            suspects = first_and_last(failing)
            to_confirm += suspects
            example = None
            if suspects:
                case, outcome = suspects[0], outcomes[suspects[0]]
                explanation = compared[case].faults[name]
                example = Example(
                    case.input, self._expected_text(case), shown_output(outcome), explanation, outcome.trace
                )
            points = points_for(each.criterion.points, self._rate(each, compared, weights))
            results[name] = CriterionResult(points, each.criterion.points, len(failing), example)
        base = {criterion.name for criterion in self.criteria if not criterion.extra_credit}
        failed = sum(not base.isdisjoint(comparison.faults) for comparison in compared.values())
        return Judgement(
            criteria=results,
            groups={GROUP: GroupResult(len(outcomes), failed)},
            exact=sum(outcome.stdout == self.expected[case] for case, outcome in outcomes.items()),
            attempts_lab=any(comparison.reports for comparison in compared.values()),
            to_confirm=tuple(dict.fromkeys(to_confirm)),
            notes=_unjudged(compared),
        )

    def _expected_text(self, case: Case) -> str:
        return self.expected[case].decode("utf-8", "replace")

    def _compare(self, case: Case, outcome: Outcome, strict: bool) -> Comparison:
        if outcome.stdout == self.expected[case] and outcome.ending is Ending.FINISHED:
            return Comparison({}, reports=True)
        wanted = self._dialogue.expected_lines(self._expected_text(case), strict)
        actual = outcome.stdout.decode("utf-8", "replace")
        found = self._dialogue.actual_lines(actual, case.input, wanted, strict, self.plan.picked_by)
        faults, reports = compare(wanted, found, self.plan)
        if outcome.ending is not Ending.FINISHED:
            ending = describe_ending(outcome)
            faults = {name: f"{fault}\n{ending}" for name, fault in faults.items()}
            faults.setdefault(self.plan.ending_criterion, ending)
        if not reports:
            for name in (self.plan.catch_all, self.plan.ending_criterion):
                faults.setdefault(name, "No line of the expected output was printed.")
        return Comparison(faults, reports)

    def _rate(
        self, each: LineCriterion, compared: Mapping[Case, Comparison], weights: Mapping[Case, Fraction]
    ) -> Fraction | None:
        """A line that only some inputs print is rated on those and on the rest apart, so silence earns nothing."""
        name = each.criterion.name
        sides: dict[bool, list[Case]] = {}
        for case in compared:
            sides.setdefault(not each.pattern or name in self.criteria_with_lines[case], []).append(case)
        if True not in sides and not any(comparison.reports for comparison in compared.values()):
            return None
        rate = Fraction(1)
        for cases in sides.values():
            earned = ((GROUP, int(name not in compared[case].faults), weights.get(case, 1)) for case in cases)
            rate *= mean_group_rate(earned) or 0
        return rate


def _unjudged(compared: Mapping[Case, Comparison]) -> tuple[str, ...]:
    for case, comparison in compared.items():
        if None in comparison.faults:
            difference = comparison.faults[None].partition("\n")[0]
            return (f"No criterion judges this difference, for the input {quote(case.input)}: {difference}",)
    return ()
