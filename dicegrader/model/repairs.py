"""A repair that has been proved by grading the edited source."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Edit:
    file: str
    line: int
    """From 1, in the file as handed in."""
    before: str
    """The whole line, without its line end."""
    after: str
    """What takes its place: nothing, or one or more lines."""
    kind: str = ""
    """The kind of mistake in a first-year's words, which do not give the edit away: "a comparison is wrong"."""
    change: str = ""
    """The edit in brief and without the student's own names, so that students who share it can be grouped."""


@dataclass(frozen=True)
class Repair:
    edits: tuple[Edit, ...]
    score: int | float
    """What the edited program earns."""
