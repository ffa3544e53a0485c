"""What a suite is: cases, an oracle, and checks that turn each case's facts into credit."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple, Protocol

from dicegrader.java.literals import Literals
from dicegrader.model.results import Criterion, Diagnosis, Fault, ReviewItem, Wording
from dicegrader.model.runs import Case, Limits, MethodCall, Outcome, Setup
from dicegrader.model.submissions import SourceFile

Credit = int | Fraction
"""What one case earns on one criterion, from 0 to 1. Exact, so that rounding down never takes a tenth by accident."""


@dataclass(frozen=True)
class Evidence:
    """Everything that running one program showed."""

    outcomes: Mapping[Case, Outcome]
    """The cases that ran, in the order that they ran."""
    skipped: Mapping[str, int] = field(default_factory=dict)
    """For each group that was given up after limit hits in a row, how many of its cases were left."""
    reruns: Mapping[Case, Sequence[Outcome]] = field(default_factory=dict)
    """Fresh runs of one case that differed from each other."""
    sources: Sequence[SourceFile] = ()
    divides_ints: bool = False
    """Whether the program has a division of whole numbers."""


@dataclass(frozen=True, eq=False)
class Mark:
    """What the checks make of one case. Cases that share one object are scored together, which is quicker."""

    credits: Mapping[str, Credit]
    """By criterion. On one that is left out, the case has no say."""
    attempts: bool
    """Whether the program gave something that the lab asks for, right or wrong."""
    exact: bool
    not_due: frozenset[str] = frozenset()
    """The criteria whose line this case does not call for."""
    group: str | None = None
    """Where the case counts, if not in its own group."""
    weight: Fraction | None = None
    """Its share among all the cases, in a lab whose groups do not weigh alike."""


class Explanation(NamedTuple):
    """One cause's fault in one case."""

    fault: Fault
    gist: Hashable = None
    """What the program gave, in a form that does not depend on its wording."""
    advice: str = ""
    expected: Outcome | None = None
    """The right run with the student's free choices, where that reads better than the oracle's."""


@dataclass(frozen=True)
class Marking:
    """What the checks make of one program."""

    marks: Mapping[Case, Mark]
    explain: Callable[[str, Case, Hashable], Explanation]
    """Why a case fails a criterion, for one of its causes."""
    causes: Callable[[str, Case], Iterable[Hashable]] | None = None
    """The distinct things that a failing case gets wrong on a criterion. Without it, each criterion has one cause."""
    at_most: Mapping[str, Credit] = field(default_factory=dict)
    """The share of a criterion that it can earn whatever its cases do: 0, say, where only silence ever met it."""
    diagnoses: tuple[Diagnosis, ...] = ()
    notes: tuple[str, ...] = ()
    review: tuple[ReviewItem, ...] = ()


class Suite(Protocol):
    """Used from several threads."""

    criteria: tuple[Criterion, ...]
    groups: tuple[str, ...]
    limits: Limits
    call: MethodCall | None
    """None where the program is started at `main`."""
    setup: Setup | None

    def cases(self, quick: bool) -> Sequence[Case]:
        """The cases in the order to run them: the quick ones first, groups interleaved."""

    def expected(self, case: Case) -> str:
        """The oracle: what a right program gives."""

    def check(self, evidence: Evidence, strict: bool) -> Marking: ...

    def with_wordings(self, decided: Mapping[Wording, bool]) -> Suite:
        """As if the lab file accepted, or refused, those of them that concern it."""

    @property
    def draws(self) -> bool:
        """Whether a right program draws from a generator that the grader pins."""

    @property
    def constants(self) -> Literals | None:
        """Those of the reference solution, if there is one."""


def failing_cases(marks: Mapping[Case, Mark], criterion: str) -> list[Case]:
    """Those that earn less than full credit, in the order that they ran."""
    failing = {mark for mark in set(marks.values()) if mark.credits.get(criterion, 1) != 1}
    return [case for case, mark in marks.items() if mark in failing] if failing else []


def interleave(cases: Sequence[Case]) -> list[Case]:
    """The first case of each group, then the second of each, and so on."""
    seen: Counter[str] = Counter()
    turns = {}
    for case in cases:
        turns[case] = seen[case.group]
        seen[case.group] += 1
    return sorted(cases, key=turns.__getitem__)
