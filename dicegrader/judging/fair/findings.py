"""What comparing one run with the reference's turns up."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from dicegrader.judging.difference import on_line
from dicegrader.judging.fair.transcript import Piece
from dicegrader.judging.suite import Credit
from dicegrader.text.display import quote


class Finding(NamedTuple):
    """One value or outcome: given rightly, given wrongly, or given where none was due."""

    line: str
    """The reference's line that it belongs to."""
    subject: object
    """Those with one subject count as one value, so that a long table does not drown a single total."""
    fault: str = ""
    is_surplus: bool = False
    cause: str = ""
    """The code of a diagnosis that fits the fault."""
    place: int = 10**6
    """Of the value among the reference's."""


def credit_for(findings: Sequence[Finding]) -> Credit:
    """The mean over subjects of the share that is right. A surplus answer cancels a right one."""
    if not any(finding.fault or finding.is_surplus for finding in findings):
        return 1
    due: Counter[object] = Counter()
    wrong: Counter[object] = Counter()
    surplus: Counter[object] = Counter()
    for finding in findings:
        (surplus if finding.is_surplus else due)[finding.subject] += 1
        wrong[finding.subject] += bool(finding.fault) and not finding.is_surplus
    subjects = due.keys() | surplus.keys()
    lost = [
        Fraction(min(max(wrong[each], surplus[each]), due[each]), due[each]) if due[each] else Fraction(1)
        for each in subjects
    ]
    return 1 - sum(lost, Fraction(0)) / len(subjects)


def where(piece: Piece) -> str:
    return f"{on_line(piece.line.number)}, {quote(piece.line.text.strip())}"
