"""What a run of the watched reference shows, as numbers. Watch.java packs them."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto

from dicegrader.java.tree import Node

RAN, OUTCOME, RELATION, ENTRY, DISTANCE, TURNS, WIDE, CRASH = range(8)
EQUAL = 1
"""The value of a RELATION whose two sides are the same."""
MOST_SITES = (1 << 13) - 1


class Use(Enum):
    """What the reference does at a site."""

    STATEMENT = auto()
    TEST = auto()
    MATCH = auto()
    """A test for one choice. That an input is none of the choices is no rule in itself."""
    MISMATCH = auto()
    """The same with `!=`."""
    BOUNDARY = auto()
    """A value is held against a constant limit."""
    CLAMP = auto()
    """The same by `Math.min` or `Math.max`, where no branch tells the two sides."""
    ORDER = auto()
    CHOICE = auto()
    """A value is compared with a constant, or switched on."""
    SAME = auto()
    TABLE = auto()
    """A look in a table of constants."""
    PART = auto()
    """A text is searched or split, or a collection searched."""
    PATTERN = auto()
    PARSE = auto()
    """A text is read as a number or a date."""
    ARITHMETIC = auto()


@dataclass(frozen=True)
class Site:
    node: Node
    use: Use
    labels: tuple[str, ...] = ()
    """A switch's cases, as Watch.java would spell them."""
    constants: tuple[bool, bool] = (False, False)
    """Whether its left operand is one, and its right."""

    @property
    def line(self) -> int:
        return self.node.source.text.count("\n", 0, self.node.start) + 1

    def is_rule(self, feature: int) -> bool:
        """Whether the reference's author plainly meant something by it, so that some case must have it."""
        kind, value = kind_of(feature), feature & 127
        if kind == OUTCOME:
            return self.use is Use.TEST or value == (self.use is Use.MATCH)
        if kind == RELATION:
            return self.use is Use.CLAMP or (self.use is Use.BOUNDARY and value == EQUAL)
        return kind == RAN or (kind == ENTRY and self.use is Use.TABLE and value > 0)


def feature_at(site: int, kind: int = RAN, value: int = 0) -> int:
    return site << 10 | kind << 7 | value


def site_of(feature: int) -> int:
    return feature >> 10 & MOST_SITES


def kind_of(feature: int) -> int:
    return feature >> 7 & 7


def anywhere(feature: int) -> int:
    """Whichever call, or read, the program was dealing with."""
    return feature & (1 << 23) - 1
