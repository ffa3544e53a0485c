"""The stages that each submission passes through by itself."""

from __future__ import annotations

from dicegrader.grading.rubric import Rubric
from dicegrader.model.results import SubmissionResult
from dicegrader.model.submissions import Submission


def grade_submission(rubric: Rubric, submission: Submission, *, repair: bool) -> SubmissionResult:
    return rubric.assess(submission).result
