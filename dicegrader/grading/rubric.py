"""All that a lab file gives points for, ready to grade with."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

from dicegrader.grading.calling import for_calls, with_calls, with_calls_qualified
from dicegrader.grading.requiring import require_known_names, warn_of_the_reference, with_requirements
from dicegrader.grading.submission import Assessment, Grader
from dicegrader.grading.workbench import Workbench
from dicegrader.labfile import LabChoice
from dicegrader.model.code import SourceFacts
from dicegrader.model.results import Criterion, ReviewItem, SubmissionResult
from dicegrader.model.submissions import Submission
from dicegrader.source.facts import Facts
from dicegrader.source.profile import profile_of
from dicegrader.source.requirements import Requirement


@dataclass(frozen=True)
class Rubric:
    grader: Grader
    calls: Grader | None = None
    """For the `call` cases beside a built-in lab."""
    requirements: tuple[Requirement, ...] = ()
    mends_slips: bool = False
    """Whether the lab grades a program that does not compile as mended."""

    @property
    def criteria(self) -> tuple[Criterion, ...]:
        of_calls = self.calls.lab.criteria if self.calls else ()
        return (*self.grader.lab.criteria, *of_calls, *(each.criterion for each in self.requirements))

    def assess(self, submission: Submission) -> Assessment:
        """The result is for all the criteria. The program and the judgement are those of `grader`."""
        assessment = self.grader.assess(submission)
        result, program = with_calls_qualified(assessment), assessment.program
        setup = self.grader.lab.setup
        ways_in = [Facts(program, setup)] if program else []
        if self.calls and result.status in ("graded", "no_main"):
            called = self.calls.assess(for_calls(submission, program))
            result = with_calls(result, with_calls_qualified(called), self.grader.lab, self.calls.lab)
            ways_in += [Facts(called.program, setup)] if called.program else []
        if result.status != "graded":
            return assessment._replace(result=replace(result, profile=profile_of(submission.sources, setup, None)))
        try:
            attempts = bool(assessment.judgement and assessment.judgement.attempts_lab)
            result = replace(
                with_requirements(result, self.requirements, ways_in, attempts),
                source=SourceFacts(bool(ways_in[0].with_arrays()), len(ways_in[0].methods)),
                profile=profile_of(submission.sources, setup, ways_in[0]),
            )
        except Exception as error:
            result = self._with_our_fault(result, error)
        return assessment._replace(result=result)

    def _with_our_fault(self, result: SubmissionResult, error: Exception) -> SubmissionResult:
        """It ends neither the run nor, unless points hang on it, this student's grading."""
        message = f"The grader could not read the compiled code. {type(error).__name__}: {error}"
        if not self.requirements:
            return replace(result, instructor_notes=(*result.instructor_notes, message))
        review = (ReviewItem("grader_error", message),)
        return SubmissionResult(files=result.files, status="grader_error", notes=(message,), review=review)


def prepare_rubric(
    workbench: Workbench, choice: LabChoice, quick: bool, strict: bool, tell: Callable[[str], object]
) -> Rubric:
    choice = require_known_names(workbench, choice)
    lab, calls = choice.lab, None
    if lab is None or choice.calls:
        from dicegrader.grading.preparation import prepare_lab

        prepared = prepare_lab(workbench, choice, tell)
        lab, calls = (lab, Grader(workbench, prepared, quick, strict)) if lab else (prepared, None)
    warn_of_the_reference(workbench, choice, lab, tell)
    mends_slips = choice.policy.compile_slip_points is not None
    return Rubric(Grader(workbench, lab, quick, strict), calls, choice.requirements, mends_slips)
