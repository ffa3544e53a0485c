"""From the findings of all cases to each criterion's pass rate."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from dicegrader.labs.dice.cases import GROUPS, dice_cases
from dicegrader.labs.dice.findings import Finding
from dicegrader.labs.dice.layouts import Role
from dicegrader.labs.dice.verdict import Verdict
from dicegrader.labs.hands import hint_row
from dicegrader.labs.scoring import Credit, case_weights, mean_group_rate
from dicegrader.records import Case
from dicegrader.results import GroupResult

MIN_DISTINCT_ROLLS = 6
"""A program that prints fewer rolls than this has them hard-coded, and gets nothing for being consistent."""

_ROLES = {role.criterion: role for role in Role}


class Terms(NamedTuple):
    """How one program's verdicts turn into credit."""

    strict: bool
    carried_share: Fraction
    unseeded: bool


class _Cohort(NamedTuple):
    """What the cases that earn the same have in common."""

    group: str
    has_straight: bool
    weight: Credit
    verdict: Verdict
    exact: bool


class Tally:
    def __init__(self, findings: Mapping[Case, Finding], skipped: Mapping[str, int], terms: Terms) -> None:
        self._findings = findings
        self._terms = terms
        weights = case_weights(findings, skipped)
        true_rows = dice_cases().rows
        # Keyed by the verdict's identity, since equal verdicts are mostly one object and hashing one is slow.
        members: dict[tuple[object, ...], tuple[_Cohort, list[Case]]] = {}
        for case, (verdict, printed, exact) in findings.items():
            group, row = case.group, true_rows[case]
            if terms.unseeded and printed:
                # The seed says nothing about this run. Grouping by the printed hand keeps luck out of the weights.
                group = row = hint_row(printed)
            key = (group, row, id(verdict), exact, weights.get(case, 1) if weights else 1)
            if key not in members:
                members[key] = (_Cohort(group, "straight" in row, weights.get(case, 1), verdict, exact), [])
            members[key][1].append(case)
        self._cohorts = list(members.values())

    def rate(self, criterion: str) -> Fraction | None:
        role = _ROLES.get(criterion)
        if role is not None and not any(
            role in cohort.verdict.present and self._credit(cohort, criterion) for cohort, _ in self._cohorts
        ):
            return Fraction(0)
        if role is not Role.STRAIGHTS:
            return self._rate(criterion, self._cohorts)
        with_straight = self._rate(criterion, [entry for entry in self._cohorts if entry[0].has_straight])
        without = self._rate(criterion, [entry for entry in self._cohorts if not entry[0].has_straight])
        if self._terms.unseeded and without and self._terms.carried_share:
            # Both rates carry the share, which is to be charged once.
            without /= self._terms.carried_share
        return (with_straight or Fraction(0)) * (1 if without is None else without)

    def failing(self, criterion: str) -> list[Case]:
        """The cases that earn less than full credit, in the order that they ran."""
        failed = {case for cohort, cases in self._cohorts if self._fails(cohort, criterion) for case in cases}
        return [case for case in self._findings if case in failed] if failed else []

    def groups(self, base_criteria: list[str]) -> dict[str, GroupResult]:
        ran: Counter[str] = Counter()
        failed: Counter[str] = Counter()
        for cohort, cases in self._cohorts:
            ran[cohort.group] += len(cases)
            if any(self._fails(cohort, criterion) for criterion in base_criteria):
                failed[cohort.group] += len(cases)
        return {group: GroupResult(ran[group], failed[group]) for group in GROUPS if ran[group]}

    def _fails(self, cohort: _Cohort, criterion: str) -> bool:
        return self._credit(cohort, criterion) not in (1, None)

    def _rate(self, criterion: str, cohorts: list[tuple[_Cohort, list[Case]]]) -> Fraction | None:
        return mean_group_rate(
            (cohort.group, credit, cohort.weight * len(cases))
            for cohort, cases in cohorts
            if (credit := self._credit(cohort, criterion)) is not None
        )

    def _credit(self, cohort: _Cohort, criterion: str) -> Credit | None:
        """None where the case has no say: `format` without a report line."""
        verdict, terms = cohort.verdict, self._terms
        if criterion == "format":
            return int(cohort.exact if terms.strict else verdict.well_formatted) if verdict.has_report else None
        if criterion == "finishes":
            return int(verdict.finishes)
        role = _ROLES[criterion]
        if role in verdict.right and not terms.unseeded:
            return 1
        return terms.carried_share if role is not Role.ROLLED and role in verdict.right_for_printed else 0
