"""One results folder under review: its page, and the decisions that the page asks for."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from threading import Lock

from pydantic import BaseModel, Field

from dicegrader.decisions.points import read_adjustment, read_score
from dicegrader.decisions.record import FILE_NAME, Decision, now, of_lab, write_decisions
from dicegrader.decisions.wordings import Wording, wording_in
from dicegrader.grading.out_folder import OutFolder
from dicegrader.grading.publishing import Published, publish
from dicegrader.grading.saved_run import SavedRun, load_decisions, load_run, run_file
from dicegrader.model.errors import GraderError, InputError
from dicegrader.model.results import ClassResults
from dicegrader.report.html import report_html
from dicegrader.text.display import printable

_ONLY_RESULTS = (
    "This folder holds the results, but not the programs, as an earlier release left it. Run the same grade command "
    "again to see sources, have wordings judged, and get gradebook.csv and feedback.zip with your decisions in them."
)
_UNCONFINED = "The class was graded with --no-sandbox, so programs that are judged again run unconfined too."
_OUT_OF_DATE = "The class has changed since this page was loaded. Look again, then decide."


class Request(BaseModel, extra="forbid"):
    """What one click asks for. Points come as they were typed."""

    students: dict[str, str] = {}
    """Each one's `key`, with the `work` that the page showed."""
    score: str | None = None
    adjust: str | None = None
    mended_less: str | None = None
    comment: str = Field("", max_length=20_000)
    settles: str | None = None
    accept: list[Wording] = []
    refuse: list[Wording] = []
    undo: str | None = None


class Desk:
    """Keeps up with whatever else changes the folder, such as a regrade or an edit to the decisions."""

    def __init__(self, folder: Path, tell: Callable[[str], object]) -> None:
        self.out, self._tell = OutFolder(folder), tell
        self._lock = Lock()
        self._seen: object = None
        self._decisions: list[Decision] = []
        self._run: SavedRun
        self._published: Published
        self._told: set[str] = set()

    def page(self) -> bytes:
        with self._lock:
            if self._seen != self._versions():
                with self._held():
                    self._catch_up()
            results, notes = self._published
            if self._run.settings is None:
                notes = [_ONLY_RESULTS, *notes]
            elif self._run.settings.confinement == "off":
                notes = [_UNCONFINED, *notes]
            return report_html(results, of_lab(self._decisions, results.lab), notes)

    def decide(self, request: Request) -> None:
        with self._lock, self._held():
            self._catch_up()
            decisions = [each for each in self._decisions if each.act != request.undo]
            decisions += _decisions_for(request, self._published.results)
            if decisions == self._decisions:
                raise InputError("That has been undone already." if request.undo else "There is nothing to save.")
            write_decisions(self.out.path, decisions)
            self._decisions = decisions
            try:
                self._publish(only_news=False)
            except OSError as error:
                cause = f"{error.strerror}: {error.filename}"
                raise GraderError(
                    f"The decision is saved, but not yet in the reports. {cause}. Then reload."
                ) from error

    def _held(self) -> AbstractContextManager[None]:
        if not self.out.state.is_dir():
            raise InputError(f"There are no results in {self.out.path}. Give the --out folder of `dicegrader grade`.")
        return self.out.held()

    def _catch_up(self) -> None:
        if self._seen != self._versions():
            if (run := load_run(self.out)) is None:
                raise InputError(f"The grading into {self.out.path} has not ended. Run `dicegrader grade` again.")
            self._run, self._decisions = run, load_decisions(self.out, run, self._tell)
            self._publish(only_news=True)

    def _publish(self, *, only_news: bool) -> None:
        self._published = publish(self._run, self._decisions, self.out, only_news=only_news)
        self._seen = self._versions()
        for note in self._published.notes:
            if note not in self._told:
                self._told.add(note)
                self._tell(note)

    def _versions(self) -> object:
        files = (run_file(self.out), self.out.path / FILE_NAME)
        return [(status.st_ino, status.st_mtime_ns) for file in files if file.exists() and (status := file.stat())]


def _decisions_for(request: Request, results: ClassResults) -> list[Decision]:
    lab, made = printable(results.lab), now()
    students = {each.key: each for each in results.submissions}
    asked = {wording_in(item) for each in results.submissions for item in each.review}
    if not asked.issuperset([*request.accept, *request.refuse]):
        raise InputError(_OUT_OF_DATE)
    decisions = [Decision(lab=lab, meaning=meaning, accept=text, made=made) for meaning, text in request.accept]
    decisions += [Decision(lab=lab, meaning=meaning, refuse=text, made=made) for meaning, text in request.refuse]

    score = None if request.score is None else read_score(request.score)
    adjust = None if request.adjust is None else read_adjustment(request.adjust)
    less = None if request.mended_less is None else read_score(request.mended_less, "what is taken off")
    comment = request.comment.strip() or None
    for key, work in request.students.items() if (score, adjust, less, comment, request.settles) != (None,) * 5 else ():
        if key not in students or students[key].work != work or (less is not None and not students[key].repair):
            raise InputError(_OUT_OF_DATE)
        if adjust is not None and students[key].score is None:
            raise InputError("There is no score to adjust. Set one.")
        decisions.append(
            Decision(
                lab=lab,
                student=key,
                score=score,
                adjust=adjust,
                mended_less=less,
                comment=comment,
                settles=request.settles,
                work=work or None,
                made=made,
            )
        )
    return decisions
