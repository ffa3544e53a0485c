"""What a program does not hold but may need: the reference's constants, and what its output lacks."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

_MOST_LINES = 3
_MOST_WORDS = 4
WORD = re.compile(r"(?<![\\%\w])[^\W\d]+")


class Clues(NamedTuple):
    numbers: tuple[str, ...] = ()
    characters: tuple[str, ...] = ()
    lines: tuple[str, ...] = ()
    """None has a digit, so that no change can print an answer that should be computed."""
    words: tuple[str, ...] = ()


def with_lacking_text(clues: Clues, outputs: Iterable[tuple[str, str]]) -> Clues:
    """`outputs` are the expected and the actual ones of failing cases."""
    lines: Counter[str] = Counter()
    words: Counter[str] = Counter()
    for expected, actual in outputs:
        lacking = Counter(WORD.findall(expected)) - Counter(WORD.findall(actual))
        words.update(list(lacking))
        # What follows a prompt shares its line, since the typed input is no part of the output.
        for line in (re.split(r"[>?]\s*", line)[-1].strip() for line in expected.splitlines()):
            if line not in actual and lacking.keys() & WORD.findall(line) and not re.search(r'[\d"\\%]', line):
                lines[line] += 1
    return clues._replace(
        lines=tuple(line for line, _ in lines.most_common(_MOST_LINES)),
        words=tuple(word for word, _ in words.most_common(_MOST_WORDS)),
    )
