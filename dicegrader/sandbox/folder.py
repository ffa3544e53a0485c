"""A program's private working folder."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from dicegrader.model.runs import Files

# What an empty file counts for, so that their number is limited too. CaseFolder.java counts the same.
_BYTES_FOR_A_NAME = 1024


class WorkingFolder(NamedTuple):
    path: Path
    capacity: int = 0
    """The bytes that it may hold, the given files included. With 0 it cannot be written, or read."""

    def is_overfull(self) -> bool:
        return bool(self.capacity) and _size_of(self.path) > self.capacity

    def read(self, name: str) -> bytes | None:
        with suppress(OSError), (self.path / name).open("rb") as file:
            return file.read(self.capacity)
        return None


@contextmanager
def working_folder(parent: Path, given: Files, names: Iterable[str], room: int, owner: int) -> Iterator[WorkingFolder]:
    """With the `given` files, and the folders in which files of those `names` would lie: a program can make none."""
    with tempfile.TemporaryDirectory(dir=parent, ignore_cleanup_errors=True) as folder:
        path = Path(folder)
        for name in {*names, *dict(given)}:
            (path / name).parent.mkdir(parents=True, exist_ok=True)
        for name, content in given:
            (path / name).write_bytes(content)
            # Long ago, so that the warm runner sees any change by the time alone.
            os.utime(path / name, (10**9, 10**9))
        for each in (path, *path.rglob("*")) if owner else ():
            os.chown(each, owner, owner)
        yield WorkingFolder(path, room + _size_of(path))


def _size_of(folder: Path) -> int:
    size = 0
    for parent, _, names in os.walk(folder):
        for name in names:
            with suppress(OSError):
                size += os.lstat(os.path.join(parent, name)).st_size + _BYTES_FOR_A_NAME
    return size
