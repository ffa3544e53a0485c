"""Telling the seeds in a row's text from its odds and remarks."""

from __future__ import annotations

import re

from dicegrader.handout.hints.odds import ALL_ROLLS, rolls_in
from dicegrader.model.errors import InputError

REMARK = re.compile(r"\([^()]*\)|\[[^][]*\]|\{[^{}]*\}|(?<=\s)(?:#|//)\s.*")

_JAVA_LONGS = range(-(2**63), 2**63)
_PERCENTAGE = re.compile(r"(?<!\d)(?:\d{1,3}\.\d+|\d{1,2}(?:,\d{1,3})?|100) ?%")
_RATIO = re.compile(r"(?<!\d)(\d,\d{3}|\d{1,4}) ?(/|in|of|out of) ?(\d,\d{3}|\d{1,4})(?![\d/])", re.I)
_WORD_WITH_DIGIT = re.compile(r"(?<![\w.-])(?=[\w.-]*\d)[\w.-]+")
_SEED = re.compile(r"(-?[0-9]{1,30})(?:\.0{1,2}|[lL])?")
_THOUSANDS = re.compile(r"(?<!\d)(?<!\d,)[1-9]\d{0,2}(?:,\d{3})+(?!,?\d)")


def has_number(text: str) -> bool:
    return re.search(r"\d", text) is not None


def without_odds(text: str, row: str | None) -> str:
    """`text` without `6 in 7776`, `1/1296` or `0.08%`. Other numbers with a slash between them stay: they are seeds."""

    def drop_if_odds(match: re.Match[str]) -> str:
        some, of = int(match[1].replace(",", "")), int(match[3].replace(",", ""))
        is_exact = of == ALL_ROLLS or (row is not None and some * ALL_ROLLS == of * rolls_in(row))
        is_odds = is_exact or (some == 1 and match[2] != "/")
        return " " if is_odds else match[0]

    def drop_percentage(match: re.Match[str]) -> str:
        # In `84,15%` the comma may part a seed from the odds, so only a figure near the row's own is a decimal.
        whole, comma, _ = match[0].partition(",")
        return whole if comma and (row is None or int(whole) != 100 * rolls_in(row) // ALL_ROLLS) else " "

    return _PERCENTAGE.sub(drop_percentage, _RATIO.sub(drop_if_odds, text))


def seeds_in(text: str) -> list[int]:
    """Every number in `text`, or an `InputError` for one that is no seed or could be read in two ways."""
    separate = _numbers(text)
    joined_text = _THOUSANDS.sub(lambda match: match[0].replace(",", ""), text)
    # Commas can only be thousands marks where something else parts the seeds.
    if joined_text == text or re.search(r"\d,\d", joined_text) or len(joined := _numbers(joined_text)) == 1:
        return separate
    readings = [seeds for seeds in (separate, joined) if seeds == sorted(seeds)]
    if not readings:
        raise InputError(
            f"{_THOUSANDS.findall(text)[0]} could be one seed or several. Drop the comma, or put a space after it."
        )
    return readings[0]


def _numbers(text: str) -> list[int]:
    seeds = []
    for word in _WORD_WITH_DIGIT.findall(re.sub(r"\.{2,}(?!\.*\d)|_+(?!\d)|(?<!\d)_+", " ", text)):
        match = _SEED.fullmatch(word.rstrip(".-"))
        if match is None:
            raise InputError(
                f"{word[:40]!r} is not a seed. Write each seed as a whole number, and remarks in brackets."
            )
        if int(match[1]) not in _JAVA_LONGS:
            raise InputError(f"{word} is not a seed: it does not fit in a Java long.")
        seeds.append(int(match[1]))
    return seeds
