"""The `[[cases]]` blocks of a lab file, and the cases that their templates give."""

from __future__ import annotations

import shlex
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from dicegrader.cases.placeholders import Placeholder, Text, placeholders_in
from dicegrader.model.runs import Case

DEFAULT_COUNT = 200


class Draw(NamedTuple):
    """One case of a block: a number for each placeholder, and the pin."""

    numbers: tuple[int, ...]
    pin: int


@dataclass(frozen=True, eq=False)
class Block:
    """One `[[cases]]` table."""

    name: str
    place: str
    """Where the lab file has it, as the start of a problem."""
    count: int = DEFAULT_COUNT
    stdin: Text | None = None
    arguments: tuple[Text, ...] = ()
    files: tuple[tuple[str, Text], ...] = ()
    writes: tuple[str, ...] = ()
    call: Text | None = None
    is_a_list: bool = False
    """Its one placeholder lists the inputs, and each is a case."""

    @cached_property
    def placeholders(self) -> tuple[Placeholder, ...]:
        texts = (self.call, *self.arguments, *(text for _, text in self.files), self.stdin)
        return placeholders_in([text for text in texts if text])

    def case(self, draw: Draw, rank: int = 0) -> Case:
        return self.case_with(map(Placeholder.text, self.placeholders, draw.numbers), draw.pin, rank)

    def case_with(self, texts: Iterable[str], pin: int, rank: int = 0) -> Case:
        values = iter(texts)
        call = self.call.filled(values).strip() if self.call else None
        arguments = tuple([text.filled(values) for text in self.arguments])
        files = [(name, text.filled(values)) for name, text in self.files]
        typed = self.stdin.filled(values).removesuffix("\n") if self.stdin else None
        shown = [call] if call else []
        if arguments or files:
            shown += [f"arguments {shlex.join(arguments)}"] * bool(arguments)
            shown += [f"{name}: {content.rstrip()}" for name, content in files]
        if typed is not None:
            shown.append(f"typed: {typed}" if shown else typed)
        stdin = b"" if typed is None else f"{typed}\n".encode()
        given = tuple([(name, content.encode()) for name, content in files])
        return Case(" | ".join(shown) or "(none)", self.name, rank, stdin, arguments, given, self.writes, call, pin)

    def case_for(self, number: int | None) -> Case:
        """With `number` as its seed, or else as its first value, and the middle value of every other placeholder."""
        texts = [each.text(each.low if each.is_seed else (each.low + each.high) // 2) for each in self.placeholders]
        for at in [at for at, each in enumerate(self.placeholders) if each.is_seed] or range(len(texts))[:1]:
            texts[at] = texts[at] if number is None else str(number)
        return self.case_with(texts, number or 0)
