"""From what each case earned to points and examples, the same way for every lab."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from dicegrader.judging.examples import examples_of
from dicegrader.judging.suite import Credit, Evidence, Mark, Suite, failing_cases
from dicegrader.model.errors import GraderError
from dicegrader.model.results import CriterionResult, Diagnosis, Example, GroupResult, ReviewItem
from dicegrader.model.runs import Case

_Tally = Mapping[tuple[str, Mark], Credit]
"""How many cases of each group got each mark."""


@dataclass(frozen=True)
class Judgement:
    criteria: dict[str, CriterionResult]
    groups: dict[str, GroupResult]
    marks: Mapping[Case, Mark]
    shown: Mapping[str, Sequence[Case]]
    """The cases behind each criterion's examples."""
    exact: int
    attempts_lab: bool
    to_confirm: tuple[Case, ...]
    """The failures that must recur in a fresh process before they count; every example is among them."""
    diagnoses: tuple[Diagnosis, ...]
    notes: tuple[str, ...]
    review: tuple[ReviewItem, ...]
    heeds_input: bool = True
    """Whether it reads, or gives different output for different cases, as a leftover "Hello, world" does not."""
    instructor_notes: tuple[str, ...] = ()
    varies: bool = False
    """Whether two runs of one case were seen to differ."""
    as_typed: Callable[[Case], Case] | None = None
    """Where the program was given its input with other line breaks."""

    def with_examples(self, change: Callable[[Case, Example], Example]) -> Judgement:
        criteria = dict(self.criteria)
        for name, cases in self.shown.items():
            first, *more = map(change, cases, criteria[name].examples)
            criteria[name] = replace(criteria[name], example=first, more_examples=tuple(more))
        return replace(self, criteria=criteria)

    @property
    def score(self) -> float:
        return round(sum(result.points for result in self.criteria.values()), 6)


def judge(suite: Suite, evidence: Evidence, strict: bool) -> Judgement:
    if not evidence.outcomes:
        raise GraderError("No case was run, so there is nothing to score.")
    marking = suite.check(evidence, strict)
    marks = marking.marks
    tally = Counter([(mark.group or case.group, mark) for case, mark in marks.items()])
    weights = _with_skipped(tally, marks, evidence.skipped)
    results, shown, to_confirm, untried = {}, {}, [], []
    for criterion in suite.criteria:
        name, examples = criterion.name, {}
        if failing := failing_cases(marks, name):
            examples = examples_of(name, failing, marking, suite, evidence)
            shown[name] = tuple(examples)
            # In the case that ran last, state has had longest to leak. It cannot spoil what fails from the start.
            fails_throughout = failing[0] not in examples and not any(mark.credits.get(name) for _, mark in tally)
            to_confirm += [*examples] if fails_throughout else [*examples, failing[-1]]
        rate = min(_rate(weights, name) if failing else 1, marking.at_most.get(name, 1))
        if rate and name not in marking.at_most and not any(name in mark.credits for _, mark in tally):
            untried.append(name)
        example, *more = examples.values() or [None]
        points = _points(criterion.points, rate)
        results[name] = CriterionResult(points, criterion.points, len(failing), example, tuple(filter(None, more)))
    first = next(iter(evidence.outcomes.values()))
    untried_note = [f"No case ran for {', '.join(untried)}, so no points were taken there."] if untried else []
    return Judgement(
        criteria=results,
        groups=_groups(suite, tally),
        marks=marks,
        shown=shown,
        exact=sum(count for (_, mark), count in tally.items() if mark.exact),
        attempts_lab=any(mark.attempts for _, mark in tally),
        to_confirm=tuple(dict.fromkeys(to_confirm)),
        diagnoses=marking.diagnoses,
        notes=(*marking.notes, *untried_note),
        review=marking.review,
        heeds_input=any(each.reads or each.stdout != first.stdout for each in evidence.outcomes.values()),
    )


def _with_skipped(tally: _Tally, marks: Mapping[Case, Mark], skipped: Mapping[str, int]) -> _Tally:
    """The last two cases of a group also stand for the ones that it skipped."""
    weights = dict(tally)
    for group, left in skipped.items():
        for mark in [mark for case, mark in marks.items() if case.group == group][-2:]:
            weights[mark.group or group, mark] += Fraction(left, 2)
    return weights


def _rate(weights: _Tally, criterion: str) -> Credit:
    """The mean of the groups' pass rates.

    Cases that do not call for the criterion's line have a mean of their own. The two are multiplied, so that neither
    always printing the line nor never printing it earns anything.
    """
    sides: dict[bool, dict[str, list[tuple[Credit, Credit]]]] = defaultdict(lambda: defaultdict(list))
    for (group, mark), weight in weights.items():
        if criterion in mark.credits:
            stratum = group if mark.weight is None else ""
            sides[criterion in mark.not_due][stratum].append((mark.credits[criterion], weight * (mark.weight or 1)))
    return math.prod(_mean([(_mean(group), 1) for group in side.values()]) for side in sides.values())


def _mean(weighted: list[tuple[Credit, Credit]]) -> Fraction:
    return Fraction(sum(value * weight for value, weight in weighted)) / sum(weight for _, weight in weighted)


def _points(maximum: float, rate: Credit) -> float:
    """Rounded down to 0.1, so that one failing case always shows."""
    return maximum if rate == 1 else math.floor(Fraction(str(maximum)) * rate * 10) / 10


def _groups(suite: Suite, tally: Counter[tuple[str, Mark]]) -> dict[str, GroupResult]:
    base = [criterion for criterion in suite.criteria if not criterion.extra_credit]
    ran: Counter[str] = Counter()
    failed: Counter[str] = Counter()
    only_wording: Counter[str] = Counter()
    for (group, mark), count in tally.items():
        roles = {each.role for each in base if mark.credits.get(each.name, 1) != 1}
        ran[group] += count
        failed[group] += count * bool(roles)
        only_wording[group] += count * (roles == {"format"})
    return {group: GroupResult(ran[group], failed[group], only_wording[group]) for group in suite.groups if ran[group]}
