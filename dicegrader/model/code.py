"""What a program's compiled code shows: how it is built, and whose it resembles."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class SourceFacts:
    arrays: bool
    methods: int
    """Those that the program calls, besides `main` and constructors."""


@dataclass(frozen=True)
class Span:
    """Lines of a source file, counted from 1, with both ends included."""

    file: str
    first: int
    last: int


@dataclass(frozen=True)
class Likeness:
    """Another submission that stands out as being like this one."""

    id: str
    similarity: float
    """From 0 to 1."""
    matches: tuple[tuple[Span, Span], ...] = ()
    """Each method of this submission with its match in the other."""
    settled: bool = False
