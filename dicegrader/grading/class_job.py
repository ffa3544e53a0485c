"""Grading a class, from its download to its reports."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

from dicegrader.decisions.importing import file_label, superseded, with_file
from dicegrader.decisions.overrides import Ruling, read_overrides
from dicegrader.decisions.record import FILE_NAME, Decision, of_lab, read_decisions, write_decisions
from dicegrader.files.reading import read_user_file
from dicegrader.grading.changes import score_changes
from dicegrader.grading.classroom import default_jobs, grade_students
from dicegrader.grading.comparing import check_earlier, with_similar
from dicegrader.grading.jobs import class_results
from dicegrader.grading.keeping import refuse_foreign_files
from dicegrader.grading.out_folder import FEEDBACK_FOLDER, OutFolder, digest
from dicegrader.grading.publishing import REPORTS, publish, report_names
from dicegrader.grading.rubric import prepare_rubric
from dicegrader.grading.saved_run import SavedRun, load_decisions, load_run, published_results, save_run
from dicegrader.grading.settings import Settings
from dicegrader.grading.workbench import open_workbench
from dicegrader.intake import open_class
from dicegrader.labfile import BUILT_IN, choose_lab
from dicegrader.lms import DOWNLOAD_READERS
from dicegrader.lms.gradebook import prepare_gradebook
from dicegrader.model.errors import InputError
from dicegrader.model.results import ClassResults
from dicegrader.text.display import counted, listed

Tell = Callable[[str], object]


@dataclass(frozen=True)
class ClassJob:
    path: Path
    out: Path
    jobs: int | None = None
    gradebook: Path | None = None
    column: str | None = None
    overrides: Path | None = None
    earlier: tuple[Path, ...] = ()


def grade_class(
    job: ClassJob, settings: Settings, tell: Tell, progress: Callable[[int, int], object]
) -> tuple[ClassResults, list[str]]:
    """The results, and lines on the scores that a regrade has changed. All input is checked before anyone is graded."""
    _check_job(job)
    check_earlier(job.earlier)
    out = OutFolder(job.out)
    with ExitStack() as stack:
        classroom = stack.enter_context(open_class(job.path, DOWNLOAD_READERS, exclude=job.out))
        students, layout = classroom.students, classroom.layout
        refuse_foreign_files(out, report_names(students, layout, bool(job.gradebook)))
        choice = choose_lab(settings.lab, encoding=settings.encoding)
        workbench = stack.enter_context(open_workbench(settings.java_home, settings.confinement, choice))
        rubric = prepare_rubric(workbench, choice, settings.quick, settings.strict, tell)
        lab, lab_digest = rubric.grader.lab.name, digest(choice.fingerprint)
        gradebook = job.gradebook and prepare_gradebook(
            job.gradebook, students, column=job.column, layout=layout, lab_name=lab
        )
        export = read_user_file(job.gradebook, "the gradebook") if job.gradebook else None
        rulings = read_overrides(job.overrides, students) if job.overrides else {}
        read_decisions(out.path)  # For its mistakes, while nothing has been touched.
        stack.enter_context(out.held())
        earlier_run, earlier_results = load_run(out), published_results(out)
        for note in (*classroom.notes, *(gradebook.notes if gradebook else ()), *_on_lab(earlier_run, settings)):
            tell(note)

        done = iter(range(1, len(students) + 1))
        progress(0, len(students))
        jobs = job.jobs or default_jobs()
        graded = grade_students(
            rubric, settings, classroom, out, lab_digest, jobs, lambda: progress(next(done), len(students))
        )
        if graded.recalled:
            tell(f"{counted(graded.recalled, 'unchanged submission')} did not have to run again.")
        results = replace(class_results(rubric, choice, graded.results), unassigned_files=classroom.unassigned)
        results = with_similar(results, rubric, job.earlier, settings.encoding)

        column = (job.column or "") if job.gradebook else None
        saved = _from_anywhere(settings, workbench.host.jdk.home)
        run = SavedRun(results, students, layout, saved, lab_digest, graded.keys, column)
        decisions = _decisions_for(run, job, rulings, out, tell)
        save_run(out, run, export)
        results, notes = publish(run, decisions, out)
    for note in notes:
        tell(note)
    changes = score_changes(earlier_results, results, earlier_run, run) if earlier_run and earlier_results else []
    return results, changes


def _check_job(job: ClassJob) -> None:
    if job.column and not job.gradebook:
        raise InputError("--column chooses a column of the gradebook, so it needs --gradebook.")
    if job.jobs is not None and job.jobs < 1:
        raise InputError("--jobs must be 1 or more.")
    out = job.out.resolve()
    written = {out, out / FEEDBACK_FOLDER, *(out / name for name in REPORTS)}
    for given in (job.path, job.gradebook, job.overrides):
        if given and given.resolve() in written:
            raise InputError(f"The reports in {job.out} would overwrite the input {given}. Give another --out.")


def _from_anywhere(settings: Settings, java_home: Path) -> Settings:
    lab = settings.lab if settings.lab in BUILT_IN else os.path.abspath(settings.lab)
    return replace(settings, lab=lab, java_home=java_home)


def _on_lab(earlier: SavedRun | None, settings: Settings) -> list[str]:
    if earlier and earlier.settings and earlier.settings.lab not in BUILT_IN and earlier.results.lab == settings.lab:
        return [
            f"Warning: the last run into this folder had --lab {earlier.settings.lab}. "
            "Without it, the wordings that the file accepts and its other settings no longer count."
        ]
    return []


def _decisions_for(
    run: SavedRun, job: ClassJob, rulings: Mapping[str, Ruling], out: OutFolder, tell: Tell
) -> list[Decision]:
    """The folder's decisions, with the overrides file's saved among them."""
    decisions = before = load_decisions(out, run, tell)
    file = job.overrides and file_label(job.overrides, out.path)
    if file:
        decisions = with_file(before, file, rulings, run.results)
        if decisions != before:
            write_decisions(out.path, decisions)
        if students := superseded(before, decisions):
            tell(f"{job.overrides} takes the place of an earlier decision for {listed(students, 20)}.")
    ours = of_lab(decisions, run.results.lab)
    present = {None, *(each.key for each in run.results.submissions)}
    notes = {
        "Keeping {} from before": sum(each.student in present and not (file and each.file == file) for each in ours),
        "Not applying {} about students who are not in this batch": sum(each.student not in present for each in ours),
        "Not applying {} made for another lab": len(decisions) - len(ours),
    }
    for note, count in notes.items():
        if count:
            tell(f"{note.format(counted(count, 'decision'))}: see {out.path / FILE_NAME}.")
    return decisions
