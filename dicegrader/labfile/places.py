"""The line on which each setting of a TOML file stands, which TOML parsers do not keep."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

_HEADER = re.compile(r"\s*(\[\[?)\s*([\w.\"' -]+?)\s*\]\]?\s*(?:#.*)?")
_KEY = re.compile(r"\s*([\w.\"' -]+?)\s*=")

Location = Sequence[str | int]


class Places:
    def __init__(self, path: Path, text: str) -> None:
        self._path = path
        self._lines: dict[tuple[str | int, ...], int] = {}
        table: tuple[str | int, ...] = ()
        repeats: Counter[tuple[str | int, ...]] = Counter()
        for number, line in enumerate(text.split("\n"), 1):
            if header := _HEADER.fullmatch(line):
                table = _parts(header[2])
                self._lines.setdefault(table, number)
                if header[1] == "[[":
                    repeats[table] += 1
                    table = (*table, repeats[table] - 1)
                    self._lines[table] = number
            elif key := _KEY.match(line):
                self._lines.setdefault((*table, *_parts(key[1])), number)

    def line_of(self, location: Location) -> int:
        """The setting's line, or its table's. 0 if the file has neither."""
        prefixes = (tuple(location[:length]) for length in range(len(location), 0, -1))
        return next((self._lines[prefix] for prefix in prefixes if prefix in self._lines), 0)

    def describe(self, location: Location) -> str:
        """Such as `lab.toml:12: criteria[2].points`, counting entries from 1."""
        name = "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in location).lstrip(".")
        line = self.line_of(location)
        return f"{self._path}{f':{line}' if line else ''}: {name}"


def _parts(dotted: str) -> tuple[str, ...]:
    return tuple(part.strip().strip("\"'") for part in dotted.split("."))
