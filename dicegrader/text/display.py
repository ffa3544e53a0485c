"""Showing users' text so that it stays text, and small pieces of sentences."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence

_MAX_QUOTED_CHARS = 160
_NOT_PLAIN_ASCII = re.compile(r"[^\x20-\x7e]")
_HIDDEN_CATEGORIES = frozenset({"Cc", "Cf", "Cs", "Zl", "Zp"})


def printable(text: str, keep: str = "") -> str:
    """`text` with control and invisible characters spelled out (`\\x1b`), except those in `keep`."""

    def spell(match: re.Match[str]) -> str:
        character = match[0]
        if character in keep or unicodedata.category(character) not in _HIDDEN_CATEGORIES:
            return character
        return ascii(character)[1:-1]

    return _NOT_PLAIN_ASCII.sub(spell, text)


def quote(line: str) -> str:
    return f'"{printable(line[:_MAX_QUOTED_CHARS])}{"..." if len(line) > _MAX_QUOTED_CHARS else ""}"'


def spreadsheet_text(text: str) -> str:
    """`text` for a CSV cell, so that a spreadsheet does not run it as a formula."""
    text = printable(text, keep="\n")
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text


def format_points(points: float) -> str:
    """`110` rather than `110.0`, and no floating-point tail."""
    return f"{points:.4f}".rstrip("0").rstrip(".")


def signed_points(points: float) -> str:
    return ("+" if points >= 0 else "") + format_points(points)


def counted(count: int, noun: str) -> str:
    """`1 case`, `7,790 cases`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(names: Sequence[str], at_most: int) -> str:
    """`a, b and 3 more`."""
    more = len(names) - at_most
    return ", ".join(names[:at_most]) + (f" and {more} more" if more > 0 else "")


def typed_in_words(text: str) -> str:
    """Lines of input as part of a sentence."""
    return ", then ".join(line or "an empty line" for line in text.removesuffix("\n").split("\n"))


def shortened(text: str) -> str:
    """An input on one short line."""
    text = typed_in_words(text).strip()
    return text if len(text) <= 60 else text[:57] + "..."


def student_label(name: str | None, student_id: str) -> str:
    """`name (id)`, or the id alone where the name adds nothing."""
    return f"{name} ({student_id})" if name and name != student_id else student_id


def lines_with_ends(text: str) -> list[str]:
    """Unlike `str.splitlines`, only a line feed ends a line, so a stray CR stays where it was printed."""
    return re.findall(r"[^\n]*\n|[^\n]+", text)
