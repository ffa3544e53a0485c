"""Editing a source as text."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple


class Splice(NamedTuple):
    """`text` in place of a file's characters from `start` up to `end`."""

    file: str
    start: int
    end: int
    text: str
    keeps_type: bool = False
    """It puts one whole expression in the place of another of the same type."""


def spliced(text: str, splices: Iterable[Splice], offset: int = 0) -> str:
    """`text`, which starts `offset` characters into its file, with splices that do not overlap."""
    pieces, done = [], 0
    for splice in sorted(splices, key=lambda splice: (splice.start, splice.end)):
        pieces += [text[done : splice.start - offset], splice.text]
        done = splice.end - offset
    return "".join([*pieces, text[done:]])
