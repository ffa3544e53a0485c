"""Telling a program's wording from its values, by what stays the same over many runs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

_MAX_STARTS = 12
# A record of up to four fields may be echoed a field at a time.
_STRIDES = (1, 2, 3, 4)


class Row(NamedTuple):
    """A line as its shape and what fills the shape's slots. Each lab knows what can fill one."""

    shape: str
    fillers: tuple[Hashable, ...]


class Use(Enum):
    WORDING = auto()
    ECHO = auto()
    VALUE = auto()


@dataclass(frozen=True, eq=False)
class Template:
    """The first, second or later line of one shape in a run."""

    shape: str
    slots: tuple[Use, ...]
    is_usual: bool = False
    """Nearly every run has it."""


class Templates:
    def __init__(self, runs: Sequence[tuple[Sequence[Hashable], Sequence[Row]]], min_sightings: int) -> None:
        """From each run's input and rows. In a template seen less than `min_sightings` times, nothing is wording."""
        sightings: dict[tuple[str, int], list[tuple[Sequence[Hashable], Row]]] = {}
        for typed, rows in runs:
            for key, row in _keyed(rows):
                sightings.setdefault(key, []).append((typed, row))
        self._known = {
            key: Template(key[0], tuple(_slots(seen, min_sightings)), len(seen) >= 0.9 * len(runs))
            for key, seen in sightings.items()
        }

    def of(self, rows: Iterable[Row]) -> list[Template]:
        """Each row's template, for any run of the program."""
        return [
            self._known.get(key) or Template(row.shape, (Use.VALUE,) * len(row.fillers)) for key, row in _keyed(rows)
        ]


def _keyed(rows: Iterable[Row]) -> Iterator[tuple[tuple[str, int], Row]]:
    earlier: Counter[str] = Counter()
    for row in rows:
        yield (row.shape, earlier[row.shape]), row
        earlier[row.shape] += 1


def _slots(seen: Sequence[tuple[Sequence[Hashable], Row]], min_sightings: int) -> Iterator[Use]:
    for column in zip(*(row.fillers for _, row in seen), strict=True):
        if len(set(column)) == 1 and len(seen) >= min_sightings:
            yield Use.WORDING
        else:
            sightings = [(typed, [filler]) for (typed, _), filler in zip(seen, column, strict=True)]
            yield Use.ECHO if follows_input(sightings) else Use.VALUE


def follows_input(sightings: Sequence[tuple[Sequence[object], Sequence[object]]]) -> bool:
    """Whether, in every (input, printed) pair, the printed values are the input's from one start and at one stride."""
    first_input, first_printed = sightings[0]
    starts = [at for at, value in enumerate(first_input) if value == first_printed[0]]
    return any(
        all(list(typed[start::stride][: len(printed)]) == printed for typed, printed in sightings)
        for start in starts[:_MAX_STARTS]
        for stride in _STRIDES
    )
