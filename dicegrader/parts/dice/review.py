"""Listing the lines that could not be read, each with the wording that the instructor could accept."""

from __future__ import annotations

import re
from collections.abc import Mapping

from dicegrader.model.results import ReviewItem, Wording
from dicegrader.model.runs import Case
from dicegrader.parts.dice.cases import dice_cases
from dicegrader.parts.dice.findings import RollCheck
from dicegrader.parts.dice.hands import Combination, HandKind, best_multiple, best_straight
from dicegrader.parts.dice.layouts import Role
from dicegrader.parts.dice.phrases import NUMBER_WORDS
from dicegrader.parts.dice.wording import placeholders
from dicegrader.text.display import counted, quote

_MAX_ITEMS = 12
_FACE = re.compile(rf"(?<!\d)\d(?!\d)|\b(?:{'|'.join(NUMBER_WORDS)})(?=(?:e?s)?\b)", re.IGNORECASE)

_Sighting = tuple[Case, str, Combination]


def unreadable_lines(findings: Mapping[Case, RollCheck]) -> tuple[ReviewItem, ...]:
    sightings: dict[tuple[HandKind, str], list[_Sighting]] = {}
    for case, finding in findings.items():
        for role, line in finding.verdict.unreadable:
            dice = finding.printed or dice_cases().dice[case]
            meant = best_multiple(dice) if role is Role.MULTIPLES else best_straight(dice)
            if meant:
                sightings.setdefault((meant.kind, _FACE.sub("#", line)), []).append((case, line, meant))
    return tuple(_item(kind, seen) for (kind, _), seen in list(sightings.items())[:_MAX_ITEMS])


def _item(kind: HandKind, sightings: list[_Sighting]) -> ReviewItem:
    case, line, _ = min(sightings, key=lambda sighting: sighting[0].rank)
    shape = _template(kind, sightings)
    has_faces = kind.is_straight or all(f"{{{name}}}" in shape for name in placeholders(kind.value))
    message = f"The line {quote(line)} could not be read, and earned nothing in {counted(len(sightings), 'case')}."
    if not has_faces:
        message += " It does not give the roll's faces, so no accepted wording would make it right."
    wording = Wording(kind.value, shape) if has_faces else None
    return ReviewItem("unreadable-line", message, line, case.input, shape, wording)


def _template(kind: HandKind, sightings: list[_Sighting]) -> str:
    """The line with a placeholder for each number that is the same face of the roll wherever the line was seen."""
    line = sightings[0][1]
    spots = list(_FACE.finditer(line))
    rows = [([_digit(number) for number in _FACE.findall(text)], meant.faces) for _, text, meant in sightings]
    if kind.is_straight:
        faces = rows[0][1]
        run = "".join(map(str, faces))
        for start in range(len(spots)):
            for end in range(len(spots), start + 1, -1):
                if all(sorted(numbers[start:end]) in (list(meant), [meant[0], meant[-1]]) for numbers, meant in rows):
                    return line[: spots[start].start()] + "{faces}" + line[spots[end - 1].end() :]
        return line.replace(run, "{faces}")
    unused = list(placeholders(kind.value))
    for position, spot in reversed(list(enumerate(spots))):
        names = [
            name
            for index, name in enumerate(placeholders(kind.value))
            if all(numbers[position] == meant[index] for numbers, meant in rows)
        ]
        if not names and kind is HandKind.TWO_PAIR and all(numbers[position] in meant for numbers, meant in rows):
            names = unused[-1:]
        if names:
            unused = [name for name in unused if name != names[0]]
            line = f"{line[: spot.start()]}{{{names[0]}}}{line[spot.end() :]}"
    return line


def _digit(number: str) -> int:
    return int(number) if number.isdecimal() else NUMBER_WORDS.index(number.casefold())
