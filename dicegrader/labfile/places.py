"""The line on which each setting of a TOML file stands, which TOML parsers do not keep."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path

import tomli

Location = Sequence[str | int]
Problem = tuple[Location, str]

_STRING = r'''"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?\'{3,5}|"(?:\\.|[^"\\])*"|\'[^\']*\''''
_NAME = r"""(?:[\w-]+|"(?:\\.|[^"\\\n])*"|'[^'\n]*')"""
_KEY = rf"{_NAME}(?:[ \t]*\.[ \t]*{_NAME})*"
_HEADER = re.compile(rf"(\[\[?)[ \t]*({_KEY})[ \t]*\]\]?")
_TOKEN = re.compile(rf"(?P<key>{_KEY})[ \t]*=|{_STRING}|#[^\n]*|[^\s\[\]{{}},#]+|\S", re.DOTALL)


class Places:
    def __init__(self, path: Path, text: str) -> None:
        """`text` is valid TOML."""
        self._path, self._text = path, text
        self._offsets: dict[tuple[str | int, ...], int] = {}
        table: tuple[str | int, ...] = ()
        entries: dict[tuple[str | int, ...], int] = {}
        # Where each open bracket is, and where the next value goes, if one is awaited.
        inside: list[tuple[str | int, ...]] = []
        awaited: tuple[str | int, ...] | None = None
        position = 0
        while token := _TOKEN.search(text, position):
            position, mark = token.end(), token[0]
            if mark == "[" and awaited is None and not inside and (header := _HEADER.match(text, token.start())):
                position, table = header.end(), ()
                *parents, last = _parts(header[2])
                for name in parents:
                    table = (*table, name, entries[(*table, name)]) if (*table, name) in entries else (*table, name)
                table = (*table, last)
                self._offsets.setdefault(table, token.start())
                if header[1] == "[[":
                    entries[table] = entries.get(table, -1) + 1
                    table = (*table, entries[table])
                    self._offsets[table] = token.start()
            elif token["key"]:
                awaited = (*(inside[-1] if inside else table), *_parts(token["key"]))
                self._offsets.setdefault(awaited, token.start())
            elif mark in ("]", "}"):
                inside.pop()
                awaited = None
            elif mark != "," and not mark.startswith("#"):
                if awaited is None and inside:
                    entries[inside[-1]] = entries.get(inside[-1], -1) + 1
                    awaited = (*inside[-1], entries[inside[-1]])
                    self._offsets[awaited] = token.start()
                if mark in ("[", "{"):
                    inside.append(awaited or ())
                awaited = None

    def line_of(self, location: Location) -> int:
        """The setting's line, or its table's. 0 if the file has neither."""
        prefixes = (tuple(location[:length]) for length in range(len(location), 0, -1))
        offset = next((self._offsets[prefix] for prefix in prefixes if prefix in self._offsets), None)
        return 0 if offset is None else self._text.count("\n", 0, offset) + 1

    def describe(self, location: Location) -> str:
        """Such as `lab.toml:12: criteria[2].points`, counting entries from 1."""
        name = "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in location).lstrip(".")
        line = self.line_of(location)
        return f"{self._path}{f':{line}' if line else ''}: {name}"


def _parts(dotted: str) -> list[str]:
    parts, table = [], tomli.loads(f"{dotted} = 0")
    while isinstance(table, dict):
        ((name, table),) = table.items()
        parts.append(name)
    return parts
