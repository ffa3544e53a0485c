"""What the words around an input say of it: its variable's name, and its prompt."""

from __future__ import annotations

import re

# What a person would type for such a thing. The reference seldom checks it, and a careful student may.
_USUAL_RANGES = (
    (r"\byear\b(?!s)", 1900, 2100),
    (r"\bmonth\b", 1, 12),
    (r"\bday\b(?! of (the )?(week|year))", 1, 28),
    (r"\bhour\b", 0, 23),
    (r"\b(minute|second)$", 0, 59),
    (r"\bage\b|how old", 1, 99),
    (r"\b(percent(age)?|pct|marks?|grades?|scores?)\b", 0, 100),
    (r"\b(index|idx|pos|position|row|col|column)$", 0, 3),
)
_RANGE = re.compile(r"(?<![\w.:/-])(-?[0-9]{1,7})\s*(?:-|to|and|\.\.\.?|through)\s*(-?[0-9]{1,7})(?![\w:/-]|\.[0-9])")
_SLASHED = re.compile(r"[(\[]\s*([\w+*-]{1,12}(?:\s*(?:/|,|, or| or)\s*[\w+*-]{1,12})+)\s*[)\]]")
_NUMBERED = re.compile(r"(?:^|(?<=[\s(\[,]))([0-9]{1,2})\s*(?:[).:=\]-]|for)\s*[A-Za-z]", re.MULTILINE)


def in_words(name: str) -> str:
    """`birthYear` as "birth year"."""
    return " ".join(re.sub(r"(?<=[a-z])(?=[A-Z])|[_0-9]", " ", name).lower().split())


def usual_range(name: str, prompt: str) -> tuple[int, int] | None:
    asked = " ".join(re.findall(r"[a-z]+", _last_line(prompt).lower()))
    for text in (in_words(name), asked):
        if re.search(r"\b(per|many|number of|num|count|total|rate)\b", text):
            return None
        for pattern, low, high in _USUAL_RANGES:
            if re.search(pattern, text):
                return low, high
    return None


def stated_range(prompt: str) -> tuple[int, int] | None:
    ranges = [(int(low), int(high)) for low, high in _RANGE.findall(_last_line(prompt))]
    return next((each for each in reversed(ranges) if each[0] < each[1]), None)


def stated_choices(prompt: str) -> list[str]:
    if slashed := _SLASHED.search(_last_line(prompt)):
        choices = re.split(r"\s*(?:/|, or|,| or)\s*", slashed[1])
        is_a_format = any(re.fullmatch(r"(?i)mm|dd|yy(yy)?|hh|x|name|kg|km|cm|m|s|h", each) for each in choices)
        if not is_a_format:
            return choices
    numbered = list(dict.fromkeys(_NUMBERED.findall(prompt)))
    return numbered if len(numbered) > 1 and {"1", "2"} <= set(numbered) else []


def _last_line(prompt: str) -> str:
    return prompt.strip().rpartition("\n")[2]
