"""A gradebook export in terms that are the same for every LMS. Internal."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from dicegrader.tables.cells import Row, Table


@dataclass(frozen=True)
class Enrolment:
    """A row that stands for a student."""

    row: Row
    own_key: str
    """What this LMS's downloads call the student. Empty where the export does not say."""
    school_keys: tuple[str, ...]
    name: str
    teams: tuple[str, ...] = ()
    locked: bool = False

    @property
    def label(self) -> str:
        key = self.own_key or next(iter(self.school_keys), "")
        return f"{self.name} ({key})" if self.name and key else self.name or key


@dataclass(frozen=True)
class GradeColumn:
    index: int
    title: str
    name: str
    """The assignment's name: the title without what the LMS adds."""
    number: str = ""
    maximum: str = ""
    """As written. Empty where the export does not say."""
    maximum_row: Row | None = None
    caution: str = ""
    guessed: bool = False
    """Its title is in a language that we do not know, so the instructor has to name it."""
    thousands_mark: str = ""
    """Where the title shows what a mark in `maximum` is."""


@dataclass(frozen=True)
class Sheet:
    layout: str
    """The layout of this LMS's downloads."""
    enrolments: tuple[Enrolment, ...]
    columns: tuple[GradeColumn, ...]
    above_maximum: Literal["kept", "skipped", "capped", "unknown"]
    """What the LMS does on import with a grade above the column's maximum."""
    has_teams: bool = False
    kept_columns: tuple[int, ...] | None = None
    """Those that go back beside the lab's, if not all may."""


def cells_of(row: Row, columns: list[int]) -> tuple[str, ...]:
    return tuple(filter(None, map(row.text, columns)))


def full_name(table: Table, first: tuple[str, ...], last: tuple[str, ...]) -> list[int]:
    """The columns that make up a name, where the export splits it."""
    return [column for column in (table.column(*first), table.column(*last)) if column is not None]


def key_columns(rows: Sequence[Row], columns: Iterable[int]) -> list[int]:
    """Those that hold ids, whatever their titles: no two cells are alike, and none is a name or a phrase."""
    texts = {column: [row.text(column) for row in rows if row.text(column)] for column in columns}
    return [
        column
        for column, own in texts.items()
        if own and len(set(own)) == len(own) and not any(" " in text or _is_name(text) for text in own)
    ]


def _is_name(word: str) -> bool:
    return word.isalpha() and not (word.islower() or word.isupper())
