"""The pieces that an output is taken apart into."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from dicegrader.judging.lines import Line
from dicegrader.parts.dice.layouts import MAX_READ_CHARS, Role, Value

_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_INVISIBLE = re.compile("[\u200b-\u200d\ufeff\0]")


class Other(Enum):
    """What a line that is not a report line can be."""

    SEED = auto()
    REMARK = auto()
    """Read, and claims nothing: a denial, say."""
    CUT_OFF = auto()
    BLANK = auto()
    UNKNOWN = auto()


class Item(NamedTuple):
    at: Line
    role: Role | Other
    value: Value | None = None
    laid_out_right: bool = False
    tentative: bool = False
    """Loosely read, so that it yields to a plainer item of its role."""


@dataclass
class Reading:
    lines: list[str]
    prompt_is_right: bool = False
    items: list[Item] = field(default_factory=list)
    unanswered: Line | None = None
    """A last prompt that no input was left for. It is not among the items, nor is what followed it."""

    def having(self, role: Role | Other) -> list[Item]:
        return [item for item in self.items if item.role is role]

    @property
    def has_report(self) -> bool:
        return any(isinstance(item.role, Role) for item in self.items)


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """The text as a person would read it on a terminal."""
    return " ".join(_INVISIBLE.sub("", _COLOUR_CODE.sub("", text[:MAX_READ_CHARS])).split())
