"""The class in figures: the overview, the histogram and the pass rates."""

from __future__ import annotations

import math
import statistics
from bisect import bisect_right
from collections import Counter
from typing import NamedTuple

from dicegrader.model.results import ClassResults, GroupResult
from dicegrader.report.html_student import has_full_marks
from dicegrader.report.review_list import REASONS
from dicegrader.text.display import counted, format_points

_BINS_BELOW_FULL_MARKS = 10


class Figure(NamedTuple):
    label: str
    value: str


class Bin(NamedTuple):
    tick: str
    span: str
    students: int
    full_marks: bool


class Rate(NamedTuple):
    """Of the students who were judged on something, those who never failed it."""

    name: str
    description: str
    passed: int
    students: int
    mean: str

    @property
    def percent(self) -> int:
        """Rounded down, so that 100 means everyone."""
        return 100 * self.passed // self.students


def overview(results: ClassResults) -> list[Figure]:
    students = results.submissions
    scores = sorted(_scores(results))
    figures = [Figure("Submissions", f"{len(students):,}")]
    if scores:
        median = statistics.median(scores)
        mean = round(sum(scores) / len(scores), 1)
        figures += [Figure("Median", format_points(round(median, 1))), Figure("Mean", format_points(mean))]
    figures += [
        Figure("Full base marks", f"{sum(has_full_marks(student, results) for student in students):,}"),
        Figure("To review", f"{sum(bool(student.review) for student in students):,}"),
    ]
    unusual = {
        "No score": len(students) - len(scores),
        "Late": sum(student.late for student in students),
        "Overridden": sum(bool(student.override and student.override.score is not None) for student in students),
    }
    return figures + [Figure(label, f"{count:,}") for label, count in unusual.items() if count]


def histogram(results: ClassResults) -> list[Bin]:
    """Tenths of full marks, then full marks alone, then anything above. A null score is in no bin."""
    full = results.base_points or results.max_points or 1.0
    edges = [round(full * step / _BINS_BELOW_FULL_MARKS, 6) for step in range(_BINS_BELOW_FULL_MARKS + 1)]
    counts = Counter(
        len(edges) if score > full else max(0, bisect_right(edges, score) - 1) for score in _scores(results)
    )
    ticks = list(map(format_points, edges))
    bins = [
        Bin(ticks[step], f"{ticks[step]} to under {ticks[step + 1]}", counts[step], False)
        for step in range(_BINS_BELOW_FULL_MARKS)
    ]
    bins.append(Bin(ticks[-1], f"exactly {ticks[-1]}", counts[len(edges) - 1], True))
    if results.max_points > full or counts[len(edges)]:
        bins.append(Bin(f">{ticks[-1]}", f"over {ticks[-1]}", counts[len(edges)], True))
    return bins


def criterion_rates(results: ClassResults) -> list[Rate]:
    rates = []
    for criterion in results.criteria:
        judged = [each.criteria[criterion.name] for each in results.submissions if criterion.name in each.criteria]
        if judged:
            passed = sum(result.points >= result.max and not result.failed for result in judged)
            # Rounded down, as points are, so that the mean is only full where everyone's points are.
            tenths = math.floor(round(10 * sum(result.points for result in judged) / len(judged), 6))
            full = all(result.points >= result.max for result in judged)
            mean = f"{format_points(criterion.points if full else tenths / 10)} / {format_points(criterion.points)}"
            name = f"{criterion.name} (extra)" if criterion.extra_credit else criterion.name
            rates.append(Rate(name, criterion.description, passed, len(judged), mean))
    return rates


def group_rates(results: ClassResults) -> list[Rate]:
    """The mean is of each student's own rate, so a program that ran few cases weighs as much as any other."""
    by_name: dict[str, list[GroupResult]] = {}
    for student in results.submissions:
        for name, group in student.groups.items():
            if group.cases:
                by_name.setdefault(name, []).append(group)
    rates = []
    for name, groups in by_name.items():
        passed = sum(not group.wrong for group in groups)
        percent = round(100 * sum(1 - group.wrong / group.cases for group in groups) / len(groups))
        rates.append(Rate(name, "", passed, len(groups), f"{percent if passed == len(groups) else min(percent, 99)}%"))
    return rates


def left_out_of_rates(results: ClassResults) -> str:
    statuses = Counter(student.status for student in results.submissions if student.status != "graded")
    reasons = ", ".join(f"{REASONS[status].title.lower()} ({count:,})" for status, count in statuses.most_common())
    return f"Leaves out {counted(statuses.total(), 'submission')} that did not run: {reasons}." if statuses else ""


def _scores(results: ClassResults) -> list[float]:
    return [student.score for student in results.submissions if student.score is not None]
