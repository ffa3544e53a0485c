"""Reading dice, frequencies and totals that are not laid out as the handout shows."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache

from dicegrader.judging.templates import Row
from dicegrader.parts.dice.hands import DICE_COUNT, FACES
from dicegrader.parts.dice.layouts import Role
from dicegrader.parts.dice.phrases import NUMBER_WORDS, normalise, read_phrase

Values = tuple[int, ...]

_LABELS = (
    (Role.FREQUENCIES, re.compile(r"\b(?:fre[qck]|count|oc+ur|tall|time|histo|appear|how many|number of|distrib)")),
    (Role.TOTAL, re.compile(r"\b(?:tot|sum|add(?:s|ed)? (?:up|to)|altogether)|\+.*=")),
    (Role.ROLLED, re.compile(r"\b(?:rol|dice\b|die\b|thr[eo]w|toss|hand\b)")),
)
_NEXT_LABEL = re.compile(r"(?<=[\d\]})])[\s,.;|]*(?=(?:[a-z]+ ){0,3}(?:freq|counts?\b|tot|sum\b))", re.IGNORECASE)
_NUMBER_WORD = re.compile(rf"\b({'|'.join(NUMBER_WORDS)})(?:e?s)?\b", re.IGNORECASE)
# The first form is for columns with nothing between them: "1-> 42-> 5".
_NUMBER = re.compile(r"((?<=[> ])[0-9](?=[0-9] ?-+>)|[0-9]{1,3}(?:,[0-9]{3})+\b|[0-9]{1,20})(?:\.0+\b(?!\.))?")
_GRAMMAR = re.compile(r"\b(?:is|are|was|were|st|nd|rd|th)\b|s\b")


@lru_cache(maxsize=16384)
def row_of(text: str) -> Row:
    """The line's numbers, and its words without the grammar that follows those numbers."""
    in_digits = _NUMBER_WORD.sub(lambda word: normalise(word[0]), text.replace("#", " "))
    shape = " ".join(_GRAMMAR.sub("", _NUMBER.sub(" # ", in_digits).lower()).split())
    return Row(shape, tuple(int(number.replace(",", "")) for number in _NUMBER.findall(in_digits)))


@lru_cache(maxsize=4096)
def label_of(shape: str) -> Role | None:
    """What the words of a line say that it holds."""
    role = next((role for role, pattern in _LABELS if pattern.search(shape)), None)
    is_list_of_totals = role is Role.TOTAL and shape.count("#") > DICE_COUNT and "+" not in shape
    return Role.FREQUENCIES if is_list_of_totals else role


@lru_cache(maxsize=4096)
def split_run_on(text: str) -> tuple[str, ...]:
    """The report lines in a line that lacks its line breaks."""
    for boundary in _NEXT_LABEL.finditer(text):
        first, rest = row_of(text[: boundary.start()]), text[boundary.end() :]
        rest_label = label_of(re.split(r"\d", rest.lower())[0])
        if len(first.fillers) >= DICE_COUNT and rest_label and label_of(first.shape) is not rest_label:
            return (text[: boundary.start()], *split_run_on(rest))
    after_total = re.match(r"(\D*(?:tot|sum)\D*\d+)[\s,.;|]*(\D{3}.*)", text, re.IGNORECASE)
    return (after_total[1], after_total[2]) if after_total and read_phrase(after_total[2]) else (text,)


def as_series(values: Sequence[int], length: int) -> Values | None:
    """The values if there are about `length` of them. One too many or too few is a wrong answer."""
    if len(values) == 1 and values[0] >= 10 ** (DICE_COUNT - 1):
        values = [int(digit) for digit in str(values[0]).zfill(length)]
    if tuple(values[::2]) in (tuple(range(length)), tuple(range(1, length + 1))):
        # Where the dice never change, their templates cannot tell them from their indexes.
        values = values[1::2]
    # The lab's arrays start at index 1, and printing a whole one shows the 0 in front.
    while len(values) > length and values[0] == 0:
        values = values[1:]
    return tuple(values) if abs(len(values) - length) <= 1 else None


def as_sparse_counts(numbers: Sequence[int]) -> Values | None:
    """The counts, where only the faces that came up are listed: {2=3, 6=2}."""
    counts = dict(zip(numbers[::2], numbers[1::2], strict=False))
    if 2 * len(counts) == len(numbers) and set(counts) <= set(FACES) and sum(counts.values()) == DICE_COUNT:
        return tuple(counts.get(face, 0) for face in FACES)
    return None
