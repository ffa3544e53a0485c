"""A run's temporary folder, and clearing away those of runs that were killed."""

from __future__ import annotations

import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import psutil

_PREFIX = "dicegrader-run-"
_LOCK_FILE = "in-use"


@contextmanager
def scratch_folder() -> Iterator[Path]:
    _clear_abandoned()
    with tempfile.TemporaryDirectory(prefix=f"{_PREFIX}{os.getpid()}-", ignore_cleanup_errors=True) as name:
        folder = Path(name).absolute()
        with (folder / _LOCK_FILE).open("wb") as lock:
            # Where the file system has no locks, nobody else can take one either, and the folder is left alone.
            with suppress(OSError):
                _take(lock)
            yield folder


def _clear_abandoned() -> None:
    for folder in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*"):
        owner = re.match(rf"{_PREFIX}(\d{{1,9}})-", folder.name)
        if owner and not psutil.pid_exists(int(owner[1])):
            # A container that shares the folder has process ids of its own, so the lock has the last word.
            with suppress(OSError):
                with suppress(FileNotFoundError), (folder / _LOCK_FILE).open("r+b") as lock:
                    _take(lock)
                shutil.rmtree(folder)


def _take(lock: BinaryIO) -> None:
    """Until the file is closed or we die. Raises OSError if another process has it."""
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(lock.fileno(), msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
