"""The stages that each submission passes through by itself."""

from __future__ import annotations

from dataclasses import replace

from dicegrader.grading.rubric import Rubric
from dicegrader.model.results import DOES_NOT_START, Edit, SubmissionResult
from dicegrader.model.submissions import Submission
from dicegrader.sandbox.process import Cancelled


def grade_submission(
    rubric: Rubric, submission: Submission, *, repair: bool, known_edits: tuple[Edit, ...] = ()
) -> SubmissionResult:
    """`known_edits` are tried before any search, so that a program which is graded as mended keeps its repair."""
    graded = rubric.grade(submission)
    result = graded.result
    score_rests_on_it = rubric.lab.policy.compile_slip_points is not None and result.status in DOES_NOT_START
    if not known_edits and not ((repair or score_rests_on_it) and _may_have_a_fault(result, rubric)):
        return result
    try:
        # Loaded here, so that a right program pays nothing.
        from dicegrader.repair import find_repair, repair_by

        found = repair_by(known_edits, rubric, submission, result) if known_edits else None
        if not found and _may_have_a_fault(result, rubric):
            found = find_repair(rubric, submission, graded)
        return replace(result, repair=found)
    except Cancelled:
        raise
    except Exception as error:
        note = f"The search for a repair failed, which does not affect the score. {type(error).__name__}: {error}"
        return replace(result, notes=(*result.notes, note))


def _may_have_a_fault(result: SubmissionResult, rubric: Rubric) -> bool:
    if result.status != "graded":
        return result.status in DOES_NOT_START
    return any(result.criteria[each.name].failed for each in rubric.lab.criteria if each.role in ("values", "ending"))
