"""What a repair must earn in a lab, and what it must not lose."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from dicegrader.java.literals import literals_of
from dicegrader.judging.suite import Mark, Suite
from dicegrader.model.results import SubmissionResult
from dicegrader.model.runs import Case
from dicegrader.model.submissions import Submission
from dicegrader.mutation.clues import Clues

Marks = Mapping[Case, Mark]


@dataclass(frozen=True)
class Goal:
    wanted: Mapping[str, float]
    """The points of each criterion to earn."""
    kept: frozenset[str]
    """The criteria on which no case may do worse: all but the format, which a right answer's wording may cost."""
    endings: frozenset[str]

    def shortfall(self, mark: Mark) -> float:
        return sum(points * float(1 - mark.credits.get(name, 1)) for name, points in self.wanted.items())

    def failing(self, marks: Marks) -> list[Case]:
        short = {mark for mark in set(marks.values()) if self.shortfall(mark)}
        return [case for case, mark in marks.items() if mark in short]

    def broken(self, before: Marks, after: Marks) -> list[Case]:
        return [
            case
            for case, mark in after.items()
            if case in before
            and any(mark.credits.get(name, 1) < before[case].credits.get(name, 0) for name in self.kept)
        ]

    def faulty_parts(self, marks: Marks) -> set[tuple[str, str]]:
        """The criteria that fail, each apart for every block of calls. Not to crash is no part of the work."""
        return {
            (name, case.group if case.call else "")
            for case in self.failing(marks)
            for name in self.wanted.keys() - self.endings
            if marks[case].credits.get(name, 1) != 1
        }


def goal_of(suite: Suite, submission: Submission, result: SubmissionResult) -> Goal:
    content = [each for each in suite.criteria if each.role != "format"]
    texts = " ".join(literals_of(submission.sources).texts).lower()

    def is_attempted(name: str) -> bool:
        earned = result.criteria.get(name)
        return bool(earned and earned.points) or name.lower().removesuffix("s") in texts

    return Goal(
        {
            each.name: each.points
            for each in content
            if each.points and (not each.extra_credit or is_attempted(each.name))
        },
        frozenset(each.name for each in content),
        frozenset(each.name for each in content if each.role == "ending"),
    )


def clues_of(suite: Suite) -> Clues:
    """The constants that the reference solution uses."""
    if not (literals := suite.constants):
        return Clues()
    characters = (
        text for text in sorted(literals.texts) if len(text) == 1 and text.isprintable() and text not in "'\"\\"
    )
    return Clues(tuple(map(str, sorted(literals.numbers))), tuple(f"'{each}'" for each in characters))
