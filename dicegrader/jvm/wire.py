"""Length-prefixed values on a pipe; Wire.java is the other end."""

from __future__ import annotations

import struct
from collections.abc import Sequence

_INT = struct.Struct(">i")


def pack_int(value: int) -> bytes:
    return _INT.pack(value)


def pack_bytes(data: bytes) -> bytes:
    return _INT.pack(len(data)) + data


def pack_text(text: str) -> bytes:
    return pack_bytes(text.encode("utf-8", "replace"))


def pack_texts(texts: Sequence[str]) -> bytes:
    return pack_int(len(texts)) + b"".join(map(pack_text, texts))


class WireReader:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._offset = 0

    def read_int(self) -> int:
        self._offset += _INT.size
        return int(_INT.unpack_from(self._data, self._offset - _INT.size)[0])

    def read_bytes(self) -> bytes:
        length = self.read_int()
        self._offset += length
        return self._data[self._offset - length : self._offset]

    def read_text(self) -> str:
        return self.read_bytes().decode("utf-8", "replace")
