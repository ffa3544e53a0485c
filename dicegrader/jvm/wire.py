"""Length-prefixed values on a pipe; Wire.java is the other end."""

from __future__ import annotations

import struct
from collections.abc import Iterable, Sequence
from functools import cache

from dicegrader.model.runs import Case, Variation

_INT = struct.Struct(">i")
# As in Events.java.
_ASKED, _TYPED, _DREW, _NEEDED_TERMINAL = range(4)


def pack_int(value: int) -> bytes:
    return _INT.pack(value)


def pack_bytes(data: bytes) -> bytes:
    return _INT.pack(len(data)) + data


def pack_text(text: str) -> bytes:
    return pack_bytes(text.encode("utf-8", "replace"))


def pack_texts(texts: Sequence[str]) -> bytes:
    return pack_int(len(texts)) + b"".join(map(pack_text, texts))


def pack_start(command: Sequence[str], case: Case, variation: Variation | None = None) -> bytes:
    """`command` is a main class and its first arguments."""
    start = pack_text(command[0]) + pack_texts([*command[1:], *case.arguments])
    return start + struct.pack(">q", case.pin) + _pack_variation(variation or case.variation)


@cache
def _pack_variation(variation: Variation) -> bytes:
    rows = (variation.parts, variation.order, variation.mirrored)
    return bytes([variation.sorts_keys]) + b"".join(pack_bytes(bytes(row)) for row in rows)


def sort_events(events: Iterable[tuple[int, int]]) -> tuple[tuple[int, ...], tuple[int, ...], bool, bool]:
    """An outcome's `reads`, `typed_at`, `drew` and `needed_terminal`, from (bytes printed so far, event) pairs."""
    offsets: list[list[int]] = [[], [], [], []]
    for offset, event in events:
        offsets[event & 3].append(offset)
    reads = tuple(dict.fromkeys(offsets[_ASKED]))
    return reads, tuple(offsets[_TYPED]), bool(offsets[_DREW]), bool(offsets[_NEEDED_TERMINAL])


class WireReader:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._offset = 0

    @property
    def is_at_end(self) -> bool:
        return self._offset >= len(self._data)

    def read_int(self) -> int:
        self._offset += _INT.size
        return int(_INT.unpack_from(self._data, self._offset - _INT.size)[0])

    def read_bytes(self) -> bytes:
        length = max(0, self.read_int())
        self._offset += length
        return self._data[self._offset - length : self._offset]

    def read_text(self) -> str:
        return self.read_bytes().decode("utf-8", "replace")
