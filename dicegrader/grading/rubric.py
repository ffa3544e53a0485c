"""All that a lab file gives points for, ready to grade with."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from dicegrader.grading.submission import Assessment, Grader
from dicegrader.grading.workbench import Workbench
from dicegrader.labfile import LabChoice
from dicegrader.model.results import Criterion
from dicegrader.model.submissions import Submission


@dataclass(frozen=True)
class Rubric:
    grader: Grader

    @property
    def criteria(self) -> tuple[Criterion, ...]:
        return self.grader.lab.criteria

    def assess(self, submission: Submission) -> Assessment:
        return self.grader.assess(submission)


def prepare_rubric(
    workbench: Workbench, choice: LabChoice, quick: bool, strict: bool, tell: Callable[[str], object]
) -> Rubric:
    if choice.lab:
        return Rubric(Grader(workbench, choice.lab, quick, strict))
    from dicegrader.grading.preparation import prepare_lab

    return Rubric(Grader(workbench, prepare_lab(workbench, choice, tell), quick, strict))
