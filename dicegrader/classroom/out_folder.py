"""The `--out` folder: one writer at a time, and what it holds for the next run."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Lock

from filelock import FileLock, Timeout

from dicegrader.files.atomic import PARTIAL_PATTERN, write_atomically
from dicegrader.files.records import as_json, from_json
from dicegrader.model.errors import InputError
from dicegrader.model.results import SubmissionResult
from dicegrader.model.submissions import Submission
from dicegrader.report.results_json import with_wording_read

FEEDBACK_FOLDER = "feedback"
STATE_FOLDER = ".dicegrader"


class OutFolder:
    def __init__(self, path: Path) -> None:
        self.path, self.state = path, path / STATE_FOLDER
        self._finished = self.state / "finished"
        self._turns: dict[str, Lock] = {}

    def turn_at(self, key: str) -> Lock:
        """Held from `recall` to `remember`: identical files are graded once, and so alike at the edge of a limit."""
        return self._turns.setdefault(key, Lock())

    def recall(self, key: object) -> SubmissionResult | None:
        """An earlier run's result. One that cannot be read is simply graded again."""
        with suppress(OSError, ValueError):
            return from_json(SubmissionResult, self._file(key).read_bytes(), with_wording_read)
        return None

    def remember(self, key: object, result: SubmissionResult) -> None:
        if result.status != "grader_error":
            write_atomically(self._file(key), as_json(result))

    def keep_submission(self, key: str, submission: Submission) -> None:
        """For judging it again, when the download may be gone."""
        write_atomically(self._file(key).with_suffix(".work"), as_json(submission))

    def kept_submission(self, key: str) -> Submission:
        return from_json(Submission, self._file(key).with_suffix(".work").read_bytes())

    @contextmanager
    def held(self) -> Iterator[None]:
        """No other process writes here meanwhile."""
        try:
            self.state.mkdir(parents=True, exist_ok=True)
        except (FileExistsError, NotADirectoryError, PermissionError, FileNotFoundError) as error:
            raise InputError(f"Cannot use {self.path} as the --out folder: {error.strerror}.") from error
        lock = FileLock(self.state / "lock")
        try:
            lock.acquire(timeout=0)
        except Timeout as error:
            raise InputError(f"Another run is grading into {self.path}. Wait for it to end.") from error
        try:
            for folder in (self.path, self.path / FEEDBACK_FOLDER, self.state, self._finished):
                folder.mkdir(exist_ok=True)
                for left_by_a_killed_run in folder.glob(PARTIAL_PATTERN):
                    left_by_a_killed_run.unlink()
            yield
        finally:
            lock.release()

    def _file(self, key: object) -> Path:
        return self._finished / f"{digest(key)}.json"


def digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()
