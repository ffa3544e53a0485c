"""The lab's text. `dicegrader roll` loads this module, so it imports little."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from dicegrader.parts.dice.hands import Combination, Dice, HandKind, best_multiple, best_straight, frequencies, roll

DEFAULT_WORDING = {
    "prompt": "Enter seed: ",
    "rolled": "The rolled dice:",
    "frequencies": "The frequencies:",
    "column": "  {index}-> {value}",
    "total": "The dice totaled {total}",
    HandKind.FIVE.value: "Five of a kind with {face}s",
    HandKind.FOUR.value: "Four of a kind with {face}s",
    HandKind.FULL_HOUSE.value: "Full house with three {triple}s and two {pair}s",
    HandKind.THREE.value: "Three of a kind with {face}s",
    HandKind.TWO_PAIR.value: "Two pair with {high}s and {low}s",
    HandKind.PAIR.value: "Two of a kind with {face}s",
    HandKind.NOTHING.value: "Nothing",
    HandKind.LONG_STRAIGHT.value: "Long straight: {faces}",
    HandKind.SHORT_STRAIGHT.value: "Short straight: {faces}",
}
SHOWN_KINDS = frozenset({HandKind.PAIR, HandKind.FULL_HOUSE, HandKind.SHORT_STRAIGHT})
"""The kinds whose lines the handout shows. Only their wording can cost a student points."""


def placeholders(key: str) -> tuple[str, ...]:
    """The placeholders of a piece of wording, in the order of a `Combination`'s faces."""
    return tuple(part.partition("}")[0] for part in DEFAULT_WORDING[key].split("{")[1:])


def fill(template: str, **values: object) -> str:
    """Not `str.format`: other braces in an instructor's wording are plain text."""
    for name, value in values.items():
        template = template.replace(f"{{{name}}}", str(value))
    return template


class DiceWording(NamedTuple):
    """What we print for each key of `DEFAULT_WORDING`, and the other wordings that the instructor accepts."""

    templates: Mapping[str, str] = DEFAULT_WORDING
    accepted: tuple[tuple[HandKind, str], ...] = ()

    @property
    def prompt(self) -> str:
        return self.templates["prompt"]

    def columns_line(self, key: str, values: Iterable[int]) -> str:
        column = self.templates["column"]
        return self.templates[key] + "".join(fill(column, index=i, value=value) for i, value in enumerate(values, 1))

    def total_line(self, total: int) -> str:
        return fill(self.templates["total"], total=total)

    def combination_line(self, combination: Combination) -> str:
        key = combination.kind.value
        if combination.kind.is_straight:
            return fill(self.templates[key], faces=" ".join(map(str, combination.faces)))
        return fill(self.templates[key], **dict(zip(placeholders(key), combination.faces, strict=False)))

    def report_lines(self, dice: Dice) -> list[str]:
        """Dice, frequencies, total, multiples and, if there is one, the straight."""
        straight = best_straight(dice)
        return [
            self.columns_line("rolled", dice),
            self.columns_line("frequencies", frequencies(dice)),
            self.total_line(sum(dice)),
            self.combination_line(best_multiple(dice)),
            *([self.combination_line(straight)] if straight else []),
        ]

    def report(self, seed: int) -> str:
        """All that the program prints after it has read the seed."""
        return "".join(line + "\n" for line in self.report_lines(roll(seed)))

    def transcript(self, seed: int) -> str:
        """The run as a terminal shows it, the typed seed included."""
        return f"{self.prompt}{seed}\n{self.report(seed)}"
