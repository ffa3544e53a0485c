"""An own lab's cases: the reference solution is the oracle, and the fair judge the check."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache, partial
from typing import NamedTuple

from dicegrader.cases.outcome_kinds import whole_text
from dicegrader.java.literals import literals_of
from dicegrader.judging.difference import describe_ending, describe_first_difference, shown_output, whole_output
from dicegrader.judging.fair.comparison import Comparison, Standard
from dicegrader.judging.fair.findings import Finding, credit_for
from dicegrader.judging.lines import lines_of
from dicegrader.judging.suite import Credit, Evidence, Explanation, Mark, Marking
from dicegrader.model.results import Wording
from dicegrader.model.runs import Case, Ending, MethodCall, Outcome, Setup
from dicegrader.parts.reference.plan import Oracle, Plan, Rule
from dicegrader.parts.reference.remarks import diagnose, review_items

_MAX_FAULTS_SHOWN = 3
_AT_MOST_WITHOUT_AN_OUTCOME = Fraction(49, 50)


class _Checked(NamedTuple):
    credits: dict[str, Credit]
    explanations: dict[str, str]


class ReferenceSuite:
    call: MethodCall | None = None

    def __init__(self, plan: Plan, oracle: Oracle) -> None:
        self.limits, self.constants, self.rules = plan.limits, oracle.literals, plan.rules
        self.setup: Setup | None = replace(plan.setup, main_class=oracle.main_class)
        self.criteria = tuple(rule.criterion for rule in plan.rules)
        self.groups = tuple(block.name for block in plan.blocks)
        self._refused, self._reference, self._quick_count = plan.refused, dict(oracle.runs), oracle.quick_count
        self.standard = Standard(oracle.literals, self._reference, plan.tolerance)
        self._for_values = _for_values(plan.rules)
        self._owner = lru_cache(maxsize=65536)(partial(_owner, plan.rules))
        self._due = {case: _criteria_due(plan.rules, case, outcome) for case, outcome in oracle.runs}
        self._kinds = {case: self.standard.outcomes_in(case) or [case.group] for case in self._reference}
        self._weights = _weights(self._kinds)

    def with_wordings(self, decided: Mapping[Wording, bool]) -> ReferenceSuite:
        suite = copy(self)
        suite._refused |= {wording for wording, is_accepted in decided.items() if not is_accepted}
        return suite

    def cases(self, quick: bool) -> Sequence[Case]:
        return list(self._reference)[: self._quick_count if quick else None]

    def expected(self, case: Case) -> str:
        return shown_output(self._reference[case], case.writes)

    def check(self, evidence: Evidence, strict: bool) -> Marking:
        outcomes = evidence.outcomes
        comparison = self.standard.compare(literals_of(evidence.sources), outcomes, self._refused)
        checked = {case: self._check(case, outcome, comparison, strict) for case, outcome in outcomes.items()}
        blocks_of = {
            rule: {case.group for case, due in self._due.items() if rule.criterion.name in due}
            for rule in self._for_values
        }
        marks = {}
        for case, (credits, _) in checked.items():
            not_due = {rule.criterion.name for rule in self._for_values} - self._due[case]
            for rule in self._for_values:
                if case.group not in blocks_of[rule] and credits.get(rule.criterion.name) == 1:
                    del credits[rule.criterion.name]
            marks[case] = Mark(
                credits,
                comparison.attempts,
                self._is_exact(case, outcomes[case]),
                frozenset(not_due),
                weight=self._weights[case],
            )
        return Marking(
            marks,
            lambda criterion, case: Explanation(checked[case].explanations[criterion]),
            at_most=self._ceilings(marks, comparison),
            diagnoses=diagnose(
                comparison, outcomes, self._reference, tuple(rule.criterion.name for rule in self._for_values)
            ),
            notes=self._unjudged(comparison),
            review=review_items(comparison, outcomes, self._reference),
        )

    def _is_exact(self, case: Case, outcome: Outcome) -> bool:
        right = self._reference[case]
        return (outcome.stdout, outcome.written) == (right.stdout, right.written)

    def _check(self, case: Case, outcome: Outcome, comparison: Comparison, strict: bool) -> _Checked:
        findings = comparison.findings[case]
        owned: dict[Rule | None, list[Finding]] = {}
        for finding in findings if any(finding.fault for finding in findings) else ():
            owned.setdefault(self._owner(case, finding.line), []).append(finding)
        ending = "" if comparison.ends_well(case, outcome) else describe_ending(outcome)
        checked = _Checked({}, {})
        for rule in self.rules:
            own = owned.get(rule, [])
            first_faults = {finding.subject: finding.fault for finding in reversed(own) if finding.fault}
            faults = list(
                dict.fromkeys(finding.fault for finding in own if first_faults.get(finding.subject) == finding.fault)
            )
            credit: Credit | None = credit_for(own)
            if outcome.ending is Ending.NOT_CALLED:
                is_due = rule.criterion.role == "values" and rule.criterion.name in self._due[case]
                credit, faults = 0 if is_due else None, [ending]
            elif not comparison.attempts:
                credit, faults = (
                    0,
                    [*(faults[:_MAX_FAULTS_SHOWN] or ["Nothing that the lab asks for was printed."]), ending],
                )
            elif rule.criterion.role == "ending":
                credit, faults = int(not ending), [ending]
            elif rule.criterion.role == "format" and not faults:
                difference = self._difference(case, outcome, comparison, strict)
                credit, faults = None if difference is None else int(not difference), [difference or ""]
            elif faults:
                faults = [*faults[:_MAX_FAULTS_SHOWN], ending]
            if credit is not None:
                checked.credits[rule.criterion.name] = credit
                checked.explanations[rule.criterion.name] = "\n".join(filter(None, faults))
        return checked

    def _difference(self, case: Case, outcome: Outcome, comparison: Comparison, strict: bool) -> str | None:
        """How the format differs, or None where the case has no say."""
        if case.returns:
            return None
        if strict and not self._is_exact(case, outcome):
            return (
                describe_first_difference(
                    *(whole_output(each, case.writes) for each in (self._reference[case], outcome))
                )
                or "The bytes differ."
            )
        return comparison.layout_difference(case)

    def _ceilings(self, marks: Mapping[Case, Mark], comparison: Comparison) -> dict[str, Credit]:
        """An outcome that is never right costs whole points, however rare it is."""
        if not comparison.attempts:
            return dict.fromkeys((criterion.name for criterion in self.criteria), 0)
        ceilings: dict[str, Credit] = {}
        for rule in self.rules:
            name = rule.criterion.name
            judged = [case for case, mark in marks.items() if name in mark.credits]
            passed = {kind for case in judged if marks[case].credits[name] == 1 for kind in self._kinds[case]}
            if rule.criterion.role == "values" and any(
                kind not in passed for case in judged for kind in self._kinds[case]
            ):
                ceilings[name] = _AT_MOST_WITHOUT_AN_OUTCOME
            elif rule.criterion.role != "values" and not judged:
                # A returned value has no format to get wrong.
                ceilings[name] = 1
        return ceilings

    def _unjudged(self, comparison: Comparison) -> tuple[str, ...]:
        for case, findings in comparison.findings.items():
            for finding in findings:
                if finding.fault and not self._owner(case, finding.line):
                    return (f"No criterion judges this difference: {finding.fault}",)
        return ()


def idle_criteria(rules: Sequence[Rule], reference: Mapping[Case, Outcome]) -> list[str]:
    """Those that pick nothing of the reference's."""
    used = set().union(*(_criteria_due(rules, case, outcome) for case, outcome in reference.items()))
    return [rule.criterion.name for rule in _for_values(rules) if rule.criterion.name not in used]


def _for_values(rules: Sequence[Rule]) -> list[Rule]:
    """The one that picks everything comes last."""
    own = (rule for rule in rules if rule.criterion.role == "values")
    return sorted(own, key=lambda rule: not (rule.pattern or rule.block))


def _owner(rules: Sequence[Rule], case: Case, line: str) -> Rule | None:
    """A criterion of format takes the values that no other does."""
    others = (rule for rule in rules if rule.criterion.role == "format")
    return next((rule for rule in _for_values(rules) if rule.picks(case, line)), next(others, None))


def _criteria_due(rules: Sequence[Rule], case: Case, outcome: Outcome) -> set[str]:
    lines = {line.text for line in lines_of(outcome._replace(stdout=whole_text(outcome)))}
    whole = [rule for rule in _for_values(rules) if not rule.pattern and rule.picks(case, "")][:1]
    return {rule.criterion.name for rule in (*whole, *(_owner(rules, case, line) for line in lines)) if rule}


def _weights(kinds: Mapping[Case, Sequence[object]]) -> dict[Case, Fraction]:
    """Half of the points go evenly to the cases, and half evenly to the kinds of outcome."""
    sizes = Counter(kind for of_case in kinds.values() for kind in of_case)
    return {
        case: Fraction(1, len(kinds)) + sum(Fraction(1, sizes[kind] * len(sizes)) for kind in of_case)
        for case, of_case in kinds.items()
    }
