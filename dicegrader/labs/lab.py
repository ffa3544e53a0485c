"""The one interface that every lab sits behind."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from dicegrader.records import Case, Limits, MethodCall, Outcome
from dicegrader.results import Criterion, CriterionResult, Diagnosis, GroupResult, ReviewItem


@dataclass(frozen=True)
class Evidence:
    """Everything that running one program showed."""

    outcomes: Mapping[Case, Outcome]
    """The cases that ran, in the order that they ran."""
    skipped: Mapping[str, int] = field(default_factory=dict)
    """For each group that was given up after two limit hits in a row, how many of its cases were left."""
    reruns: Mapping[Case, Sequence[Outcome]] = field(default_factory=dict)
    """Fresh runs of one case that differed from each other."""


@dataclass(frozen=True)
class Judgement:
    criteria: dict[str, CriterionResult]
    groups: dict[str, GroupResult]
    exact: int
    attempts_lab: bool
    """Whether the program ever gave something that the lab asks for, right or wrong."""
    to_confirm: tuple[Case, ...]
    """The failures that must recur in a fresh process before they count; every example is among them."""
    diagnoses: tuple[Diagnosis, ...] = ()
    notes: tuple[str, ...] = ()
    review: tuple[ReviewItem, ...] = ()

    @property
    def score(self) -> float:
        return round(sum(result.points for result in self.criteria.values()), 6)


class Lab(Protocol):
    """A lab's cases, how to call the program, and how to judge what came back. Used from several threads."""

    @property
    def name(self) -> str: ...

    @property
    def criteria(self) -> tuple[Criterion, ...]: ...

    @property
    def limits(self) -> Limits: ...

    @property
    def call(self) -> MethodCall | None:
        """None where the program is started at `main`."""

    def cases(self, quick: bool) -> Sequence[Case]:
        """The cases in the order to run them: the quick ones first, groups interleaved."""

    def judge(self, evidence: Evidence, strict: bool) -> Judgement: ...


def interleave(cases: Sequence[Case]) -> list[Case]:
    """The first case of each group, then the second of each, and so on."""
    seen: dict[str, int] = {}
    turns = []
    for case in cases:
        turns.append(seen.get(case.group, 0))
        seen[case.group] = turns[-1] + 1
    return [cases[index] for index in sorted(range(len(cases)), key=turns.__getitem__)]
