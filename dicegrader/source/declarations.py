"""A class, field or method as a lab file writes it in Java, and whether compiled code has it."""

from __future__ import annotations

import ast
import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from dicegrader.jvm import classfile
from dicegrader.jvm.classfile import ClassFile, Member
from dicegrader.source.bytecode import types_in
from dicegrader.source.hierarchy import Hierarchy

_MODIFIERS = {
    "public": classfile.ACC_PUBLIC,
    "private": classfile.ACC_PRIVATE,
    "protected": classfile.ACC_PROTECTED,
    "static": classfile.ACC_STATIC,
    "final": classfile.ACC_FINAL,
    "abstract": classfile.ACC_ABSTRACT,
}
# A nested class's own flags do not tell these.
_NOT_OF_A_CLASS = classfile.ACC_PRIVATE | classfile.ACC_PROTECTED | classfile.ACC_STATIC
_PRIMITIVES = dict(
    zip("ZBCSIJFDV", ("boolean", "byte", "char", "short", "int", "long", "float", "double", "void"), strict=True)
)
_NAME, _BRACKETS = r"[^\W\d][\w.]*", r"(?:\[\])*"
_CLASS = re.compile(rf"(class|interface|enum|record) ({_NAME})((?:(?: extends | implements |,){_NAME})*)")
_VARIABLE = re.compile(rf"(?:final )?({_NAME})({_BRACKETS})(?: ?(?<=[] ])({_NAME})({_BRACKETS}))?")
_METHOD = re.compile(rf"(?:({_NAME}{_BRACKETS}) ?(?<=[] ]))?({_NAME})\((.*)\)(?: ?throws [\w.,]+)?")
_HOW_TO_WRITE = 'write it as Java does, such as "class Die", "static final int SIDES = 6" or "static int sum(int[] a)"'


class Declaration(NamedTuple):
    text: str
    kind: str
    """"field", "method", or the keyword of a class."""
    name: str
    modifiers: int
    """Those that it must have. It may have more."""
    types: tuple[str, ...]
    """A field's type, a method's parameters and result, or what a class inherits from."""
    owner: str = ""
    value: object = None

    def __str__(self) -> str:
        return self.text

    @property
    def is_member(self) -> bool:
        return self.kind in ("field", "method")

    def is_class(self, compiled: ClassFile, hierarchy: Hierarchy) -> bool:
        modifiers = self.modifiers & ~_NOT_OF_A_CLASS
        return (
            (self.kind, self.name) == (_keyword_of(compiled), _simple(compiled.name))
            and compiled.access & modifiers == modifiers
            and set(self.types) <= set(map(_simple, hierarchy.lineage(compiled.name)))
        )

    def namesakes(self, compiled: ClassFile) -> Iterator[Member]:
        for member in compiled.methods if self.kind == "method" else compiled.fields:
            if member.name == self.name and self.owner in ("", _simple(compiled.name)):
                yield member

    def is_like(self, member: Member) -> bool:
        types = [_as_written(each) for each in types_in(member.descriptor)]
        return (
            member.access & self.modifiers == self.modifiers
            and len(types) == len(self.types)
            and all(map(_is_same_type, self.types, types))
            and (self.value is None or _is_same_value(self.value, member.value))
        )


def parse_declaration(text: str) -> Declaration:
    """Raises ValueError. Generic arguments, parameters' names and `throws` are dropped, as in a class file."""
    text = text.strip().rstrip(";{} ")
    head, is_set, literal = text.partition("=")
    while (erased := re.sub(r"<[^<>]*>", " ", head)) != head:
        head = erased
    words = head.replace("...", "[] ").split()
    modifiers = 0
    while words and words[0] in _MODIFIERS:
        modifiers |= _MODIFIERS[words.pop(0)]
    head = re.sub(r" ?([][(),]) ?", r"\1", " ".join(words))
    if match := _CLASS.fullmatch(head):
        ancestors = [_simple(each) for each in re.split(" extends | implements |,", match[3]) if each]
        found = Declaration(text, match[1], _simple(match[2]), modifiers, tuple(ancestors))
    elif match := _METHOD.fullmatch(head):
        owner, _, name = match[2].rpartition(".")
        parameters = [_variable(each)[0] for each in match[3].split(",") if match[3]]
        if not match[1] and not name[:1].isupper():
            raise ValueError(f"give the type that {name} returns, or void")
        owner, name = (owner, name) if match[1] else (name, "<init>")
        found = Declaration(text, "method", name, modifiers, (*parameters, _simple(match[1] or "void")), _simple(owner))
    else:
        type_, name = _variable(head)
        owner, _, name = name.rpartition(".")
        found = Declaration(text, "field", name, modifiers, (type_,), _simple(owner))
    if not found.name or (is_set and found.kind != "field"):
        raise ValueError(_HOW_TO_WRITE)
    if is_set and not modifiers & classfile.ACC_FINAL:
        raise ValueError("only a `final` field has a value that can be checked")
    return found._replace(value=_value_of(literal.strip(), found.types[0])) if is_set else found


def _variable(text: str) -> tuple[str, str]:
    if not (match := _VARIABLE.fullmatch(text)):
        raise ValueError(_HOW_TO_WRITE)
    return _simple(match[1]) + match[2] + (match[4] or ""), match[3] or ""


def _value_of(literal: str, type_: str) -> object:
    as_python = {"true": "1", "false": "0"}.get(literal, re.sub(r"^([-+]?[\d._eE+-]+)[lLfFdD]$", r"\1", literal))
    try:
        value = ast.literal_eval(as_python)
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        value = None
    if type_ == "char" and isinstance(value, str) and len(value) == 1:
        return ord(value)
    if not (isinstance(value, str) if type_ == "String" else isinstance(value, int | float) and type_.isalpha()):
        raise ValueError(f"the value must be one plain {type_} literal, or be left out")
    return value


def _is_same_value(wanted: object, found: object) -> bool:
    if isinstance(found, float) and isinstance(wanted, int | float):
        # A `float` has 24 bits.
        return math.isclose(wanted, found, rel_tol=2**-24)
    return wanted == found


def _is_same_type(written: str, compiled: str) -> bool:
    """A type variable, such as T, is compiled to its bound."""
    name = written.rstrip("[]")
    is_variable = len(name) == 1 and compiled[0].isupper() and written.count("[") == compiled.count("[")
    return written == compiled or is_variable


def _as_written(descriptor: str) -> str:
    element = descriptor.lstrip("[")
    return (_PRIMITIVES.get(element) or _simple(element[1:-1])) + "[]" * descriptor.count("[")


def _simple(name: str) -> str:
    return re.split(r"[./$]", name)[-1]


def _keyword_of(compiled: ClassFile) -> str:
    if compiled.access & classfile.ACC_INTERFACE:
        return "interface"
    return {"java/lang/Enum": "enum", "java/lang/Record": "record"}.get(compiled.superclass, "class")
