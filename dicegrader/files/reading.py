"""Reading files as people save them."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from bs4.dammit import UnicodeDammit

from dicegrader.model.errors import InputError

_MAX_USER_FILE_BYTES = 64 * 2**20


class Decoded(NamedTuple):
    text: str
    """Line ends stay as they are."""
    codec: str
    mark: bytes
    """The byte-order mark that the text came after."""


def decode(data: bytes, legacy: str | None = None) -> Decoded:
    """By the byte-order mark, else as UTF-8, else as `legacy` or Windows-1252. Latin-1 is last, and takes any bytes."""
    found = UnicodeDammit(data, user_encodings=["utf-8", legacy or "cp1252", "latin-1"])
    return Decoded(found.unicode_markup or "", found.original_encoding or "utf-8", data.removesuffix(found.markup))


def read_user_file(path: Path, what: str) -> bytes:
    """The bytes of a file that the user named; `what` is how an error speaks of it, such as "the lab file"."""
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_USER_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {what} {path}: {error.strerror}.") from error
    if len(data) > _MAX_USER_FILE_BYTES:
        raise InputError(f"Cannot read {what} {path}: it is larger than {_MAX_USER_FILE_BYTES // 2**20} MB.")
    return data
