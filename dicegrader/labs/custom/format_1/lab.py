"""An own lab behind the lab interface."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from dicegrader.judging.lab import Evidence, Explanation, Mark, Marking
from dicegrader.labs.custom.format_1.comparison import Comparison, compare
from dicegrader.labs.custom.format_1.lines import Dialogue
from dicegrader.labs.custom.format_1.plan import GROUP, QUICK_CASES, ConsolePlan
from dicegrader.model.runs import Case, Ending, MethodCall, Outcome, Setup
from dicegrader.text.difference import describe_ending, quote


class ConsoleLab:
    groups: tuple[str, ...] = (GROUP,)
    call: MethodCall | None = None
    setup: Setup | None = None

    def __init__(self, plan: ConsolePlan, reference: Mapping[Case, Outcome]) -> None:
        self.name, self.limits = plan.name, plan.limits
        self.criteria = tuple(each.criterion for each in plan.criteria)
        self._plan, self._reference = plan, reference
        self._dialogue = Dialogue.of(reference)
        picking = frozenset(each.criterion.name for each in plan.criteria if each.pattern)
        self.not_due = {
            case: picking - {plan.picked_by(line.text) for line in self._dialogue.expected_lines(outcome, False)}
            for case, outcome in reference.items()
        }

    def cases(self, quick: bool) -> Sequence[Case]:
        return list(self._reference)[: QUICK_CASES if quick else None]

    def expected(self, case: Case) -> str:
        return self._reference[case].stdout.decode("utf-8", "replace")

    def check(self, evidence: Evidence, strict: bool) -> Marking:
        compared = {case: self._compare(case, outcome, strict) for case, outcome in evidence.outcomes.items()}
        marks = {
            case: Mark(
                {criterion.name: int(criterion.name not in faults) for criterion in self.criteria},
                attempts=reports,
                exact=evidence.outcomes[case].stdout == self._reference[case].stdout,
                not_due=self.not_due[case],
            )
            for case, (faults, reports) in compared.items()
        }
        never_due = frozenset.intersection(*(self.not_due[case] for case in marks))
        is_silent = not any(mark.attempts for mark in marks.values())
        return Marking(
            marks,
            lambda criterion, case: Explanation(compared[case].faults[criterion]),
            at_most=dict.fromkeys(never_due if is_silent else (), 0),
            notes=_unjudged(compared),
        )

    def _compare(self, case: Case, outcome: Outcome, strict: bool) -> Comparison:
        if outcome.stdout == self._reference[case].stdout and outcome.ending is Ending.FINISHED:
            return Comparison({}, reports=True)
        wanted = self._dialogue.expected_lines(self._reference[case], strict)
        found = self._dialogue.actual_lines(outcome, case.input, wanted, strict, self._plan.picked_by)
        faults, reports = compare(wanted, found, self._plan)
        if outcome.ending is not Ending.FINISHED:
            ending = describe_ending(outcome)
            faults = {name: f"{fault}\n{ending}" for name, fault in faults.items()}
            faults.setdefault(self._plan.ending_criterion, ending)
        if not reports:
            for name in (self._plan.catch_all, self._plan.ending_criterion):
                faults.setdefault(name, "No line of the expected output was printed.")
        return Comparison(faults, reports)


def _unjudged(compared: Mapping[Case, Comparison]) -> tuple[str, ...]:
    for case, comparison in compared.items():
        if None in comparison.faults:
            difference = comparison.faults[None].partition("\n")[0]
            return (f"No criterion judges this difference, for the input {quote(case.input)}: {difference}",)
    return ()
