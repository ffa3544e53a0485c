"""A method's instructions as steps, with one spelling for what the JVM has several for (JVM specification, 6.5)."""

from __future__ import annotations

import re
import struct
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from dicegrader.java.classfile import (
    GETSTATIC,
    IINC,
    INVOKEDYNAMIC,
    INVOKEINTERFACE,
    INVOKESTATIC,
    LOOKUPSWITCH,
    NEW,
    TABLESWITCH,
    WIDE,
    ClassFile,
    Member,
    attributes_at,
    instruction_offsets,
)

_RELATIONS = ("==", "!=", "<", ">=", ">", "<=")
# Of int, long, float, double, reference, byte, char and short, which is the order of each family of opcodes.
_WIDTHS = (1, 2, 1, 2, 1, 1, 1, 1)
_IDIV, _LDIV, _LCMP, _DCMPG = 108, 109, 148, 152
_TYPE = re.compile(r"\[*(?:L[^;]*;|[A-Z])")


@dataclass(eq=False, repr=False, slots=True)
class Step:
    """One operation, which also stands for the value that it gives."""

    op: str
    operand: Any = None
    takes: tuple[int, ...] = ()
    """How many slots of the stack each input fills."""
    gives: int = 0
    targets: tuple[int, ...] = ()
    """Where it may jump, as offsets in the class file."""
    offset: int = 0
    line: int = 0
    inputs: tuple[Value, ...] = ()
    is_named: bool = False
    """Whether its value is put in a local variable."""
    guards: Collection[tuple[Step, bool]] = ()
    """The tests that lead straight to it, and whether by holding."""


Value = frozenset[Step]
"""The steps that may have given it."""


class Body(NamedTuple):
    steps: list[Step]
    slots: int
    handlers: list[tuple[int, int, int]]
    """The start and end of each `try`, and the start of its handler."""


@lru_cache(maxsize=4096)
def types_in(descriptor: str) -> tuple[str, ...]:
    """Those of a method's parameters, and last that of its result."""
    return tuple(_TYPE.findall(descriptor))


def width_of(type_: str) -> int:
    return {"V": 0, "J": 2, "D": 2}.get(type_, 1)


def body_of(compiled: ClassFile, method: Member) -> Body:
    data, start = compiled.data, method.code_at + 8
    slots, length = struct.unpack_from(">HI", data, method.code_at + 2)
    handlers, end = _table(data, start + length, ">HHHH")
    lines_at = attributes_at(data, compiled.pool, end)[0].get("LineNumberTable")
    lines = {start + at: line for at, line in _table(data, lines_at, ">HH")[0]} if lines_at else {}
    steps, line, previous = [], 0, 0
    for offset in instruction_offsets(data, method.code_at):
        line, opcode = lines.get(offset, line), data[offset]
        for shape in _PLAIN.get(opcode) or _decode(compiled, offset, start, previous):
            step = Step(*shape)
            step.offset, step.line = offset, line
            steps.append(step)
        previous = opcode
    return Body(steps, slots, [(start + first, start + last, start + to) for first, last, to, _ in handlers])


def has_whole_number_division(compiled: ClassFile) -> bool:
    offsets = (
        at for each in compiled.methods if each.code_at for at in instruction_offsets(compiled.data, each.code_at)
    )
    return any(compiled.data[at] in (_IDIV, _LDIV) for at in offsets)


def _table(data: bytes, offset: int, row: str) -> tuple[list[tuple[int, ...]], int]:
    end = offset + 2 + struct.calcsize(row) * _number(data, offset, 2)
    return list(struct.iter_unpack(row, data[offset + 2 : end])), end


def _number(data: bytes, offset: int, size: int, signed: bool = False) -> int:
    return int.from_bytes(data[offset : offset + size], "big", signed=signed)


_Shape = tuple[Any, ...]
"""The first fields of a step."""


def _plain_shapes() -> Iterator[tuple[int, _Shape]]:
    """For the opcodes that have no operand of interest."""
    yield from ((opcode, ("nothing",)) for opcode in (0, *range(_LCMP, _DCMPG + 1), 192))
    for opcode, value in enumerate((None, -1, 0, 1, 2, 3, 4, 5, 0, 1, 0.0, 1.0, 2.0, 0.0, 1.0), 1):
        yield opcode, ("constant", value, (), 2 if opcode in (9, 10, 14, 15) else 1)
    for kind, width in enumerate(_WIDTHS):
        yield 46 + kind, ("element", None, (1, 1), width)
        yield 79 + kind, ("set element", None, (1, 1, width))
    for kind, width in enumerate(_WIDTHS[:5]):
        yield 172 + kind, ("return", None, (width,))
        for slot in range(4):
            yield 26 + 4 * kind + slot, ("load", slot, (), width)
            yield 59 + 4 * kind + slot, ("store", slot, (width,))
    # pop to swap: how many slots are taken, and which of them are put back.
    shuffles = (
        (1, ""),
        (2, ""),
        (1, "00"),
        (2, "101"),
        (3, "2012"),
        (2, "0101"),
        (3, "12012"),
        (4, "230123"),
        (2, "10"),
    )
    for opcode, (taken, order) in enumerate(shuffles, 87):
        yield opcode, ("shuffle", (taken, tuple(map(int, order))))
    for kind, width in enumerate(_WIDTHS[:4]):
        yield from ((96 + 4 * at + kind, ("compute", sign, (width, width), width)) for at, sign in enumerate("+-*/%"))
        yield 116 + kind, ("compute", "negate", (width,), width)
    for kind, width in enumerate(_WIDTHS[:2]):
        for at, sign in enumerate(("<<", ">>", ">>>", "&", "|", "^")):
            yield 120 + 2 * at + kind, ("compute", sign, (width, 1 if at < 3 else width), width)
    for opcode, (old, new) in enumerate(zip("IIIJJJFFFDDDIII", "JFDIFDIJDIJFBCS", strict=True), 133):
        yield opcode, ("convert", new, (width_of(old),), width_of(new))
    yield 177, ("return",)
    yield 190, ("length", None, (1,), 1)
    yield 191, ("throw", None, (1,))
    yield 193, ("instanceof", None, (1,), 1)
    yield from ((opcode, ("lock", None, (1,))) for opcode in (194, 195))


_PLAIN = {opcode: [shape] for opcode, shape in _plain_shapes()}


def _decode(compiled: ClassFile, offset: int, start: int, previous: int) -> list[_Shape]:
    data, size = compiled.data, 1
    if data[offset] == WIDE:
        offset, size = offset + 1, 2
    opcode, at = data[offset], offset + 1
    if GETSTATIC <= opcode <= NEW:
        return [_access(opcode, compiled.pool[_number(data, at, 2)])]
    if opcode in (16, 17):
        return [("constant", _number(data, at, opcode - 15, True), (), 1)]
    if opcode in (18, 19, 20):
        return [("constant", compiled.pool.get(_number(data, at, 1 + (opcode > 18)), ""), (), 1 + (opcode == 20))]
    if 21 <= opcode <= 25:
        return [("load", _number(data, at, size), (), _WIDTHS[opcode - 21])]
    if 54 <= opcode <= 58:
        return [("store", _number(data, at, size), (_WIDTHS[opcode - 54],))]
    if opcode == IINC:
        slot, change = _number(data, at, size), _number(data, at + size, size, True)
        adding = ("compute", "-" if change < 0 else "+", (1, 1), 1)
        return [("load", slot, (), 1), ("constant", abs(change), (), 1), adding, ("store", slot, (1,))]
    if opcode in (188, 189, 197):
        return [("new array", data[at] if opcode == 188 else 0, (1,) * (data[at + 2] if opcode == 197 else 1), 1)]
    if opcode in (TABLESWITCH, LOOKUPSWITCH):
        table = offset + 4 - (offset - start) % 4
        first, second = struct.unpack_from(">ii", data, table + 4)
        count, stride = (second - first + 1, 4) if opcode == TABLESWITCH else (first, 8)
        places = (table, *range(table + 12, table + 12 + count * stride, stride))
        return [("switch", None, (1,), 0, tuple({offset + _number(data, place, 4, True) for place in places}))]
    return _jump(opcode, (offset + _number(data, at, 4 if opcode == 200 else 2, True),), previous)


def _access(opcode: int, named: Any) -> _Shape:
    if opcode == NEW:
        return "new", named.owner, (), 1
    *takes, gives = map(width_of, types_in(named.descriptor))
    if opcode < GETSTATIC + 4:
        has_object, is_put = divmod(opcode - GETSTATIC, 2)
        return ("put", named, (1,) * has_object + (gives,)) if is_put else ("get", named, (1,) * has_object, gives)
    if opcode == INVOKEDYNAMIC:
        return "lambda" if named.handle else "dynamic", named, tuple(takes), gives
    op = "virtual call" if opcode in (GETSTATIC + 4, INVOKEINTERFACE) else "call"
    return op, named, (1,) * (opcode != INVOKESTATIC) + tuple(takes), gives


def _jump(opcode: int, targets: tuple[int, ...], previous: int) -> list[_Shape]:
    """Every test compares two values."""
    if opcode in (167, 200):
        return [("goto", None, (), 0, targets)]
    if opcode in (198, 199):
        return [("constant", None, (), 1), ("if", _RELATIONS[opcode - 198], (1, 1), 0, targets)]
    relation = _RELATIONS[(opcode - 153) % 6]
    if _LCMP <= previous <= _DCMPG:
        width = 1 if previous in (_LCMP + 1, _LCMP + 2) else 2
        return [("if", relation, (width, width), 0, targets)]
    return [("constant", 0, (), 1)] * (opcode < 159) + [("if", relation, (1, 1), 0, targets)]
