"""Reading dice, frequencies and totals that are not laid out as the handout shows."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache

from dicegrader.labs.dice.layouts import Role
from dicegrader.labs.dice.phrases import NUMBER_WORDS, normalise
from dicegrader.labs.hands import DICE_COUNT, FACES

Values = tuple[int, ...]

_LABELS = (
    (Role.FREQUENCIES, re.compile(r"\b(?:fre[qck]|count|oc+ur|tall|times\b|histo|appear|how many|number of|distrib)")),
    (Role.TOTAL, re.compile(r"\b(?:tot|sum|add(?:s|ed)? (?:up|to)|altogether)|\+.*=")),
    (Role.ROLLED, re.compile(r"\b(?:rol|dice\b|die\b|thr[eo]w|toss|hand\b)")),
)
_NEXT_LABEL = re.compile(r"(?<=[\d\]})])[\s,.;|]*(?=(?:[a-z]+ ){0,3}(?:freq|counts?\b|tot|sum\b))", re.IGNORECASE)
_WORDS_AS_INDEXES = re.compile(rf"\b({'|'.join(NUMBER_WORDS)})(?:e?s)?\b", re.IGNORECASE)


@lru_cache(maxsize=4096)
def label_of(text: str) -> Role | None:
    """What the words of a line say that it holds."""
    lowered = text.lower()
    for role, pattern in _LABELS:
        if pattern.search(lowered):
            is_list_of_totals = role is Role.TOTAL and len(numbers_in(text)) > DICE_COUNT and "+" not in text
            return Role.FREQUENCIES if is_list_of_totals else role
    return None


@lru_cache(maxsize=4096)
def numbers_in(text: str) -> Values:
    in_digits = _WORDS_AS_INDEXES.sub(lambda word: normalise(word[0]), text)
    return tuple(int(number[:20]) for number in re.findall(r"([0-9]+)(?:\.0+\b(?!\.))?", in_digits))


@lru_cache(maxsize=4096)
def split_run_on(text: str) -> tuple[str, ...]:
    """The report lines in a line that lacks its line breaks."""
    for boundary in _NEXT_LABEL.finditer(text):
        first, rest = text[: boundary.start()], text[boundary.end() :]
        rest_label = label_of(re.split(r"\d", rest)[0])
        if len(numbers_in(first)) >= DICE_COUNT and rest_label and label_of(first) is not rest_label:
            return (first, *split_run_on(rest))
    after_total = re.match(r"(\D*(?:tot|sum)\D*\d+)[\s,.;|]*(\D{3}.*)", text, re.IGNORECASE)
    return (after_total[1], after_total[2]) if after_total else (text,)


def read_total(text: str) -> Values | None:
    """The number after the last `=` or `:`, or else the first that does not count the dice."""
    numbers = numbers_in(re.sub(r"(?i)\b(?:5|five) (?:dice|rolls)", "", re.split(r"[=:](?=\D*\d)", text)[-1]))
    return (numbers[0],) if numbers else None


@lru_cache(maxsize=4096)
def read_series(text: str, role: Role) -> Values | None:
    """The five dice or six counts in the text of one or more lines. Any other number of values is a wrong answer."""
    length = DICE_COUNT if role is Role.ROLLED else len(FACES)
    # A label can hold numbers of its own: "Rolling 5 dice with seed 32: ...".
    texts = (text, *re.split(r"[:\n]", text, maxsplit=1)[1:])
    readings = [values for part in texts for values in _readings(part, length, role)]
    fitting = [values for values in readings if len(values) == length]
    nearly = [values for values in readings if abs(len(values) - length) == 1]
    return next(iter(fitting + nearly), None)


def _readings(text: str, length: int, role: Role) -> list[Values]:
    """The ways to take the numbers, likeliest first."""
    # Columns with nothing between them: "1-> 42-> 5".
    columns = re.findall(r"(\d) ?-+> ?(\d)", text)
    arrows = text.count("->")
    numbers = (
        tuple(int(digit) for column in columns for digit in column) if 1 < arrows == len(columns) else numbers_in(text)
    )
    if len(numbers) == 1 and (digits := re.search(r"\d{5,7}", text)):
        numbers = tuple(map(int, digits[0]))
    half = len(numbers) // 2
    readings = []
    if len(numbers) % 2 == 0 and half >= DICE_COUNT - 1:
        for indexes, values in (
            (numbers[::2], numbers[1::2]),
            (numbers[:half], numbers[half:]),
            (numbers[1::2], numbers[::2]),
        ):
            if _counts_up(indexes):
                readings.append(_without_unused_slot(values, length))
            elif role is Role.FREQUENCIES and _counts_up(indexes[::-1]):
                readings.append(tuple(values[::-1]))
    if role is Role.FREQUENCIES and sum(numbers) != DICE_COUNT and len(numbers) % 2 == 0:
        # Only the faces that came up: {2=3, 6=2}.
        counts = dict(zip(numbers[::2], numbers[1::2], strict=True))
        if len(counts) == half and set(counts) <= set(FACES) and sum(counts.values()) == DICE_COUNT:
            readings.append(tuple(counts.get(face, 0) for face in FACES))
    return readings or [_without_unused_slot(numbers, length)]


def _counts_up(indexes: Sequence[int]) -> bool:
    return indexes[0] in (0, 1) and list(indexes) == list(range(indexes[0], indexes[0] + len(indexes)))


def _without_unused_slot(values: Sequence[int], length: int) -> Values:
    """The lab's arrays start at index 1, and printing a whole one shows the 0 in front."""
    return tuple(values[1:] if len(values) == length + 1 and values[0] == 0 else values)
