"""Seven hands, from the ways that people type and paste them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable

from dicegrader.model.errors import InputError
from dicegrader.parts.yahtzee.boxes import BOXES
from dicegrader.text.display import counted

Hands = str | Iterable[str | int | Iterable[int]]

_JAVA_ARRAY = re.compile(r"^\s*new\s+String\s*\[\s*\]")
# Word processors curl the quotes, and web pages leave zero-width characters behind.
_PUNCTUATION = re.compile("[\\s,;{}\\[\\]()\"'`\u2018\u2019\u201c\u201d\u200b\ufeff]+")


def read_hands(hands: Hands) -> tuple[str, ...]:
    """Seven strings of five digits, or an `InputError` that names every malformed hand."""
    written = _split(hands) if isinstance(hands, str) else [_as_text(hand) for hand in hands]
    faults = [
        f"Hand {place}, {hand!r}, {fault}." for place, hand in enumerate(written, 1) if (fault := _fault_of(hand))
    ]
    if len(written) != len(BOXES):
        faults.insert(0, f"A card takes {len(BOXES)} hands such as 12345, but there are {len(written)}.")
    if faults:
        raise InputError("\n".join(faults[: len(BOXES) + 1]))
    return tuple(written)


def read_arguments(arguments: list[str]) -> tuple[str, ...]:
    """The hands on a command line, where the shell may have cut a pasted list anywhere."""
    pasted = " ".join(arguments)
    if len(arguments) == len(BOXES) and len(_split(pasted)) != len(BOXES):
        return read_hands(arguments)
    return read_hands(pasted)


def _split(text: str) -> list[str]:
    return [word for word in _PUNCTUATION.split(_JAVA_ARRAY.sub("", unicodedata.normalize("NFKC", text))) if word]


def _as_text(hand: object) -> str:
    if isinstance(hand, Iterable) and not isinstance(hand, str):
        dice = [str(die) for die in hand]
        # Joined as they are, (12, 3, 4, 5) would pass for five dice.
        return ("" if all(len(die) == 1 for die in dice) else ",").join(dice)
    return "".join(_split(str(hand)))


def _fault_of(hand: str) -> str | None:
    if stray := re.search("[^1-6]", hand):
        return f"contains {stray[0]!r}, but each die is one digit from 1 to 6"
    return None if len(hand) == 5 else f"has {counted(len(hand), 'digit')} instead of 5"
