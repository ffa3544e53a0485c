"""Saying in words where two texts first differ, above all where the eye cannot see it."""

from __future__ import annotations

import os
import unicodedata
from collections.abc import Sequence
from itertools import zip_longest

from dicegrader.model.runs import Ending, Outcome
from dicegrader.text.display import lines_with_ends, printable, quote

_MAX_QUOTED_CHARS = 160
_MAX_SHOWN_CHARS = 4000
_NAMES = {
    "": "the end of the line",
    " ": "a space",
    "\t": "a tab",
    "\r": "a carriage return",
    "\n": "a line break",
    "\x1b": "an escape character (a colour code?)",
    "\ufeff": "a byte-order mark (U+FEFF)",
    "\ufffd": "a byte that is not UTF-8",
}


def split_lines(output: str) -> list[str]:
    """The lines that count: without CRs and spaces at their ends, and without blank lines after the last."""
    lines = [line.rstrip(" \t\r") for line in output.split("\n")]
    while lines and not lines[-1]:
        lines.pop()
    return lines


def whole_output(outcome: Outcome, writes: Sequence[str] = (), limit: int | None = None) -> str:
    """What the program printed, then each file that it wrote. Each is cut at `limit` characters."""

    def shortened(data: bytes) -> str:
        text = data.decode("utf-8", "replace")
        return text if limit is None or len(text) <= limit else f"{text[:limit]}\n[the rest is not shown]\n"

    shown = shortened(outcome.stdout)
    for name, content in zip(writes, outcome.written, strict=False):
        heading = f"[no file {name}]" if content is None else f"[the file {name}]"
        shown = "".join((shown.removesuffix("\n"), "\n" * bool(shown), heading, "\n", shortened(content or b"")))
    return shown


def shown_output(outcome: Outcome, writes: Sequence[str] = ()) -> str:
    """At a length that a report can hold."""
    return whole_output(outcome, writes, _MAX_SHOWN_CHARS)


def name_character(character: str) -> str:
    if character in _NAMES:
        return _NAMES[character]
    if character.isascii() and character.isprintable():
        return f'"{character}"'
    return f"{unicodedata.name(character, 'a control character').lower()} (U+{ord(character):04X})"


def on_line(number: int) -> str:
    """Students take a bare "line 4" for a line of their source."""
    return f"On output line {number}"


def describe_line_difference(number: int, expected: str, actual: str, before: str = "") -> str:
    """Where `actual`, which follows `before` on line `number`, first differs from `expected`."""
    expected, actual = before + expected, before + actual
    at = len(os.path.commonprefix([expected, actual]))
    start = at - _MAX_QUOTED_CHARS // 2 if at >= _MAX_QUOTED_CHARS else 0
    wanted, found = ("..." * bool(start) + line[start:] for line in (expected, actual))
    return (
        f"{on_line(number)}, column {at + 1}: expected {name_character(expected[at : at + 1])} "
        f"but found {name_character(actual[at : at + 1])}.\n"
        f"  expected: {quote(wanted)}\n"
        f"  found:    {quote(found)}\n"
        f"             {' ' * len(printable(os.path.commonprefix([wanted, found])))}^"
    )


def describe_missing_line(number: int, expected: str) -> str:
    return f"{on_line(number)}, {quote(expected)} is missing."


def describe_extra_line(number: int, actual: str) -> str:
    return f"{on_line(number)}, {quote(actual)} is extra."


def describe_first_difference(expected: str, actual: str) -> str:
    """Where two whole outputs first differ, every byte counting. Empty if they do not."""
    pairs = zip_longest(lines_with_ends(expected), lines_with_ends(actual))
    for number, (wanted, found) in enumerate(pairs, 1):
        if found is None:
            return describe_missing_line(number, wanted.rstrip())
        if wanted is None:
            return describe_extra_line(number, found.rstrip())
        if wanted != found:
            return describe_line_difference(number, wanted, found)
    return ""


def describe_ending(outcome: Outcome) -> str:
    """A sentence on how a run went wrong, or an empty string if it finished."""
    return "" if outcome.ending is Ending.FINISHED else f"The program {outcome.ending.value}."
