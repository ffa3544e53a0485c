"""The named parts of a proposal's templates, some of which are still open, and how they are written down."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Protocol, runtime_checkable

from dicegrader.cases.template_syntax import Scope, escaped
from dicegrader.cases.templates import Template, Text

_USE = re.compile(r"\$\$\{|\$\{(\w+)(?: \* ([\w.]+)((?: sep (?:'[^']*'|\"[^\"]*\"))?))?\}|\$\{(\[[^}]*\]) \* (\w+)\}")
_LONE_RANGE = re.compile(r"\$\{(-?[0-9.]+\.\.-?[0-9.]+|\w+|\[[^}]*\])\}")
_LONGEST_INLINED = 45


@runtime_checkable
class Open(Template, Protocol):
    @property
    def sources(self) -> Sequence[str]:
        """What is written in its place: one template, or several to choose from."""


class Names:
    def __init__(self, numbers: Sequence[str] = ()) -> None:
        self.numbers = numbers
        """The reference's own, which are worth trying anywhere."""
        self._ready: dict[str, Template] = {}
        self._pieces: dict[str, Sequence[str]] = {}
        self._let: dict[str, str] = {}

    def add(self, hint: str, template: Open) -> str:
        name = self._free(hint)
        self._ready[name] = template
        return name

    def piece(self, hint: str, sources: Sequence[str]) -> str:
        listed = list(dict.fromkeys(sources))
        name = next((name for name, known in self._pieces.items() if known == listed), None) or self._free(hint)
        self._pieces[name] = listed
        return name

    def let(self, hint: str, source: str) -> str:
        name = self._free(hint)
        self._let[name] = source
        return name

    def either(self, hint: str, sources: Sequence[str]) -> str:
        """A template for any of them."""
        listed = list(dict.fromkeys(sources))
        if len(listed) > 1 and not any(re.search(r"[|{}$\n]", each) for each in listed):
            return f"${{{'|'.join(listed)}}}"
        return listed[0] if len(listed) == 1 else f"${{{self.piece(hint, listed)}}}"

    def one_of(self, hint: str, texts: Sequence[str]) -> str:
        return self.either(hint, [escaped(each) for each in texts])

    def parse(self, source: str) -> Text:
        # What is open could be far longer than it ever is.
        return Scope(self._let, self._pieces, self._ready).parse(source, most=math.inf)

    def closed(self, table: Mapping[str, Any]) -> dict[str, Any]:
        """A block's templates with nothing left open, after the `let` and `pieces` that they use."""
        used: dict[str, dict[str, Any]] = {"let": {}, "pieces": {}}

        def close(value: Any) -> Any:
            if isinstance(value, str):
                return _USE.sub(closed_use, value)
            return (
                {key: close(each) for key, each in value.items()}
                if isinstance(value, Mapping)
                else list(map(close, value))
            )

        def written(name: str) -> str:
            """Short ones stand in place, and others get a line of their own."""
            if name in self._let:
                used["let"][name] = close(self._let[name])
                return f"${{{name}}}"
            sources = close(self._sources_of(name))
            if len(sources) == 1 and len(sources[0]) <= _LONGEST_INLINED:
                return str(sources[0])
            used["pieces"][name] = sources if len(sources) > 1 else sources[0]
            return f"${{{name}}}"

        def bare(name: str) -> str:
            """As it can stand on either side of a `*`."""
            if name not in (*self._let, *self._pieces, *self._ready):
                return name
            if lone := _LONE_RANGE.fullmatch(source := written(name)):
                return lone[1]
            if not source.isdigit():
                used["pieces"][name] = source
            return source if source.isdigit() else name

        def closed_use(use: re.Match[str]) -> str:
            name, count, separator, alphabet, size = use.groups()
            if alphabet:
                return f"${{{alphabet} * {bare(size)}}}"
            if not name or name == "seed":
                return use[0]
            if not count:
                return written(name)
            if (item := bare(name)).isdigit():
                used["pieces"][name], item = item, name
            return f"${{{item} * {bare(count)}{separator}}}"

        texts = close(table)
        return {key: value for key, value in used.items() if value} | dict(texts)

    def _sources_of(self, name: str) -> Sequence[str]:
        template = self._ready.get(name)
        return template.sources if isinstance(template, Open) else self._pieces[name]

    def _free(self, hint: str) -> str:
        stem = re.sub(r"\W+|^\d+", "", hint, flags=re.ASCII)[:24] or "value"
        taken = {"seed", *self._ready, *self._pieces, *self._let}
        return next(name for name in _numbered(stem) if name not in taken)


def _numbered(stem: str) -> Iterator[str]:
    yield stem
    yield from (f"{stem}{number}" for number in range(2, 10**6))
