"""One results folder under review: its page, and the decisions that the page asks for."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from dicegrader.classroom.out_folder import OutFolder, digest
from dicegrader.classroom.publishing import Published, publish
from dicegrader.classroom.rejudging import Rejudged, rejudged
from dicegrader.classroom.saved_run import SavedRun, load_decisions, load_run, run_file
from dicegrader.decisions.applying import decided
from dicegrader.decisions.directory import with_students_found
from dicegrader.decisions.record import FILE_NAME, Decision, of_lab, write_decisions
from dicegrader.model.downloads import FileToUpload
from dicegrader.model.errors import InputError
from dicegrader.model.results import ClassResults
from dicegrader.report.acts import in_words
from dicegrader.report.html import Live, report_html
from dicegrader.report.html_student import display_name
from dicegrader.review.questions import question
from dicegrader.review.requests import Request, decisions_for
from dicegrader.text.display import counted, format_points

_ONLY_RESULTS = (
    "This folder holds the results, but not the programs, as an earlier release left it. Run the same grade command "
    "again to see sources, have wordings judged, and get gradebook.csv and feedback.zip with your decisions in them."
)
_UNCONFINED = "The class was graded with --no-sandbox, so programs that are judged again run unconfined too."


class Receipt(NamedTuple):
    """Of a decision that is saved."""

    act: str
    message: str
    warning: str = ""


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
        self._receipts: dict[str, Receipt] = {}

    @property
    def uploads(self) -> Sequence[FileToUpload]:
        return self._published.uploads

    def page(self, read_key: str) -> bytes:
        with self._lock:
            self._keep_up()
            results, notes, uploads = self._published
            if self._run.settings is None:
                notes = [_ONLY_RESULTS, *notes]
            elif self._run.settings.confinement == "off":
                notes = [_UNCONFINED, *notes]
            live = Live(notes, read_key, digest(self._seen))
            return report_html(results, of_lab(self._decisions, results.lab), uploads, live)

    def report(self, name: str) -> bytes:
        """A file to upload, with every decision in it."""
        with self._lock:
            self._keep_up()
            return (self.out.path / name).read_bytes()

    def decide(self, request: Request) -> Receipt:
        with self._lock:
            receipt = self._receipts.get(request.id or "") or self._decide(request)
            if request.id:
                self._receipts[request.id] = receipt
            return receipt

    def _decide(self, request: Request) -> Receipt:
        """Nothing is saved unless it will count."""
        with self._held():
            self._catch_up()
            before, lab = self._published.results, self._run.results.lab
            if request.undo or request.redo:
                decisions, changed = self._with_act_undone(request.undo or request.redo, bool(request.undo))
            else:
                changed = decisions_for(request, before)
                decisions = [*self._decisions, *changed]
            judged = rejudged(self._run, of_lab(decisions, lab), self.out)
            for (meaning, text), cause in judged.failures.items():
                if any((each.meaning, each.accept or each.refuse) == (meaning, text) for each in changed):
                    raise InputError(f"The programs cannot be judged again until you run `dicegrader grade`. {cause}")
            after = decided(judged.results, of_lab(decisions, lab))
            question(request, of_lab(self._decisions, lab), changed, before, after)
            write_decisions(self.out.path, decisions)
            self._decisions = decisions
            verb = "Undone" if request.undo else "Redone" if request.redo else "Saved"
            message = f"{verb}. {_whom(changed, before, after)}{in_words(changed, after.base_points)}"
            try:
                self._publish(judged, only_news=False)
            except OSError as error:
                behind = f"The decision is not yet in the reports. {error.strerror}: {error.filename}. Then reload."
                return Receipt(changed[0].act, message, behind)
            return Receipt(changed[0].act, message)

    def _with_act_undone(self, act: str | None, is_undone: bool) -> tuple[list[Decision], list[Decision]]:
        """All the decisions, and those that this changes. They keep their places, so a redo gives what there was."""
        changed = [each for each in self._decisions if each.act == act and each.undone != is_undone]
        if not changed:
            raise InputError(f"That has been {'undone' if is_undone else 'redone'} already.")
        return [each.changed(undone=is_undone) if each in changed else each for each in self._decisions], changed

    def _held(self) -> AbstractContextManager[None]:
        if not self.out.state.is_dir():
            raise InputError(f"There are no results in {self.out.path}. Give the --out folder of `dicegrader grade`.")
        return self.out.held()

    def _keep_up(self) -> None:
        if self._seen != self._versions():
            with self._held():
                self._catch_up()

    def _catch_up(self) -> None:
        if self._seen != self._versions():
            if (run := load_run(self.out)) is None:
                raise InputError(f"The grading into {self.out.path} has not ended. Run `dicegrader grade` again.")
            decisions = with_students_found(load_decisions(self.out, run, self._tell), run.results, run.students)
            self._run, self._decisions = run, decisions
            self._publish(rejudged(run, of_lab(decisions, run.results.lab), self.out), only_news=True)

    def _publish(self, judged: Rejudged, *, only_news: bool) -> None:
        self._published = publish(self._run, judged, self._decisions, self.out, only_news=only_news)
        self._seen = self._versions()
        for note in self._published.notes:
            if note not in self._told:
                self._told.add(note)
                self._tell(note)

    def _versions(self) -> object:
        files = (run_file(self.out), self.out.path / FILE_NAME)
        return [(status.st_ino, status.st_mtime_ns) for file in files if file.exists() and (status := file.stat())]


def _whom(decisions: Sequence[Decision], before: ClassResults, after: ClassResults) -> str:
    """Such as `Student One, 60 to 65: `."""
    named = {each.student for each in decisions}
    pairs = list(zip(before.submissions, after.submissions, strict=True))
    concerned = [(old, new) for old, new in pairs if new.key in named or old.score != new.score]
    if len(concerned) != 1:
        changed = sum(old.score != new.score for old, new in concerned)
        return f"{counted(len(concerned), 'student')}, {counted(changed, 'score')} changed: " if concerned else ""
    ((old, new),) = concerned
    scores = ["no score" if each.score is None else format_points(each.score) for each in (old, new)]
    return f"{display_name(new)}{'' if old.score == new.score else ', ' + ' to '.join(scores)}: "
