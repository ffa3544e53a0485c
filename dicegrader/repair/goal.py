"""What a repair must earn in a lab, and what it must not lose."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from dicegrader.judging.lab import Lab, Mark
from dicegrader.labs.custom.lab import ReferenceLab
from dicegrader.model.results import SubmissionResult
from dicegrader.model.runs import Case
from dicegrader.model.submissions import Submission
from dicegrader.repair.clues import Clues
from dicegrader.source.literals import literals_of

Marks = Mapping[Case, Mark]
_ROLES = {"format": "format", "finishes": "ending"}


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


def goal_of(lab: Lab, submission: Submission, result: SubmissionResult) -> Goal:
    roles = {rule.criterion.name: rule.judges for rule in lab.rules} if isinstance(lab, ReferenceLab) else _ROLES
    content = [each for each in lab.criteria if roles.get(each.name) != "format"]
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
        frozenset(name for name, role in roles.items() if role == "ending"),
    )


def clues_of(lab: Lab) -> Clues:
    """The constants that the reference solution uses."""
    if not isinstance(lab, ReferenceLab):
        return Clues()
    literals = lab.standard.vocabulary.literals
    characters = (
        text for text in sorted(literals.texts) if len(text) == 1 and text.isprintable() and text not in "'\"\\"
    )
    return Clues(tuple(map(str, sorted(literals.numbers))), tuple(f"'{each}'" for each in characters))
