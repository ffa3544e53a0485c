"""Reading a class file as far as we need it (JVM specification, chapter 4)."""

from __future__ import annotations

import struct
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

ACC_PUBLIC, ACC_PRIVATE, ACC_STATIC, ACC_FINAL = 0x1, 0x2, 0x8, 0x10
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
GETSTATIC, PUTSTATIC, INVOKESTATIC, INVOKEINTERFACE, INVOKEDYNAMIC, NEW = 178, 179, 184, 185, 186, 187

POOL_COUNT_OFFSET = 8

_LONG, _DOUBLE = 5, 6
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
_IINC, _TABLESWITCH, _LOOKUPSWITCH, _WIDE = 132, 170, 171, 196
_OPERAND_BYTES = {
    **dict.fromkeys((16, 18, *range(21, 26), *range(54, 59), 169, 188), 1),
    **dict.fromkeys((17, 19, 20, _IINC, *range(153, 169), *range(178, 185), 187, 189, 192, 193, 198, 199), 2),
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


@dataclass(frozen=True)
class Member:
    offset: int
    access: int
    name: str
    descriptor: str
    is_constant: bool
    uses: tuple[Use, ...]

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
    fields: tuple[Member, ...]
    methods: tuple[Member, ...]
    classes_named: frozenset[str]
    strings: frozenset[str]
    texts: dict[int, str]
    """Every name, descriptor and string, by where it starts."""
    references: frozenset[Reference]
    method_handles: tuple[Use, ...]


def parse_class(data: bytes) -> ClassFile:
    try:
        return _Parser(data).parse()
    except (struct.error, IndexError, KeyError) as error:
        raise ClassFileError("truncated or inconsistent class file") from error


class _Parser:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._offset = POOL_COUNT_OFFSET
        self._constants: dict[int, dict[int, int]] = {tag: {} for tag in (UTF8, *_CONSTANT_SIZES)}
        self._references: dict[int, Reference] = {}

    def parse(self) -> ClassFile:
        if self._data[:4] != b"\xca\xfe\xba\xbe":
            raise ClassFileError("not a class file")
        pool_count = self._read_pool()
        pool_end = self._offset
        access, this_class, superclass, interfaces = (self._next_u2() for _ in range(4))
        self._offset += 2 * interfaces
        return ClassFile(
            data=self._data,
            pool_count=pool_count,
            pool_end=pool_end,
            access=access,
            name=self._class_name(this_class),
            superclass=self._class_name(superclass) if superclass else "",
            fields=self._read_members(),
            methods=self._read_members(),
            classes_named=frozenset(map(self._class_name, self._constants[CLASS])),
            strings=frozenset(self._text(self._u2(offset)) for offset in self._constants[STRING].values()),
            texts={offset: self._text(index) for index, offset in self._constants[UTF8].items()},
            references=frozenset(self._references.values()),
            method_handles=tuple(
                Use(offset, self._data[offset], self._references[self._u2(offset + 1)])
                for offset in self._constants[METHOD_HANDLE].values()
            ),
        )

    def _u2(self, offset: int) -> int:
        return self._data[offset] << 8 | self._data[offset + 1]

    def _next_u2(self) -> int:
        self._offset += 2
        return self._u2(self._offset - 2)

    def _s4(self, offset: int) -> int:
        return int(struct.unpack_from(">i", self._data, offset)[0])

    def _text(self, index: int) -> str:
        offset = self._constants[UTF8][index]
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
        return self._text(self._u2(self._constants[CLASS][index]))

    def _read_pool(self) -> int:
        count, index = self._next_u2(), 1
        while index < count:
            tag = self._data[self._offset]
            self._offset += 1
            self._constants[tag][index] = self._offset
            self._offset += 2 + self._u2(self._offset) if tag == UTF8 else _CONSTANT_SIZES[tag]
            index += 2 if tag in (_LONG, _DOUBLE) else 1
        for tag in (FIELD_REF, METHOD_REF, INTERFACE_METHOD_REF):
            for index, offset in self._constants[tag].items():
                name_and_type = self._constants[NAME_AND_TYPE][self._u2(offset + 2)]
                self._references[index] = Reference(
                    self._class_name(self._u2(offset)),
                    self._text(self._u2(name_and_type)),
                    self._text(self._u2(name_and_type + 2)),
                )
        return count

    def _read_members(self) -> tuple[Member, ...]:
        return tuple(self._read_member() for _ in range(self._next_u2()))

    def _read_member(self) -> Member:
        start = self._offset
        access, name, descriptor, attribute_count = (self._next_u2() for _ in range(4))
        attributes = {}
        for _ in range(attribute_count):
            attribute = self._text(self._next_u2())
            attributes[attribute] = self._offset + 4
            length = self._s4(self._offset)
            if length < 0:
                raise ClassFileError("negative attribute length")
            self._offset += 4 + length
        uses = tuple(self._uses_in_code(attributes["Code"])) if "Code" in attributes else ()
        return Member(start, access, self._text(name), self._text(descriptor), "ConstantValue" in attributes, uses)

    def _uses_in_code(self, attribute: int) -> Iterator[Use]:
        start = offset = attribute + 8
        end = start + self._s4(attribute + 4)
        while offset < end:
            opcode = self._data[offset]
            if GETSTATIC <= opcode <= INVOKEDYNAMIC:
                yield Use(offset, opcode, None if opcode == INVOKEDYNAMIC else self._references[self._u2(offset + 1)])
            elif opcode == NEW:
                yield Use(offset, opcode, Reference(self._class_name(self._u2(offset + 1)), "", ""))
            if opcode in (_TABLESWITCH, _LOOKUPSWITCH):
                table = offset + 4 - (offset - start) % 4
                if opcode == _TABLESWITCH:
                    offset = table + 12 + 4 * max(0, self._s4(table + 8) - self._s4(table + 4) + 1)
                else:
                    offset = table + 8 + 8 * max(0, self._s4(table + 4))
            elif opcode == _WIDE:
                offset += 6 if self._data[offset + 1] == _IINC else 4
            else:
                offset += 1 + _OPERAND_BYTES.get(opcode, 0)
