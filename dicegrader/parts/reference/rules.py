"""Which criterion answers for which of the reference's lines."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from dicegrader.cases.outcome_kinds import whole_text
from dicegrader.judging.lines import lines_of
from dicegrader.model.runs import Case, Outcome
from dicegrader.parts.reference.plan import Rule


def idle_criteria(rules: Sequence[Rule], reference: Mapping[Case, Outcome]) -> list[str]:
    """Those that pick nothing of the reference's."""
    used = set().union(*(criteria_due(rules, case, outcome) for case, outcome in reference.items()))
    return [rule.criterion.name for rule in for_values(rules) if rule.criterion.name not in used]


def for_values(rules: Sequence[Rule]) -> list[Rule]:
    """The one that picks everything comes last."""
    own = (rule for rule in rules if rule.criterion.role == "values")
    return sorted(own, key=lambda rule: not (rule.pattern or rule.block))


def owner(rules: Sequence[Rule], case: Case, line: str) -> Rule | None:
    """A criterion of format takes the values that no other does."""
    others = (rule for rule in rules if rule.criterion.role == "format")
    return next((rule for rule in for_values(rules) if rule.picks(case, line)), next(others, None))


def criteria_due(rules: Sequence[Rule], case: Case, outcome: Outcome) -> set[str]:
    lines = {line.text for line in lines_of(outcome._replace(stdout=whole_text(outcome)))}
    whole = [rule for rule in for_values(rules) if not rule.pattern and rule.picks(case, "")][:1]
    return {rule.criterion.name for rule in (*whole, *(owner(rules, case, line) for line in lines)) if rule}
