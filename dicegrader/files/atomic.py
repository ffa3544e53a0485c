"""Replacing a file so that a reader, a crash or a full disk never leaves half of it. Internal."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import get_ident
from typing import BinaryIO

PARTIAL_PATTERN = ".dicegrader-*.partial"
_HELD_OPEN = ". If Excel or another program has it open, close it there"


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file to write, which takes the place of `path` only if the block ends well."""
    partial = path.with_name(PARTIAL_PATTERN.replace("*", f"{os.getpid()}-{get_ident()}"))
    try:
        with partial.open("wb") as file:
            yield file
        partial.replace(path)
    except OSError as error:
        if error.filename != str(partial):
            raise
        # The user has never heard of the partial file.
        is_held = isinstance(error, PermissionError) and path.exists()
        raise OSError(error.errno, f"{error.strerror}{_HELD_OPEN * is_held}", str(path)) from error
    finally:
        partial.unlink(missing_ok=True)


def write_atomically(path: Path, content: bytes | str, *, durably: bool = False) -> None:
    """Replace `path` with `content`. `durably` waits for the disk, for what cannot be computed again."""
    with replacing(path) as file:
        file.write(as_bytes(content))
        if durably:
            file.flush()
            os.fsync(file.fileno())


def as_bytes(content: bytes | str) -> bytes:
    return content.encode("utf-8", "backslashreplace") if isinstance(content, str) else content
