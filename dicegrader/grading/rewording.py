"""Judging programs again, under the wordings that the instructor has accepted or refused since."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from threading import Lock

from dicegrader.decisions.record import Decision
from dicegrader.decisions.wordings import Wording, overturning, verdicts, with_wordings
from dicegrader.grading.classroom import default_jobs
from dicegrader.grading.out_folder import OutFolder, digest
from dicegrader.grading.pipeline import grade_submission
from dicegrader.grading.rubric import Rubric, prepare_rubric
from dicegrader.grading.saved_run import SavedRun
from dicegrader.grading.workbench import Workbench, open_workbench
from dicegrader.labfile import LabChoice, choose_lab
from dicegrader.model.errors import DicegraderError, GraderError, InputError
from dicegrader.model.results import ClassResults, SubmissionResult
from dicegrader.text.display import counted


def reworded(
    run: SavedRun, decisions: Sequence[Decision], out: OutFolder, warn: Callable[[str], object]
) -> ClassResults:
    """The run's results. Only the programs whose own lines a wording concerns are run, and only once for it."""
    decided = verdicts(decisions)
    failures: list[str] = []

    def judged(graded: SubmissionResult) -> SubmissionResult:
        result, applied = graded, set[Wording]()
        # The review list of one program is cut short, so one wording may uncover another.
        while more := overturning(result.review, decided) - applied:
            applied |= more
            try:
                with out.turn_at(run.keys.get(graded.id, "")):
                    result = judge.again(graded.id, tuple(sorted(applied)))
            except (DicegraderError, FileNotFoundError) as error:
                failures.append(str(error))
                break
        own = ("id", "name", "late", "work", "sources", "similar")
        return replace(result, **{name: getattr(graded, name) for name in own})

    if not decided:
        return run.results
    with _Judge(run, out) as judge, ThreadPoolExecutor(default_jobs()) as pool:
        submissions = tuple(pool.map(judged, run.results.submissions))
    if failures:
        warn(
            f"Warning: {counted(len(failures), 'program')} could not be judged again, so a wording that you decided "
            f"does not count there until you run `dicegrader grade` again. {failures[0]}"
        )
    return replace(run.results, submissions=submissions)


class _Judge(ExitStack):
    """Starts Java only if a result is not known yet."""

    def __init__(self, run: SavedRun, out: OutFolder) -> None:
        super().__init__()
        self._run, self._out = run, out
        self._lock = Lock()
        self._opened: tuple[Workbench, LabChoice] | None = None
        self._rubrics: dict[tuple[Wording, ...], Rubric] = {}

    def again(self, student: str, wordings: tuple[Wording, ...]) -> SubmissionResult:
        if (settings := self._run.settings) is None:
            raise InputError("The programs are not kept in this folder.")
        key = self._run.keys[student]
        if known := self._out.recall((key, wordings)):
            return known
        with self._lock:
            if self._opened is None:
                choice = choose_lab(settings.lab, encoding=settings.encoding)
                if digest(choice.fingerprint) != self._run.lab_digest:
                    raise InputError(f"{settings.lab} has changed since the class was graded.")
                self._opened = (
                    self.enter_context(open_workbench(settings.java_home, settings.confinement, choice)),
                    choice,
                )
            if wordings not in self._rubrics:
                workbench, choice = self._opened
                lab = with_wordings(choice, wordings)
                self._rubrics[wordings] = prepare_rubric(
                    workbench, lab, settings.quick, settings.strict, lambda _: None
                )
        result = grade_submission(self._rubrics[wordings], self._out.kept_submission(key), repair=settings.repair)
        if result.status == "grader_error":
            raise GraderError(result.review[0].message)
        self._out.remember((key, wordings), result)
        return result
