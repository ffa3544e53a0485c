"""Reading a hint table as people paste, type or save it.

Every number in the file ends up as one of four things: a seed in a row, part of a label or of the odds, an entry of
`unchecked`, or an error. None is dropped silently.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from dicegrader.handout.hints.labels import LABEL, row_named
from dicegrader.handout.hints.layouts import Line, table_lines
from dicegrader.handout.hints.numbers import REMARK, has_number, seeds_in, without_odds
from dicegrader.model.errors import InputError
from dicegrader.parts.dice.hands import HINT_ROWS

_MAX_FAULTS = 20
_LIST_NUMBER = re.compile(r"^\s*\d{1,2}[.)]\s+")
_WORD = re.compile(r"(?<!\w)[^\W\d_]+")
_JOINING_WORDS = frozenset({"and", "or", "also", "etc", "rare", "very"})
_LEADING_WORDS = _JOINING_WORDS | {"seed", "seeds", "try", "use", "only", "e", "g", "for", "example", "examples"}
_SEED_THEN_LABEL = re.compile(r"\W*?(-?\d+)\"?\s*[,;:|=\t-][\s\"]*(.*?)\W*")
_NAMED_LIST = re.compile(r"(.*[^\W\d_])([\W_]*)(\d[\d\W]*)")
_TITLE_WORDS = re.compile(
    r"\b(?:hints?|lab|assignment|homework|hw|project|exercise|course|section|week|table|page|date|due|updated|year"
    r"|version|total|copyright|spring|summer|fall|autumn|winter"
    r"|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:r?uary|ch|il|e|y|ust|t?ember|ober)?)\b",
    re.I,
)
_PAIR_IN_BRACKETS = re.compile(r"(?<=straight) *\(((?:and|with|plus|[+&]) [^()]*?(?:pair|kind))\)", re.I)
_DATE_OR_TIME = re.compile(r"\d{1,4}([-/.])\d\d?\1\d{1,4}|\d\d?:\d\d(?::\d\d)?")


class ListedSeed(NamedTuple):
    seed: int
    row: str
    line: int | None


@dataclass
class ListedTable:
    seeds: list[ListedSeed] = field(default_factory=list)
    unchecked: list[Line] = field(default_factory=list)
    """Titles and remarks with a number in them, which was not taken for a seed."""


def read_table(data: bytes) -> ListedTable:
    """The seeds of each row. An `InputError` names every line that might hold seeds but cannot be read."""
    reader = _Reader()
    faults = []
    for line in _with_whole_labels(table_lines(data)):
        try:
            reader.read(line)
        except InputError as error:
            faults.append(f"Line {line.number}: {error}" if line.number else str(error))
    if not reader.table.seeds and not (faults and reader.found_label):
        raise InputError("There is no hint table in it. Expected rows such as 'Full house: 32, 52, 124'.")
    if faults:
        more = [f"{len(faults) - _MAX_FAULTS:,} more lines cannot be read."] if len(faults) > _MAX_FAULTS else []
        raise InputError("\n".join(faults[:_MAX_FAULTS] + more))
    return reader.table


def _with_whole_labels(lines: list[Line]) -> Iterator[Line]:
    """Join each two lines that a label was wrapped across."""
    filled = [line for line in lines if line.text.strip()]
    joined = ""
    for line, following in pairwise([*filled, Line(None, "")]):
        text = joined + line.text
        labels = LABEL.finditer(f"{text} {following.text}", max(0, len(text) - 80))
        # A label that is whole on the next line needs no help, though the last seed above may look like its start.
        wrapped = any(label.start() < len(text) < label.end() and _is_worded(label, len(text)) for label in labels)
        joined = text + " " if wrapped else ""
        if not wrapped:
            yield Line(line.number, text)


def _is_worded(label: re.Match[str], line_end: int) -> bool:
    return bool(_WORD.search(label.string, label.start(), line_end)) or not LABEL.match(label.string[line_end:].strip())


def _words(text: str) -> set[str]:
    return {word.lower() for word in _WORD.findall(text)}


class _Reader:
    def __init__(self) -> None:
        self.table = ListedTable()
        self.found_label = False
        self._row: str | None = None
        """The row that a line of bare numbers continues."""

    def read(self, line: Line) -> None:
        text = _PAIR_IN_BRACKETS.sub(r" \1", line.text)
        if (bullet := _LIST_NUMBER.match(text)) and LABEL.match(text[bullet.end() :].lstrip("*_")):
            text = text[bullet.end() :]
        if (flipped := _SEED_THEN_LABEL.fullmatch(text[:200])) and len(text) < 200 and LABEL.fullmatch(flipped[2]):
            text = f"{flipped[2]}: {flipped[1]}"
        if first := LABEL.match(text.lstrip()):
            self.found_label |= first.string[first.end() :].startswith(":")
        labels = _labels_of_rows(REMARK.sub(lambda remark: "~" * len(remark[0]), text))
        self._read_unlabelled(text[: labels[0].start()] if labels else text, line)
        for label, following in zip(labels, [*labels[1:], None], strict=False):
            self.found_label = True
            self._row = row_named(label)
            rest = text[label.end() : following.start() if following else None]
            self._read_seeds(re.sub(r"^[.-]+", " ", rest), self._row, line)

    def _read_seeds(self, text: str, row: str, line: Line) -> None:
        text = without_odds(text, row)
        bare, remarks = REMARK.sub(" ", text), REMARK.findall(text)
        if not has_number(bare):
            # With no seed outside them, brackets of numbers are the list itself: `Nothing: [104, 137]`.
            lists = [remark for remark in remarks if not _words(remark) and "*" not in remark]
            bare, remarks = " ".join(lists), [remark for remark in remarks if remark not in lists]
        self.table.seeds += [ListedSeed(seed, row, line.number) for seed in seeds_in(bare)]
        for remark in remarks:
            self._leave_unchecked(remark.replace(" *)", ")"), line)

    def _read_unlabelled(self, text: str, line: Line) -> None:
        bare = REMARK.sub(" ", without_odds(text, self._row))
        if _DATE_OR_TIME.search(bare) and not has_number(_DATE_OR_TIME.sub("", bare)):
            bare = "date"
        only_numbers = _words(bare) <= _JOINING_WORDS
        if self._row and only_numbers:
            self._read_seeds(text, self._row, line)
            return
        self._row = None
        numbers = len(re.findall(r"\d+", bare))
        if only_numbers and numbers > (0 if self.found_label else 1):
            raise InputError(f"cannot tell which row {_quoted(text)} belongs to. Put the row's name before it.")
        if _is_unknown_row(bare):
            raise InputError(f"{_quoted(text)} is none of the rows: {', '.join(HINT_ROWS)}.")
        self._leave_unchecked(without_odds(text, None), line)

    def _leave_unchecked(self, text: str, line: Line) -> None:
        if has_number(text):
            self.table.unchecked.append(Line(line.number, " ".join(text.split())))


def _labels_of_rows(text: str) -> list[re.Match[str]]:
    """The labels that start a row, as opposed to those in a sentence or inside a longer name that we do not know."""
    found = list(LABEL.finditer(text))
    labels: list[re.Match[str]] = []
    for index, label in enumerate(found):
        before = text[found[index - 1].end() if index else 0 : label.start()]
        after = text[label.end() : found[index + 1].start() if index + 1 < len(found) else None]
        words_before = _words(re.split(r"[\d:]", before)[-1]) - {"rare", "seed", "seeds", "hints", "for"}
        words_after = _words(re.split(r"\d", after, maxsplit=1)[0].partition(":")[0]) - _LEADING_WORDS
        if words_before or words_after or (index and not re.search(r"[\d:]", before)):
            if labels and has_number(after):
                raise InputError(f"cannot tell which row the numbers after {label[0]!r} belong to.")
            if not labels:
                return []
        elif labels and re.fullmatch(r"\d\s+pair", label[0], re.I):
            raise InputError(f"{label[0]!r} could be a row, or a seed and a row. Start each row on a line of its own.")
        else:
            labels.append(label)
    return labels


def _is_unknown_row(text: str) -> bool:
    """Whether a line without a label ends in what looks like a list of seeds, and so cannot pass for a title."""
    listed = _NAMED_LIST.fullmatch(text.strip()[-300:])
    if listed is None:
        return bool(re.search(r"\d\s*[,;]\s*\d+\s*[,;]\s*\d", text))
    name, separator, numbers = listed.groups()
    count = len(re.findall(r"\d+", _DATE_OR_TIME.sub("", numbers)))
    if _TITLE_WORDS.search(name) and not LABEL.search(name):
        return count > 2
    return count > 1 or (count == 1 and bool(separator.strip(" ") or LABEL.search(name)))


def _quoted(text: str) -> str:
    text = " ".join(text.split())
    return repr(text if len(text) <= 60 else text[:57] + "...")
