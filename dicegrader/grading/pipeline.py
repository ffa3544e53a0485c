"""The stages that each submission passes through by itself."""

from __future__ import annotations

from dataclasses import replace

from dicegrader.grading.rubric import Rubric
from dicegrader.model.results import SubmissionResult
from dicegrader.model.submissions import Submission
from dicegrader.sandbox.process import Cancelled


def grade_submission(rubric: Rubric, submission: Submission, *, repair: bool) -> SubmissionResult:
    assessment = rubric.assess(submission)
    result = assessment.result
    if not repair or not _may_have_a_fault(result):
        return result
    try:
        # Loaded here, so that a right program pays nothing.
        from dicegrader.repair import find_repair

        return replace(result, repair=find_repair(rubric, submission, assessment))
    except Cancelled:
        raise
    except Exception as error:
        note = f"The search for a repair failed, which does not affect the score. {type(error).__name__}: {error}"
        return replace(result, notes=(*result.notes, note))


def _may_have_a_fault(result: SubmissionResult) -> bool:
    if result.status != "graded":
        return result.status in ("compile_error", "no_main")
    return any(each.failed for name, each in result.criteria.items() if name != "format")
