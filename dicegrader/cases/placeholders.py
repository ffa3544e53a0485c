"""The `${...}` in a lab file's cases."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

_PLACEHOLDER = re.compile(r"\$\$\{|\$\{(?:([^}]*)\})?")
_RANGE = re.compile(r"\s*(-?[0-9]{1,19}(?:\.[0-9]{1,15})?)\s*\.\.\s*(-?[0-9]{1,19}(?:\.[0-9]{1,15})?)\s*")
_JAVA_TEXT = re.compile(r'"(?:\\.|[^"\\])*"|\'(?:\\.|[^\'\\])*\'')
LARGEST_LONG = 2**63 - 1


class Placeholder(NamedTuple):
    """Stands for a whole number from `low` to `high`: a choice's place, or a decimal without its point."""

    low: int
    high: int
    places: int = 0
    choices: tuple[str, ...] = ()
    is_seed: bool = False

    @property
    def size(self) -> int:
        return self.high - self.low + 1

    @property
    def is_range(self) -> bool:
        return not self.choices and not self.is_seed

    def text(self, number: int) -> str:
        if self.choices:
            return self.choices[number]
        return f"{Decimal(number).scaleb(-self.places):f}" if self.places else str(number)


SEED = Placeholder(1, LARGEST_LONG, is_seed=True)


class Text(NamedTuple):
    """Fixed pieces, with a placeholder between each two."""

    pieces: tuple[str, ...]
    placeholders: tuple[Placeholder, ...]

    def filled(self, values: Iterator[str]) -> str:
        return self.pieces[0] + "".join([next(values) + piece for piece in self.pieces[1:]])


def parse_text(source: str) -> Text:
    """Raises ValueError, whose message names every bad placeholder."""
    pieces, placeholders, mistakes = [""], [], []
    position = 0
    for match in _PLACEHOLDER.finditer(source):
        pieces[-1] += source[position : match.start()]
        position = match.end()
        if match[0] == "$${":
            pieces[-1] += "${"
            continue
        try:
            placeholders.append(_placeholder(match[1]))
        except ValueError as mistake:
            mistakes.append(f"{match[0][:60]} {mistake}")
        pieces.append("")
    pieces[-1] += source[position:]
    if mistakes:
        raise ValueError("; ".join(dict.fromkeys(mistakes)))
    return Text(tuple(pieces), tuple(placeholders))


def parse_java(source: str) -> Text:
    """With an `L` after each number that may not fit in an `int`."""
    pieces, placeholders = parse_text(source)
    marked = list(pieces)
    for at, placeholder in enumerate(placeholders, 1):
        is_long = not placeholder.places and max(-placeholder.low, placeholder.high) >= 2**31
        is_in_text = '"' in _JAVA_TEXT.sub("", "".join(pieces[:at]))
        if is_long and not is_in_text and not re.match(r"[\w.]", pieces[at]):
            marked[at] = "L" + pieces[at]
    return Text(tuple(marked), placeholders)


def placeholders_in(texts: Sequence[Text]) -> tuple[Placeholder, ...]:
    return tuple(placeholder for text in texts for placeholder in text.placeholders)


def _placeholder(inside: str | None) -> Placeholder:
    if inside is None:
        raise ValueError("is not closed. For the characters themselves, write $${")
    if inside.strip() == "seed":
        return SEED
    if "|" in inside:
        choices = tuple(inside.split("|"))
        return Placeholder(0, len(choices) - 1, choices=choices)
    if not (ends := _RANGE.fullmatch(inside)):
        raise ValueError("is no placeholder: write ${1..9}, ${0.5..9.5}, ${a|b} or ${seed}")
    places = max(len(end.partition(".")[2]) for end in ends.groups())
    low, high = (int(Decimal(end).scaleb(places)) for end in ends.groups())
    if low > high:
        raise ValueError("runs backwards: the smaller end comes first")
    if high - low >= LARGEST_LONG:
        raise ValueError("has more values than a long can count")
    return Placeholder(low, high, places)
