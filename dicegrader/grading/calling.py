"""Adding the `call` cases beside a built-in lab to a submission's result."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

from dicegrader.grading.requiring import unmet
from dicegrader.grading.submission import Assessment
from dicegrader.judging.lab import Lab
from dicegrader.jvm.equipping import call_qualifier
from dicegrader.jvm.program import Program
from dicegrader.model.results import CriterionResult, GroupResult, SubmissionResult
from dicegrader.model.submissions import Submission


def for_calls(submission: Submission, graded: Program | None) -> Submission:
    """The graded program's files, its main's first: a leftover may have a method of the same name."""
    if graded is None:
        return Submission(submission.sources)
    main = graded.launch.source_paths[graded.entry]
    return Submission(tuple(sorted(graded.build.sources, key=lambda source: source.path != main)))


def with_calls(main: SubmissionResult, called: SubmissionResult, lab: Lab, calls: Lab) -> SubmissionResult:
    """Either may have found nothing to run, which costs only its own criteria."""
    if called.score is None:
        return replace(called, files=main.files, notes=(*main.notes, *called.notes))
    if called.status != "graded":
        if main.status != "graded":
            return main
        sizes = Counter(case.group for case in calls.cases(False))
        groups = main.groups | {name: GroupResult(size, size) for name, size in sizes.items()}
        return replace(main, criteria=main.criteria | _criteria(called, calls), groups=groups)
    return replace(
        main,
        status="graded",
        score=round((main.score or 0) + called.score, 6),
        cases=main.cases + called.cases,
        exact=main.exact + called.exact,
        criteria=_criteria(main, lab) | called.criteria,
        diagnoses=main.diagnoses + called.diagnoses,
        notes=tuple(dict.fromkeys(main.notes + called.notes)),
        instructor_notes=tuple(dict.fromkeys(main.instructor_notes + called.instructor_notes)),
        review=main.review + called.review,
        groups=main.groups | called.groups,
    )


def _criteria(result: SubmissionResult, lab: Lab) -> dict[str, CriterionResult]:
    return result.criteria or {each.name: unmet(each, result.review[0].message) for each in lab.criteria}


def with_calls_qualified(assessment: Assessment) -> SubmissionResult:
    """The result, in whose commands each call names the student's class."""
    result, program = assessment.result, assessment.program
    if not program or not program.launch.calls:
        return result
    qualified, criteria = call_qualifier(program.build), dict(result.criteria)
    for name, earned in criteria.items():
        if example := earned.example:
            example = replace(
                example,
                reproduce=qualified(example.reproduce),
                reproduce_in_powershell=qualified(example.reproduce_in_powershell),
            )
            criteria[name] = replace(earned, example=example)
    return replace(result, criteria=criteria)
