"""The port's answer to a script of calls, in the form that `java/Oracle.java` gives Java's.

A script is a seed and steps, with a space between them: `42 nextInt(6)*5 nextGaussian()`. A step is a call, made once,
or `*N` times, or with `[N]` for `size=N`. For a stream, N counts elements. Beyond the calls of `javarand draw` there
are `setSeed(n)`, `skip(n)`, `serialize()` (out to Java's bytes and back), `printDouble(x)` and `printFloat(x)`.

An answer has a part for each step, with ` | ` between them: its values as Java prints them, a checksum if there are
many, the exception, or `absent` for a method that the release lacks. Last come the fields of the serialized generator.
"""

from __future__ import annotations

import itertools
import math
import re
import struct
import zlib
from typing import Any

from javarand._core.calls import Call, split_call
from javarand._core.errors import IllegalArgumentException, NoSuchMethodError
from javarand._core.generator import Random
from javarand._core.printing import format_double, format_float

SEPARATOR = " | "
ABSENT = "absent"

_STEP = re.compile(r"(.*\))(?:\*(\d+)|\[(\d+)\])?")
_MOST_LISTED = 10
_FIELD_BYTES = 18


def answer(script: str, java: int, generator_class: type[Random] = Random) -> str:
    seed, *steps = script.split(" ")
    generator = generator_class(int(seed), java)
    parts = []
    for step in steps:
        if step == "serialize()":
            saved = generator.to_java_bytes()
            generator = generator_class.from_java_bytes(saved, java)
            parts.append(saved.hex())
            continue
        try:
            parts.append(_take(step, generator))
        except IllegalArgumentException as refusal:
            parts.append(f"IllegalArgumentException: {refusal}")
        except NoSuchMethodError:
            parts.append(ABSENT)
    return SEPARATOR.join([*parts, generator.to_java_bytes()[-_FIELD_BYTES:].hex()])


def _take(step: str, generator: Random) -> str:
    found = _STEP.fullmatch(step)
    if not found:
        raise ValueError(f"{step!r} is not a step of a script")
    call = Call(*split_call(found[1]))
    if call.method in ("printDouble", "printFloat"):
        return (format_double if call.method == "printDouble" else format_float)(call.arguments[0], generator.java)
    if found[3]:
        values = getattr(generator, call.method)(*call.arguments, size=int(found[3])).tolist()
    else:
        values = list(itertools.islice(call.values(generator), int(found[2] or 1)))
    if len(values) > _MOST_LISTED:
        return _checksum(values)
    return " ".join("null" if value is None else call.printed(value, generator.java) for value in values)


def _checksum(values: list[Any]) -> str:
    if isinstance(values[0], float):
        # Which NaN an operation gives depends on the processor, and Java does not tell them apart.
        packed = struct.pack(f">{len(values)}d", *(value if value == value else math.nan for value in values))
    else:
        packed = struct.pack(f">{len(values)}q", *values)
    return f"crc32:{zlib.crc32(packed):08x}"
