"""A class, field or method as a lab file writes it in Java, and whether compiled code has it."""

from __future__ import annotations

import ast
import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from dicegrader.java import classfile
from dicegrader.java.bytecode import types_in
from dicegrader.java.classfile import ClassFile, Member
from dicegrader.java.hierarchy import Hierarchy
from dicegrader.java.tree import METHODS, Node, parse, parse_raw
from dicegrader.model.submissions import SourceFile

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
_KEYWORDS = {f"{keyword}_declaration": keyword for keyword in ("class", "interface", "enum", "record")}
# `Die.roll` names the class too, which Java does not allow where a member is declared.
_OWNER = re.compile(r"(\w+)\.(?=\w+\s*(?:[(=]|$))")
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
    owner = _OWNER.search(head.partition(" throws ")[0].partition(" extends ")[0].partition(" implements ")[0])
    node = _member_in(head.replace(owner[0], "", 1) if owner else head)
    modifiers = sum(_MODIFIERS.get(word, 0) for word in set(node.modifiers))
    if is_set and node.kind != "field_declaration":
        raise ValueError(_HOW_TO_WRITE)
    if is_set and not modifiers & classfile.ACC_FINAL:
        raise ValueError("only a `final` field has a value that can be checked")
    if node.kind in _KEYWORDS:
        clauses = (
            each for each in node.children if each.kind in ("superclass", "super_interfaces", "extends_interfaces")
        )
        lists = (each if each.kind == "superclass" else each.children[0] for each in clauses)
        ancestors = tuple(_erased(each) for listed in lists for each in listed.children)
        return Declaration(text, _KEYWORDS[node.kind], node["name"].text, modifiers, ancestors)
    owner_name = owner[1] if owner else ""
    if node.kind == "field_declaration":
        type_, name = _type_of(node), node["declarator"]["name"].text
        value = _value_of(literal.strip(), type_) if is_set else None
        return Declaration(text, "field", name, modifiers, (type_,), owner_name, value)
    name, parameters = node["name"].text, tuple(map(_type_of, node["parameters"].children))
    if node.kind == "method_declaration":
        return Declaration(text, "method", name, modifiers, (*parameters, _type_of(node)), owner_name)
    if not name[:1].isupper():
        raise ValueError(f"give the type that {name} returns, or void")
    return Declaration(text, "method", "<init>", modifiers, (*parameters, "void"), name)


def _member_in(head: str) -> Node:
    """The first line of a declaration, completed so that it parses."""
    named = _with_parameters_named(head)
    for ending in (";", " {}", "() {}"):
        source = f"class Lab {{ {named}{ending} }}"
        if not parse_raw(source).has_error:
            members = parse(SourceFile("", source)).children[0]["body"].children
            kind = members[0].kind if len(members) == 1 else ""
            if kind == "record_declaration" or (
                ending != "() {}" and kind in (*_KEYWORDS, *METHODS, "field_declaration")
            ):
                return members[0]
    raise ValueError(_HOW_TO_WRITE)


def _with_parameters_named(head: str) -> str:
    """A lab file may give a parameter's type alone."""
    before, bracket, rest = head.partition("(")
    inside, closing, after = rest.partition(")")
    while (erased := re.sub(r"<[^<>]*>", " ", inside)) != inside:
        inside = erased
    parameters = [each for each in inside.split(",") if inside.strip()]
    words = (re.findall(r"\w[\w.]*", each.replace("...", " ").replace("final ", "")) for each in parameters)
    named = (each if len(own) > 1 else f"{each} unnamed" for each, own in zip(parameters, words, strict=True))
    return f"{before}{bracket}{','.join(named)}{closing}{after}"


def _type_of(declared: Node) -> str:
    """Of a field, a parameter or a method's result, wherever its brackets are written."""
    written = declared.get("type") or next(each for each in declared.children if each.kind != "modifiers")
    holders = (declared, *(each for each in declared.children if each.kind == "variable_declarator"))
    brackets = "".join(each.text for holder in holders if (each := holder.get("dimensions")))
    return _erased(written) + "[]" * (brackets.count("[") + (declared.kind == "spread_parameter"))


def _erased(type_: Node) -> str:
    if type_.kind == "array_type":
        return _erased(type_["element"]) + "[]" * type_["dimensions"].text.count("[")
    return _simple(type_.text.partition("<")[0].strip())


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
