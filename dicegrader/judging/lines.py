"""An output as a terminal shows it, where typing ends the line of each prompt."""

from __future__ import annotations

from typing import NamedTuple

from dicegrader.model.runs import Outcome


class Line(NamedTuple):
    """A line, or the part of one that starts `offset` characters in."""

    number: int
    offset: int
    text: str
    asks: bool = False
    """It was the last thing shown when the program asked for input."""
    turn: int = 0
    """How many reads came before it."""

    def after(self, length: int) -> Line:
        return self._replace(offset=self.offset + length, text=self.text[length:])


def lines_of(outcome: Outcome) -> list[Line]:
    """The lines with their ends, each cut where the program asked for input."""
    lines: list[Line] = []
    number, offset = 1, 0
    for turn, (start, end) in enumerate(zip((0, *outcome.reads), (*outcome.reads, None), strict=True)):
        first = len(lines)
        *whole, rest = outcome.stdout[start:end].decode("utf-8", "replace").split("\n")
        for text in whole:
            lines.append(Line(number, offset, text + "\n", turn=turn))
            number, offset = number + 1, 0
        if rest:
            lines.append(Line(number, offset, rest, turn=turn))
            offset += len(rest)
        shown = [index for index in range(first, len(lines)) if lines[index].text.strip()]
        if shown and end is not None:
            lines[shown[-1]] = lines[shown[-1]]._replace(asks=True)
    return lines
