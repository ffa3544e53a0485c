"""Telling which entries of one student's folder are earlier attempts. Internal."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from dicegrader.intake import dates, limits, names
from dicegrader.intake.tree import Node, listing

# Not any word before a number: `week1` and `week2` are two projects.
_COUNTER = re.compile(
    r"(?<![^\W\d_])(?:attempt|revision|versuch|intento|tentativ[aeo]|poging)[-_ #]*(?P<number>\d{1,4})(?!\d)", re.I
)
# What may differ between attempts besides: an ending, such as that of VPL's `.ceg` reports, and Schoology's status.
_INCIDENTAL = re.compile(r"\.[a-z]+\Z|(?<![a-z])(?:late|on time)(?![a-z])|[\W_]", re.I)


class Series(NamedTuple):
    """Entries whose names differ only in a date or an attempt's number."""

    marks: dict[Node, str]
    """Each entry's date or number, as written."""
    latest: set[str]
    """Empty where the dates cannot be put in order."""

    @property
    def earlier(self) -> list[Node]:
        return [node for node, mark in self.marks.items() if mark not in self.latest]


class _Marked(NamedTuple):
    node: Node
    stamp: re.Match[str] | None
    counter: re.Match[str] | None


def attempts_among(nodes: Iterable[Node]) -> Iterator[Series]:
    by_rest: dict[tuple[str, bool, bool], list[_Marked]] = {}
    for node in nodes:
        if node.is_folder or names.is_java(node.name) or names.is_archive(node.name):
            name = node.name if node.is_folder else names.stem(node.name)
            stamp = next((match for match in dates.STAMP.finditer(name) if dates.is_real(match[0])), None)
            name = name.replace(stamp[0], " ") if stamp else name
            # `Attempt1.java` is a class like any other.
            counter = None if names.is_java(node.name) else _COUNTER.search(name)
            if stamp or counter:
                rest = _INCIDENTAL.sub("", name.replace(counter[0], "") if counter else name)
                by_rest.setdefault((rest, bool(stamp), bool(counter)), []).append(_Marked(node, stamp, counter))
    for entries in by_rest.values():
        series = _series(entries)
        if len(set(series.marks.values())) > 1 and _hold_one_program(entries):
            yield series


def _series(entries: list[_Marked]) -> Series:
    if counters := {entry.node: entry.counter for entry in entries if entry.counter}:
        last = max(int(counter["number"]) for counter in counters.values())
        latest = {counter[0] for counter in counters.values() if int(counter["number"]) == last}
        return Series({node: counter[0] for node, counter in counters.items()}, latest)
    stamps = {entry.node: entry.stamp[0] for entry in entries if entry.stamp}
    return Series(stamps, dates.latest_of(stamps.values()))


def _hold_one_program(entries: list[_Marked]) -> bool:
    """Sites write a time or a number. A day alone may be a student's own folder for that day's lab."""
    sources = [_source_names(entry.node, limits.FOLDER_DEPTH) for entry in entries]
    if all(entry.counter or (entry.stamp and entry.stamp["hour"]) for entry in entries):
        return any(sources)
    return any(sources) and all(own == sources[0] for own in sources)


def _source_names(node: Node, depth: int) -> set[str]:
    """Of the sources and archives, without their dates."""
    if not node.is_folder:
        return {dates.STAMP.sub("", node.name)} if names.is_java(node.name) or names.is_archive(node.name) else set()
    inside = (child for child in listing(node) if not names.is_junk(child.name) and not names.is_hidden(child.name))
    return {name for child in inside for name in _source_names(child, depth - 1)} if depth else set()
