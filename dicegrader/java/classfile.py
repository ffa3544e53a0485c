"""Reading a class file as far as we need it (JVM specification, chapter 4)."""

from __future__ import annotations

import struct
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

ACC_PUBLIC, ACC_PRIVATE, ACC_PROTECTED, ACC_STATIC, ACC_FINAL = 0x1, 0x2, 0x4, 0x8, 0x10
ACC_INTERFACE, ACC_ABSTRACT, ACC_SYNTHETIC, ACC_ENUM = 0x200, 0x400, 0x1000, 0x4000

UTF8, CLASS, STRING, FIELD_REF, METHOD_REF, INTERFACE_METHOD_REF, NAME_AND_TYPE, METHOD_HANDLE = (
    1,
    7,
    8,
    9,
    10,
    11,
    12,
    15,
)
GETSTATIC, PUTSTATIC = 178, 179
INVOKESPECIAL, INVOKESTATIC, INVOKEINTERFACE, INVOKEDYNAMIC, NEW = range(183, 188)

POOL_COUNT_OFFSET = 8

_LONG, _DOUBLE, _CALL_SITE = 5, 6, 18
_NUMBER_FORMATS = {3: ">i", 4: ">f", _LONG: ">q", _DOUBLE: ">d"}
_CONSTANT_SIZES = {
    3: 4,
    4: 4,
    5: 8,
    6: 8,
    7: 2,
    8: 2,
    9: 4,
    10: 4,
    11: 4,
    12: 4,
    15: 3,
    16: 2,
    17: 4,
    18: 4,
    19: 2,
    20: 2,
}
IINC, TABLESWITCH, LOOKUPSWITCH, WIDE = 132, 170, 171, 196
_OPERAND_BYTES = {
    **dict.fromkeys((16, 18, *range(21, 26), *range(54, 59), 169, 188), 1),
    **dict.fromkeys((17, 19, 20, IINC, *range(153, 169), *range(178, 185), 187, 189, 192, 193, 198, 199), 2),
    197: 3,
    **dict.fromkeys((INVOKEINTERFACE, INVOKEDYNAMIC, 200, 201), 4),
}


class ClassFileError(ValueError):
    """The bytes are not a class file that we can read."""


class Reference(NamedTuple):
    """A field or method that the class uses. `owner` is written with slashes: `java/lang/System`."""

    owner: str
    name: str
    descriptor: str


class Use(NamedTuple):
    """An instruction that names a class, field or method, or a method handle, whose kind is then the opcode."""

    offset: int
    opcode: int
    reference: Reference | None
    """None for `invokedynamic`."""


class CallSite(NamedTuple):
    """What an `invokedynamic` names."""

    name: str
    descriptor: str
    handle: Use | None
    """For a lambda or a method reference, the method that it stands for."""


Constant = int | float | str | Reference | Use | CallSite
"""A class is a `Reference` with only an owner."""


@dataclass(frozen=True)
class Member:
    offset: int
    access: int
    name: str
    descriptor: str
    value: Constant | None
    """Of a field that is a compile-time constant."""
    code_at: int
    """Where the content of a method's Code attribute starts, or 0."""
    uses: tuple[Use, ...]

    @property
    def is_constant(self) -> bool:
        return self.value is not None

    @property
    def is_static(self) -> bool:
        return bool(self.access & ACC_STATIC)


@dataclass(frozen=True)
class ClassFile:
    data: bytes
    pool_count: int
    pool_end: int
    access: int
    name: str
    superclass: str
    interfaces: tuple[str, ...]
    fields: tuple[Member, ...]
    methods: tuple[Member, ...]
    classes_named: frozenset[str]
    strings: frozenset[str]
    texts: dict[int, str]
    """Every name, descriptor and string, by where it starts."""
    references: frozenset[Reference]
    method_handles: tuple[Use, ...]
    pool: Mapping[int, Constant]
    """What instructions can name, by its index. Names are among them, as strings."""


def parse_class(data: bytes) -> ClassFile:
    try:
        return _Parser(data).parse()
    except (struct.error, IndexError, KeyError) as error:
        raise ClassFileError("truncated or inconsistent class file") from error


def instruction_offsets(data: bytes, code_at: int) -> Iterator[int]:
    start = offset = code_at + 8
    end = start + _s4(data, code_at + 4)
    while offset < end:
        yield offset
        opcode = data[offset]
        if opcode in (TABLESWITCH, LOOKUPSWITCH):
            table = offset + 4 - (offset - start) % 4
            if opcode == TABLESWITCH:
                offset = table + 12 + 4 * max(0, _s4(data, table + 8) - _s4(data, table + 4) + 1)
            else:
                offset = table + 8 + 8 * max(0, _s4(data, table + 4))
        elif opcode == WIDE:
            offset += 6 if data[offset + 1] == IINC else 4
        else:
            offset += 1 + _OPERAND_BYTES.get(opcode, 0)


def attributes_at(data: bytes, pool: Mapping[int, Constant], offset: int) -> tuple[dict[Constant, int], int]:
    """Where the content of each attribute in a table starts, by name, and where the table ends."""
    (count,), offset = struct.unpack_from(">H", data, offset), offset + 2
    attributes = {}
    for _ in range(count):
        name, length = struct.unpack_from(">HI", data, offset)
        attributes[pool[name]] = offset + 6
        offset += 6 + length
    return attributes, offset


def _s4(data: bytes, offset: int) -> int:
    return int(struct.unpack_from(">i", data, offset)[0])


class _Parser:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._offset = POOL_COUNT_OFFSET
        self._constants: dict[int, dict[int, int]] = {tag: {} for tag in (UTF8, *_CONSTANT_SIZES)}
        self._references: dict[int, Reference] = {}
        self._texts: dict[int, str] = {}
        self._handles: dict[int, Use] = {}
        self._pool: dict[int, Constant] = {}

    def parse(self) -> ClassFile:
        if self._data[:4] != b"\xca\xfe\xba\xbe":
            raise ClassFileError("not a class file")
        pool_count = self._read_pool()
        pool_end = self._offset
        access, this_class, superclass = (self._next_u2() for _ in range(3))
        interfaces = tuple(self._class_name(self._next_u2()) for _ in range(self._next_u2()))
        fields, methods = self._read_members(), self._read_members()
        self._read_call_sites()
        return ClassFile(
            data=self._data,
            pool_count=pool_count,
            pool_end=pool_end,
            access=access,
            name=self._class_name(this_class),
            superclass=self._class_name(superclass) if superclass else "",
            interfaces=interfaces,
            fields=fields,
            methods=methods,
            classes_named=frozenset(map(self._class_name, self._constants[CLASS])),
            strings=frozenset(self._texts[self._u2(offset)] for offset in self._constants[STRING].values()),
            texts={offset: self._texts[index] for index, offset in self._constants[UTF8].items()},
            references=frozenset(self._references.values()),
            method_handles=tuple(self._handles.values()),
            pool=self._pool,
        )

    def _u2(self, offset: int) -> int:
        return self._data[offset] << 8 | self._data[offset + 1]

    def _next_u2(self) -> int:
        self._offset += 2
        return self._u2(self._offset - 2)

    def _text_at(self, offset: int) -> str:
        raw = self._data[offset + 2 : offset + 2 + self._u2(offset)]
        if raw.isascii():
            return raw.decode()
        # Class files spell a character beyond U+FFFF as two surrogates, and NUL as two bytes.
        try:
            halves = raw.replace(b"\xc0\x80", b"\0").decode("utf-8", "surrogatepass")
        except UnicodeDecodeError as error:
            raise ClassFileError("malformed text in a class file") from error
        return halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")

    def _class_name(self, index: int) -> str:
        return self._texts[self._u2(self._constants[CLASS][index])]

    def _read_pool(self) -> int:
        count, index = self._next_u2(), 1
        while index < count:
            tag = self._data[self._offset]
            self._offset += 1
            self._constants[tag][index] = self._offset
            self._offset += 2 + self._u2(self._offset) if tag == UTF8 else _CONSTANT_SIZES[tag]
            index += 2 if tag in (_LONG, _DOUBLE) else 1
        self._resolve_pool()
        return count

    def _resolve_pool(self) -> None:
        self._texts = {index: self._text_at(offset) for index, offset in self._constants[UTF8].items()}
        for tag in (FIELD_REF, METHOD_REF, INTERFACE_METHOD_REF):
            for index, offset in self._constants[tag].items():
                self._references[index] = Reference(
                    self._class_name(self._u2(offset)), *self._name_and_type(offset + 2)
                )
        for index, offset in self._constants[METHOD_HANDLE].items():
            self._handles[index] = Use(offset, self._data[offset], self._references[self._u2(offset + 1)])
        self._pool = {**self._texts, **self._references, **self._handles}
        self._pool |= {index: Reference(self._class_name(index), "", "") for index in self._constants[CLASS]}
        self._pool |= {index: self._texts[self._u2(offset)] for index, offset in self._constants[STRING].items()}
        for tag, layout in _NUMBER_FORMATS.items():
            for index, offset in self._constants[tag].items():
                (self._pool[index],) = struct.unpack_from(layout, self._data, offset)

    def _name_and_type(self, index_at: int) -> tuple[str, str]:
        offset = self._constants[NAME_AND_TYPE][self._u2(index_at)]
        return self._texts[self._u2(offset)], self._texts[self._u2(offset + 2)]

    def _read_members(self) -> tuple[Member, ...]:
        return tuple(self._read_member() for _ in range(self._next_u2()))

    def _read_member(self) -> Member:
        start = self._offset
        access, name, descriptor = (self._next_u2() for _ in range(3))
        attributes, self._offset = attributes_at(self._data, self._pool, self._offset)
        value = self._pool[self._u2(attributes["ConstantValue"])] if "ConstantValue" in attributes else None
        code_at = attributes.get("Code", 0)
        uses = tuple(self._uses_in_code(code_at)) if code_at else ()
        return Member(start, access, self._texts[name], self._texts[descriptor], value, code_at, uses)

    def _uses_in_code(self, code_at: int) -> Iterator[Use]:
        for offset in instruction_offsets(self._data, code_at):
            opcode = self._data[offset]
            if GETSTATIC <= opcode <= INVOKEDYNAMIC:
                yield Use(offset, opcode, None if opcode == INVOKEDYNAMIC else self._references[self._u2(offset + 1)])
            elif opcode == NEW:
                yield Use(offset, opcode, Reference(self._class_name(self._u2(offset + 1)), "", ""))

    def _read_call_sites(self) -> None:
        if not self._constants[_CALL_SITE]:
            return
        self._offset = attributes_at(self._data, self._pool, self._offset)[0]["BootstrapMethods"]
        handles = []
        for _ in range(self._next_u2()):
            self._offset += 2
            arguments = [self._next_u2() for _ in range(self._next_u2())]
            # LambdaMetafactory's second argument is the method. A record's bootstrap has names there.
            handles.append(self._handles.get(arguments[1]) if len(arguments) > 1 else None)
        for index, offset in self._constants[_CALL_SITE].items():
            self._pool[index] = CallSite(*self._name_and_type(offset + 2), handles[self._u2(offset)])
