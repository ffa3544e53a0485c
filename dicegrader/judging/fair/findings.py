"""What comparing one run with the reference's turns up."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from dicegrader.judging.fair.transcript import Piece
from dicegrader.judging.suite import Credit
from dicegrader.model.results import FaultKind


class Finding(NamedTuple):
    """One value or outcome: given rightly, given wrongly, or given where none was due."""

    line: str
    """The reference's line that it belongs to."""
    subject: object
    """Those with one subject count as one value, so that a long table does not drown a single total."""
    kind: FaultKind | None = None
    """None where it is right."""
    wanted: Piece | None = None
    found: Piece | None = None
    name: str = ""
    """The reference's label for a value, or its words for an outcome."""
    is_outcome: bool = False
    is_objection: bool = False
    """Whether only words or order speak against it."""
    file: str = ""

    @property
    def place(self) -> float:
        return self.wanted.place if self.wanted else float("inf")


class Doubt(NamedTuple):
    """A reason to look at answers that have their points. `ours` and `theirs` are the words that differ."""

    reason: str
    ours: str
    theirs: str
    line: str
    run: int


def credit_for(findings: Sequence[Finding]) -> Credit:
    """The mean over subjects of the share that is right. A surplus answer cancels a right one."""
    if not any(finding.kind for finding in findings):
        return 1
    due: Counter[object] = Counter()
    wrong: Counter[object] = Counter()
    surplus: Counter[object] = Counter()
    for finding in findings:
        (surplus if finding.kind == "surplus" else due)[finding.subject] += 1
        wrong[finding.subject] += finding.kind not in (None, "surplus")
    subjects = due.keys() | surplus.keys()
    lost = [
        Fraction(min(max(wrong[each], surplus[each]), due[each]), due[each]) if due[each] else Fraction(1)
        for each in subjects
    ]
    return 1 - sum(lost, Fraction(0)) / len(subjects)
