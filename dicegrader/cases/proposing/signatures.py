"""The classes of a reference, and what can be called on them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property

from dicegrader.java.calls import methods_reached_from, names_called_in
from dicegrader.java.tree import METHODS, Node
from dicegrader.mutation.code import CLASSES, Code

_CHANGING = re.compile(
    r"add.*|remove.*|put.*|push|pop|poll.*|offer.*|set.*|clear|sort|append|insert|merge|compute.*|fill|next.*"
    r"|delete.*|replaceAll|retainAll|shuffle|reverse|swap|(get|increment|decrement)And.*|arraycopy"
)
_COPYING = re.compile(r"\.clone\(|copyOf|arraycopy|new \w+(List|Set|Map)<[^(]*>\(\s*[a-z]")


@dataclass(frozen=True)
class Signature:
    """A method or a constructor. The `node` of one that Java supplies is its class."""

    owner: Node
    node: Node
    name: str
    parameters: tuple[tuple[str, str], ...]
    """Each one's type and name."""
    returns: str = ""

    @property
    def is_static(self) -> bool:
        return self.node is not self.owner and "static" in self.node.modifiers

    @property
    def is_public(self) -> bool:
        return self.node is self.owner or "public" in self.node.modifiers or self.owner.kind == "interface_declaration"

    @property
    def key(self) -> tuple[str, int]:
        return self.name, len(self.parameters)

    @property
    def copies(self) -> bool:
        return self.node is not self.owner and bool(_COPYING.search(self.node.text))


class Api:
    def __init__(self, code: Code) -> None:
        self.code = code
        self.classes = {name: node for name, node in code.classes.items() if _can_be_named(node)}
        self._reached = cache(lambda node: {node, *methods_reached_from(self._callables, [node])})

    @cached_property
    def _callables(self) -> list[Node]:
        return self.code.of_kind(*sorted(METHODS))

    def methods(self, owner: Node) -> list[Signature]:
        own = [
            each for each in _members(owner) if each.kind == "method_declaration" and "private" not in each.modifiers
        ]
        found = [Signature(owner, each, each["name"].text, _parameters(each), _type_of(each)) for each in own]
        components = _parameters(owner) if owner.kind == "record_declaration" else ()
        declared = {each.key for each in found}
        accessors = (Signature(owner, owner, name, (), kind) for kind, name in components if (name, 0) not in declared)
        return [each for each in (*found, *accessors) if each.name != "main"]

    def constructors(self, owner: Node) -> list[Signature]:
        if owner.kind in ("interface_declaration", "enum_declaration") or "abstract" in owner.modifiers:
            return []
        own = [each for each in _members(owner) if each.kind == "constructor_declaration"]
        found = [
            Signature(owner, each, name_of(owner), _parameters(each)) for each in own if "private" not in each.modifiers
        ]
        is_supplied = owner.kind == "record_declaration" or not own
        found += [Signature(owner, owner, name_of(owner), _parameters(owner))] * is_supplied
        return [each for each in found if each.is_public] or found

    def ancestors(self, owner: Node) -> list[Node]:
        """Those among the reference's own classes."""
        heading = " ".join(each.text for each in owner.children if "super" in each.kind or "extends" in each.kind)
        while (plain := re.sub(r"<[^<>]*>", "", heading)) != heading:
            heading = plain
        parents = [self.classes[name] for name in re.findall(r"\w+", heading) if name in self.classes]
        return [each for parent in parents if parent is not owner for each in (parent, *self.ancestors(parent))]

    def kinds_of(self, owner: Node) -> list[Node]:
        return [each for each in self.classes.values() if each is owner or owner in self.ancestors(each)]

    def _text_reached_from(self, method: Signature) -> Iterator[Node]:
        """An abstract method does what those of its name do."""
        named = (each for each in self._callables if each["name"].text == method.name.rpartition(".")[2])
        return (each for start in named for each in self._reached(start))

    def text_of(self, method: Signature) -> str:
        """With that of whatever overrides it."""
        return " ".join(each.text for each in self._callables if each["name"].text == method.name)

    def throws(self, method: Signature) -> bool:
        return any(re.search(r"\bthrow\b", each.text) for each in self._text_reached_from(method))

    def prints(self, method: Signature) -> bool:
        return any("System.out" in each.text for each in self._text_reached_from(method))

    def changes_state(self, method: Signature) -> bool:
        bodies = (each for each in self._text_reached_from(method) if each.kind == "method_declaration")
        return any(self._writes_a_field(node) for body in bodies for node in body.walk())

    def _writes_a_field(self, node: Node) -> bool:
        if node.is_written and node.kind == "field_access":
            return True
        is_changed = node.role == "object" and node.parent_kind == "method_invocation" and node.parent is not None
        if node.parent and is_changed and _CHANGING.fullmatch(node.parent["name"].text):
            targets = [node, *node.parent.arguments[:1]] if node.text[0].isupper() else [node]
            return any(map(self._is_rooted_in_a_field, targets))
        return node.is_written and self._is_rooted_in_a_field(node)

    def _is_rooted_in_a_field(self, node: Node) -> bool:
        while inner := node.get("array") or node.get("object"):
            node = inner
        variable = self.code.variable(node)
        return node.kind == "this" or bool(variable and variable.declaration.kind == "field_declaration")

    @cached_property
    def called_inside(self) -> set[str]:
        """The names that the reference's own methods call, apart from its mains and from recursion."""
        methods = (each for each in self._callables if each["name"].text != "main")
        return {name for each in methods for name in names_called_in(each) - {each["name"].text}}


def name_of(owner: Node) -> str:
    return ".".join(each["name"].text for each in reversed(list(owner.upwards())) if each.kind in CLASSES)


def _can_be_named(owner: Node) -> bool:
    outer = owner.parent.within(CLASSES) if owner.parent else None
    if owner.within(METHODS) or "private" in owner.modifiers:
        return False
    is_static = "static" in owner.modifiers or owner.kind != "class_declaration"
    return not outer or ((is_static or outer.kind == "interface_declaration") and _can_be_named(outer))


def _members(owner: Node) -> list[Node]:
    members = owner["body"].children
    return [*members, *(it for each in members if each.kind == "enum_body_declarations" for it in each.children)]


def _type_of(declaration: Node) -> str:
    dimensions = declaration.get("dimensions")
    return " ".join(declaration["type"].text.split()) + (dimensions.text.replace(" ", "") if dimensions else "")


def _parameters(node: Node) -> tuple[tuple[str, str], ...]:
    found = []
    for each in listed.children if (listed := node.get("parameters")) else ():
        if each.kind == "formal_parameter":
            found.append((_type_of(each), each["name"].text))
        elif each.kind == "spread_parameter":
            kind = next(it for it in each.children if it.kind != "modifiers")
            found.append((kind.text + "[]", each.children[-1]["name"].text))
    return tuple(found)
