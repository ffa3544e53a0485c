"""Recognising the lines that are laid out exactly as the lab's wording says, whatever values they hold."""

from __future__ import annotations

import re
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from dicegrader.parts.dice.hands import DICE_COUNT, Combination, HandKind
from dicegrader.parts.dice.phrases import NUMBER_WORDS
from dicegrader.parts.dice.wording import DiceWording, placeholders

MAX_READ_CHARS = 400
_NUMBER = r"-?\d{1,20}"
_NOT_A_VALUE = re.compile(r"(?<= )(?:[\[\w$.;]+@[0-9a-f]+|null)\b")
_FACE_WORDS = "|".join(NUMBER_WORDS)


class Role(IntEnum):
    """The kinds of report line, in the order that they are printed."""

    ROLLED = 1
    FREQUENCIES = 2
    TOTAL = 3
    MULTIPLES = 4
    STRAIGHTS = 5

    @property
    def criterion(self) -> str:
        return self.name.lower()


Value = tuple[int, ...] | Combination


class Match(NamedTuple):
    role: Role
    value: Value


def role_of(claim: Combination) -> Role:
    return Role.STRAIGHTS if claim.kind.is_straight else Role.MULTIPLES


def mask_numbers(text: str) -> str:
    return re.sub(r"\d+", "#", text)


class Layouts:
    def __init__(self, wording: DiceWording) -> None:
        self.wording = wording
        templates = wording.templates
        self._column = _pattern(templates["column"], {"index": _NUMBER, "value": _NUMBER})
        self._total = _pattern(templates["total"].rstrip(), {"total": _NUMBER})
        numbers = {name: _NUMBER for kind in HandKind for name in placeholders(kind.value)}
        ours = numbers | {"faces": rf"{_NUMBER}(?: {_NUMBER})*"}
        # An accepted wording may spell its faces in words, and separate a straight's in any way.
        face = rf"(?:\d|{_FACE_WORDS})"
        theirs = dict.fromkeys(numbers, face) | {"faces": rf"{face}(?:(?:\W{{0,3}}|\W\w{{1,7}}\W){face}){{1,5}}"}
        self._claims = [(kind, _pattern(templates[kind.value].rstrip(), ours), False) for kind in HandKind]
        self._claims += [(kind, _pattern(text.strip(), theirs, re.IGNORECASE), True) for kind, text in wording.accepted]
        self._samples = [
            mask_numbers(line)
            for dice in (
                (1, 1, 1, 1, 1),
                (1, 1, 1, 1, 2),
                (1, 1, 1, 2, 2),
                (1, 1, 1, 2, 3),
                (1, 1, 2, 2, 3),
                (1, 1, 2, 3, 4),
                (1, 2, 3, 4, 5),
            )
            for line in wording.report_lines(dice)
        ]
        self.match = lru_cache(maxsize=16384)(self._match)

    def starts_a_line(self, text: str) -> bool:
        """Whether the text is how some right line begins."""
        masked = mask_numbers(text)
        return any(sample.startswith(masked) for sample in self._samples)

    def _match(self, line: str) -> Match | None:
        if len(line) > MAX_READ_CHARS:
            return None
        # An array or a null printed in a number's place is a wrong value, not a wrong layout.
        line = _NOT_A_VALUE.sub("-1", line)
        for role in (Role.ROLLED, Role.FREQUENCIES):
            label = self.wording.templates[role.criterion]
            if line.startswith(label) and (values := self._columns(line, len(label))):
                if role is Role.FREQUENCIES and sum(values) == DICE_COUNT and 0 not in values:
                    # Only the faces that came up, which is right values in another layout. With five of them it
                    # could as well be a loop that stops short, and neither program is charged on a guess.
                    return Match(role, (*values, 0)) if len(values) == DICE_COUNT else None
                return Match(role, values)
        if total := self._total.fullmatch(line):
            return Match(Role.TOTAL, (int(total["total"]),))
        for kind, pattern, is_accepted in self._claims:
            found = pattern.fullmatch(line.strip() if is_accepted else line)
            if found and (claim := _claim(kind, found, is_accepted)):
                return Match(role_of(claim), claim)
        return None

    def _columns(self, line: str, position: int) -> tuple[int, ...]:
        """The values, however many: a column too few is a wrong value, not a wrong layout."""
        column = self.wording.templates["column"]
        padded = line + column[len(column.rstrip()) :]
        values: list[int] = []
        while position < len(line):
            found = self._column.match(padded, position)
            if not found or found.groupdict().get("index", str(len(values) + 1)) != str(len(values) + 1):
                return ()
            values.append(int(found["value"]))
            position = found.end()
        return tuple(values)


def _pattern(template: str, values: dict[str, str], flags: int = 0) -> re.Pattern[str]:
    pattern = re.escape(template)
    for name, value in values.items():
        escaped = re.escape(f"{{{name}}}")
        pattern = pattern.replace(escaped, f"(?P<{name}>{value})", 1).replace(escaped, f"(?P={name})")
    return re.compile(pattern, flags | re.ASCII)


def _claim(kind: HandKind, found: re.Match[str], is_accepted: bool) -> Combination | None:
    text = " ".join(found[name] for name in placeholders(kind.value) if name in found.re.groupindex).lower()
    tokens = re.findall(rf"\d|{_FACE_WORDS}" if is_accepted else _NUMBER, text)
    faces = [NUMBER_WORDS.index(token) if token.isalpha() else int(token) for token in tokens]
    if kind is HandKind.TWO_PAIR:
        faces.sort(reverse=True)
    elif kind.is_straight and is_accepted:
        faces = list(range(min(faces), max(faces) + 1)) if len(faces) == 2 else sorted(faces)
    elif kind.is_straight and (faces != sorted(set(faces)) or max(faces, default=0) > 99):
        # Perhaps the right faces in another order, or run together, which is for the loose reader to say.
        return None
    return Combination(kind, tuple(faces))
