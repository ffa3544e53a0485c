"""Comparing what a method returned. It has no wording: numbers are numbers, objects their contents, text is exact."""

from __future__ import annotations

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple, TypeAlias

from dicegrader.judging.fair.equality import are_close

# As Contents.java writes a value.
_PART = re.compile(r'"(?:\\.|[^"\\])*"|[\w$]*\{|[A-Za-z_$][\w$]*(?:\(\))?=|[-\w.+]+|[\[\]}]', re.DOTALL)
_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+(?:E[-+]?[0-9]{1,3})?)?")
_MAX_DEPTH = 150


class _Object(NamedTuple):
    members: dict[str, _Value]
    """Its fields, and then what its methods answer. A method's name ends in brackets."""


_Value: TypeAlias = "str | list[_Value] | _Object"


def largest_in(text: str) -> float:
    return max((abs(float(part)) for part in _PART.findall(text) if _NUMBER.fullmatch(part)), default=0)


def has_the_same_parts(wanted: str, found: str) -> bool:
    """In whatever order, and under whatever names."""
    ours, theirs = (
        {float(part) if _NUMBER.fullmatch(part) else part for part in _PART.findall(text) if part[-1] not in "={}[]"}
        for text in (wanted, found)
    )
    return ours == theirs and wanted.count(",") == found.count(",")


def is_same_value(wanted: str, found: str, tolerance: float, largest: float) -> bool:
    def is_same(ours: _Value, theirs: _Value) -> bool:
        if isinstance(ours, _Object) and isinstance(theirs, _Object):
            return is_same_object(ours.members, theirs.members)
        if isinstance(ours, list) and isinstance(theirs, list):
            return len(ours) == len(theirs) and all(map(is_same, ours, theirs))
        if isinstance(ours, _Object) or isinstance(theirs, _Object):
            return _as_text(ours) == _as_text(theirs)
        if not (isinstance(ours, str) and isinstance(theirs, str)):
            return False
        if not ((number := _NUMBER.fullmatch(ours)) and _NUMBER.fullmatch(theirs)):
            return ours == theirs
        is_near = bool(number[1]) and are_close(float(ours), float(theirs), tolerance, largest)
        return is_near or Decimal(ours) == Decimal(theirs)

    def is_same_object(ours: dict[str, _Value], theirs: dict[str, _Value]) -> bool:
        fields = [name for name in ours if not name.endswith("()")]
        getters = [name for name in ours if name not in fields and name != "toString()"]
        if "toString()" in ours and ours["toString()"] == theirs.get("toString()"):
            return True
        for names in (getters, fields):
            if names and all(name in theirs for name in names):
                return all(is_same(ours[name], theirs[name]) for name in names)
        # Under other names, the same things must come in the same order.
        left = iter([value for name, value in theirs.items() if not name.endswith("()")])
        is_held = all(any(is_same(ours[name], value) for value in left) for name in fields)
        return is_held and (bool(fields) or "toString()" not in ours)

    return wanted == found or is_same(*(_items(iter(_PART.findall(text)), 0) for text in (wanted, found)))


def _as_text(value: _Value) -> _Value | None:
    return value.members.get("toString()") if isinstance(value, _Object) else value


def _items(parts: Iterator[str], depth: int) -> list[_Value]:
    """Up to the bracket that closes them."""
    items: list[_Value] = []
    for part in parts:
        if part in "]}" or depth > _MAX_DEPTH:
            break
        if part == "[":
            items.append(_items(parts, depth + 1))
        elif part.endswith("{") and not part.startswith('"'):
            inner = _items(parts, depth + 1)
            items.append(_Object({str(name)[:-1]: value for name, value in zip(inner[::2], inner[1::2], strict=False)}))
        else:
            items.append(part)
    return items
