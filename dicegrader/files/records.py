"""Our records as JSON, and back."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from typing import Any, TypeVar, cast

_Record = TypeVar("_Record")
_BYTES = "bytes as latin-1"


def as_json(record: object) -> str:
    """Not by pydantic, which refuses the lone surrogates that a file's name can hold."""
    return json.dumps(record, default=plain)


def plain(value: Any) -> object:
    """What JSON has no form for, in one that it has."""
    if is_dataclass(value):
        return {each.name: getattr(value, each.name) for each in fields(value)}
    if isinstance(value, bytes):
        return {_BYTES: value.decode("latin-1")}
    return value.value if isinstance(value, Enum) else sorted(value) if isinstance(value, frozenset) else str(value)


def from_json(kind: type[_Record], data: bytes | str, convert: Callable[[dict[str, Any]], object] = dict) -> _Record:
    """`convert` may bring each JSON object up from an earlier format. Raises ValueError."""

    def read(found: dict[str, Any]) -> object:
        return found[_BYTES].encode("latin-1") if _BYTES in found else convert(found)

    return cast(_Record, _adapter(cast(type, kind)).validate_python(json.loads(data, object_hook=read)))


@cache
def _adapter(kind: type) -> Any:
    """Made on first use, since that is slow and many runs read nothing back."""
    from pydantic import TypeAdapter

    return TypeAdapter(kind)
