"""Reading text as people save it, and showing it so that it stays text. Internal."""

from __future__ import annotations

import codecs
import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from dicegrader.errors import InputError

# UTF-32LE's mark starts with UTF-16LE's, so it is tried first.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_NOT_PLAIN_ASCII = re.compile(r"[^\x20-\x7e]")
_HIDDEN_CATEGORIES = frozenset({"Cc", "Cf", "Cs", "Zl", "Zp"})
_MAX_USER_FILE_BYTES = 64 * 2**20


def detect_encoding(data: bytes) -> tuple[str, bytes]:
    """The codec that `data` is in, and the byte-order mark that it starts with (or `b""`)."""
    for mark, codec in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return codec, mark
    # Mostly-ASCII text in UTF-16 without a mark has a zero in every other byte.
    sample = data[:2000]
    even_zeros, odd_zeros = sample[0::2].count(0), sample[1::2].count(0)
    if max(even_zeros, odd_zeros) > len(sample) / 4 > 2 * min(even_zeros, odd_zeros):
        return ("utf-16-le" if odd_zeros > even_zeros else "utf-16-be"), b""
    for codec in ("utf-8", "cp1252"):
        try:
            data.decode(codec)
        except UnicodeDecodeError:
            continue
        return codec, b""
    return "latin-1", b""


def decode_text(data: bytes) -> str:
    """`data` as text without its byte-order mark. Line ends stay as they are. Never fails."""
    codec, mark = detect_encoding(data)
    return data[len(mark) :].decode(codec, errors="replace")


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


def printable(text: str, keep: str = "") -> str:
    """`text` with control and invisible characters spelled out (`\\x1b`), except those in `keep`."""

    def spell(match: re.Match[str]) -> str:
        character = match[0]
        if character in keep or unicodedata.category(character) not in _HIDDEN_CATEGORIES:
            return character
        return ascii(character)[1:-1]

    return _NOT_PLAIN_ASCII.sub(spell, text)


def spreadsheet_text(text: str) -> str:
    """`text` for a CSV cell, so that a spreadsheet does not run it as a formula."""
    text = printable(text, keep="\n")
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text


def format_points(points: float) -> str:
    """`110` rather than `110.0`, and no floating-point tail."""
    return f"{points:.4f}".rstrip("0").rstrip(".")


def counted(count: int, noun: str) -> str:
    """`1 case`, `7,790 cases`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(names: Sequence[str], at_most: int) -> str:
    """`a, b and 3 more`."""
    more = len(names) - at_most
    return ", ".join(names[:at_most]) + (f" and {more} more" if more > 0 else "")


def student_label(name: str | None, student_id: str) -> str:
    """`name (id)`, or the id alone where the name adds nothing."""
    return f"{name} ({student_id})" if name and name != student_id else student_id


def lines_with_ends(text: str) -> list[str]:
    """Unlike `str.splitlines`, only a line feed ends a line, so a stray CR stays where it was printed."""
    return re.findall(r"[^\n]*\n|[^\n]+", text)
