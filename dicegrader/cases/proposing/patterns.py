"""A text that a regular expression of the reference's is likely to match."""

from __future__ import annotations

import re
import string
import warnings
from functools import cache
from random import Random

_ATOM = re.compile(r"\((?:\?<\w+>|\?[:=!]|\?<[=!]|\?[a-z]+\)?)?|\[\^?(?:\\.|[^\]\\])*\]|\\[pP]\{\w+\}|\\.|.", re.DOTALL)
_QUANTIFIER = re.compile(r"(?:([*+?])|\{([0-9]+)(,([0-9]*))?\})[?+]?")
_TIMES = {"*": (0, 2), "+": (1, 3), "?": (0, 1)}
_PLAIN = string.ascii_letters + string.digits + " .,;:-_+*/=@#!?()<>'"
_DEEPEST, _MOST_TIMES = 20, 20


def text_matching(pattern: str, random: Random) -> str:
    return _choice(pattern, 0, random, 0)[0]


def _choice(pattern: str, at: int, random: Random, depth: int) -> tuple[str, int]:
    """Up to the end of its group, and where that is."""
    options = [""]
    while depth < _DEEPEST and (atom := _ATOM.match(pattern, at)) and atom[0] != ")":
        at = atom.end()
        if atom[0] == "|":
            options.append("")
            continue
        is_group = atom[0][0] == "(" and atom[0][-1] != ")"
        end = _choice(pattern, at, random, depth + 1)[1] + 1 if is_group else at
        low = high = 1
        if times := _QUANTIFIER.match(pattern, end):
            low, high = _TIMES.get(times[1]) or (int(times[2]), int(times[4] or int(times[2]) + 2 * bool(times[3])))
        for _ in range(
            min(_MOST_TIMES, random.randint(low, max(low, high))) * (not atom[0].endswith(("=", "!")) or not is_group)
        ):
            options[-1] += (
                _choice(pattern, at, random, depth + 1)[0] if is_group else random.choice(_characters(atom[0]))
            )
        at = times.end() if times else end
    return random.choice(options), at


@cache
def _characters(atom: str) -> list[str]:
    if atom in ("^", "$", "\\b") or atom[0] == "(":
        return [""]
    if atom.startswith("\\p"):
        atom = "[A-Z]" if "Upper" in atom else "[0-9]" if "Digit" in atom else "[.,!]" if "Punct" in atom else "[a-z]"
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return [each for each in (_PLAIN[:26] if atom == "." else _PLAIN) if re.fullmatch(atom, each)] or [atom[-1]]
    except re.error:
        return [atom[-1]]
