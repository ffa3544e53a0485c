"""The bytes that `ObjectOutputStream` writes for a `java.util.Random`. They are the same in every release."""

from __future__ import annotations

import struct

from javarand._core.errors import StreamCorruptedException

# The stream header, then the class's name, serialVersionUID and three fields.
_HEADER = (
    b"\xac\xed\x00\x05sr\x00\x10java.util.Random\x36\x32\x96\x34\x4b\xf0\x0a\x53\x03\x00\x03"
    b"Z\x00\x14haveNextNextGaussianD\x00\x10nextNextGaussianJ\x00\x04seedxp"
)
_FIELDS = struct.Struct(">?dq")
_END = b"x"
_LENGTH = len(_HEADER) + _FIELDS.size + len(_END)


def write(has_spare: bool, spare: float, state: int) -> bytes:
    return _HEADER + _FIELDS.pack(has_spare, spare, state) + _END


def read(data: bytes) -> tuple[bool, float, int]:
    if len(data) != _LENGTH:
        raise StreamCorruptedException(f"a serialized java.util.Random has {_LENGTH} bytes, not {len(data)}")
    if not (data.startswith(_HEADER) and data.endswith(_END)):
        raise StreamCorruptedException("these bytes are not a serialized java.util.Random")
    has_spare, spare, state = _FIELDS.unpack_from(data, len(_HEADER))
    if state < 0:
        raise StreamCorruptedException("Random: invalid seed")
    return has_spare, spare, state
