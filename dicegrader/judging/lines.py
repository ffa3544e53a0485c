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
    start: int = 0
    """How many bytes were printed before it."""

    def after(self, length: int) -> Line:
        return self._replace(offset=self.offset + length, text=self.text[length:])


def lines_of(outcome: Outcome) -> list[Line]:
    """The lines with their ends, each cut where the program asked for input."""
    lines: list[Line] = []
    number, offset = 1, 0
    for turn, (start, end) in enumerate(zip((0, *outcome.reads), (*outcome.reads, None), strict=True)):
        first = len(lines)
        *whole, rest = outcome.stdout[start:end].split(b"\n")
        at = start
        for data in whole:
            lines.append(Line(number, offset, data.decode("utf-8", "replace") + "\n", False, turn, at))
            number, offset, at = number + 1, 0, at + len(data) + 1
        if rest:
            lines.append(Line(number, offset, rest.decode("utf-8", "replace"), False, turn, at))
            offset += len(lines[-1].text)
        shown = [index for index in range(first, len(lines)) if lines[index].text.strip()]
        if shown and end is not None:
            lines[shown[-1]] = lines[shown[-1]]._replace(asks=True)
    return lines
