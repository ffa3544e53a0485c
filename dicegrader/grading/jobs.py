"""The two jobs that users ask for: grade a class, and check one submission."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

from dicegrader.files.atomic import write_atomically
from dicegrader.files.reading import read_user_file
from dicegrader.grading.pipeline import grade_submission
from dicegrader.grading.rubric import Rubric, prepare_rubric
from dicegrader.grading.workbench import open_workbench
from dicegrader.intake import is_whole_download, open_class, read_submission
from dicegrader.labfile import LabChoice, choose_lab
from dicegrader.lms import DOWNLOAD_READERS
from dicegrader.model.errors import InputError
from dicegrader.model.results import ClassResults, SubmissionResult
from dicegrader.sandbox.confinement import Confinement
from dicegrader.text.display import counted


@dataclass(frozen=True)
class Settings:
    """How to grade, for one submission or many."""

    lab: str = "dice"
    quick: bool = False
    strict: bool = False
    java_home: Path | None = None
    confinement: Confinement = "required"
    encoding: str | None = None
    repair: bool = True


@dataclass(frozen=True)
class ClassJob:
    path: Path
    out: Path
    jobs: int | None = None
    gradebook: Path | None = None
    column: str | None = None
    overrides: Path | None = None


def check_one(
    path: Path, settings: Settings, tell: Callable[[str], object], choice: LabChoice | None = None
) -> ClassResults:
    submission = read_submission(path, settings.encoding)
    if is_whole_download(submission, DOWNLOAD_READERS):
        raise InputError(f"{path} is an LMS's download of a whole class. Use: dicegrader grade")
    choice = choice or choose_lab(settings.lab, encoding=settings.encoding)
    with open_workbench(settings.java_home, settings.confinement, choice) as workbench:
        rubric = prepare_rubric(workbench, choice, settings.quick, settings.strict, tell)
        result = grade_submission(rubric, submission, repair=settings.repair)
        workbench.wait_for_probe()
    return _class_results(rubric, choice, (replace(result, id=Path(os.path.abspath(path)).name),))


def grade_class(
    job: ClassJob, settings: Settings, tell: Callable[[str], object], progress: Callable[[int, int], object]
) -> ClassResults:
    """Grade and write every report. All input is checked before anyone is graded."""
    # `check` does without these, and is the command that a student waits for.
    from dicegrader.decisions.overrides import apply_overrides, improbable_overrides, read_overrides
    from dicegrader.grading.classroom import default_jobs, grade_students
    from dicegrader.grading.out_folder import kept_overrides, open_out_folder
    from dicegrader.grading.publishing import REPORTS, publish
    from dicegrader.lms.gradebook import prepare_gradebook

    _check_job(job, REPORTS)
    with ExitStack() as stack:
        classroom = stack.enter_context(open_class(job.path, DOWNLOAD_READERS, exclude=job.out))
        students = classroom.students
        choice = choose_lab(settings.lab, encoding=settings.encoding)
        workbench = stack.enter_context(open_workbench(settings.java_home, settings.confinement, choice))
        rubric = prepare_rubric(workbench, choice, settings.quick, settings.strict, tell)
        gradebook = job.gradebook and prepare_gradebook(
            job.gradebook, students, column=job.column, layout=classroom.layout, lab_name=rubric.grader.lab.name
        )
        overrides_file = job.overrides or (kept_overrides(job.out) if kept_overrides(job.out).is_file() else None)
        overrides = read_overrides(overrides_file, students) if overrides_file else {}
        out = stack.enter_context(open_out_folder(job.out))
        if job.overrides:
            write_atomically(kept_overrides(job.out), read_user_file(job.overrides, "the overrides file"))
        elif overrides:
            tell(f"Keeping {counted(len(overrides), 'override')} of an earlier run, from {overrides_file}.")
        for note in (*classroom.notes, *(gradebook.notes if gradebook else ())):
            tell(note)

        done = iter(range(1, len(students) + 1))
        progress(0, len(students))
        graded, recalled = grade_students(
            rubric,
            settings.repair,
            classroom,
            settings.encoding,
            out,
            choice.fingerprint,
            job.jobs or default_jobs(),
            lambda: progress(next(done), len(students)),
        )
        if recalled:
            tell(f"{counted(recalled, 'unchanged submission')} did not have to run again.")
        results = replace(_class_results(rubric, choice, graded), unassigned_files=classroom.unassigned)
        results = apply_overrides(results, overrides)
        filled = gradebook.fill(results) if gradebook else None
        for note in (
            *improbable_overrides(results),
            *publish(results, out, classroom, filled.content if filled else None),
            *(filled.warnings if filled else ()),
        ):
            tell(note)
    return results


def _class_results(rubric: Rubric, choice: LabChoice, submissions: tuple[SubmissionResult, ...]) -> ClassResults:
    grader = rubric.grader
    host = grader.workbench.host
    return ClassResults(
        grader.lab.name,
        host.jdk.version,
        host.sandbox.kind,
        rubric.criteria,
        submissions,
        grader.quick,
        grader.strict,
        policy=choice.policy,
    )


def _check_job(job: ClassJob, reports: tuple[str, ...]) -> None:
    if job.column and not job.gradebook:
        raise InputError("--column chooses a column of the gradebook, so it needs --gradebook.")
    if job.jobs is not None and job.jobs < 1:
        raise InputError("--jobs must be 1 or more.")
    out = job.out.resolve()
    written = {out, out / "feedback", *(out / name for name in reports)}
    for given in (job.path, job.gradebook, job.overrides):
        if given and given.resolve() in written:
            raise InputError(f"The reports in {job.out} would overwrite the input {given}. Give another --out.")
