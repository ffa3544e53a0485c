"""The `--out` folder: one run at a time, finished results kept for the next run, and files replaced whole."""

from __future__ import annotations

import json
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from dicegrader.files.atomic import PARTIAL_PATTERN, write_atomically
from dicegrader.model.errors import InputError
from dicegrader.model.results import SubmissionResult
from dicegrader.report.results_json import submission_from_json, submission_to_json

FEEDBACK_FOLDER = "feedback"
_STATE_FOLDER = ".dicegrader"


def kept_overrides(out: Path) -> Path:
    """The copy of the last `--overrides` file, through which the instructor's decisions survive a regrade."""
    return out / _STATE_FOLDER / "overrides.csv"


class OutFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._finished = path / _STATE_FOLDER / "finished"
        self._written_list = path / _STATE_FOLDER / "written.json"

    def recall(self, key: str) -> SubmissionResult | None:
        """An earlier run's result. One that cannot be read is simply graded again."""
        with suppress(OSError, ValueError):
            return submission_from_json(json.loads((self._finished / f"{key}.json").read_bytes()))
        return None

    def remember(self, key: str, result: SubmissionResult) -> None:
        write_atomically(self._finished / f"{key}.json", json.dumps(submission_to_json(result)))

    def keep_only(self, names: Collection[str]) -> list[str]:
        """Note that this run writes `names`, and remove and return what only an earlier run wrote."""
        earlier: set[str] = set()
        with suppress(OSError, ValueError, TypeError):
            earlier = set(json.loads(self._written_list.read_bytes()))
        files = (*self.path.iterdir(), *(self.path / FEEDBACK_FOLDER).iterdir())
        stale = sorted({file.relative_to(self.path).as_posix() for file in files} & (earlier - set(names)))
        for name in stale:
            (self.path / name).unlink()
        write_atomically(self._written_list, json.dumps(list(names)))
        return stale

    def _prepare(self) -> None:
        for folder in (self.path, self.path / FEEDBACK_FOLDER, self._finished.parent, self._finished):
            folder.mkdir(exist_ok=True)
            for left_by_a_killed_run in folder.glob(PARTIAL_PATTERN):
                left_by_a_killed_run.unlink()


@contextmanager
def open_out_folder(path: Path) -> Iterator[OutFolder]:
    try:
        (path / _STATE_FOLDER).mkdir(parents=True, exist_ok=True)
    except (FileExistsError, NotADirectoryError, PermissionError, FileNotFoundError) as error:
        raise InputError(f"Cannot use {path} as the --out folder: {error.strerror}.") from error
    lock = FileLock(path / _STATE_FOLDER / "lock")
    try:
        lock.acquire(timeout=0)
    except Timeout as error:
        raise InputError(f"Another run is grading into {path}. Wait for it to end, or give another --out.") from error
    try:
        folder = OutFolder(path)
        folder._prepare()
        yield folder
    finally:
        lock.release()
