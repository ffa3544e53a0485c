"""A type that is too narrow, a name that hides a field, and a field that every object shares."""

from __future__ import annotations

import re
from collections.abc import Iterator

from dicegrader.java.editing import Splice
from dicegrader.java.tree import METHODS, Node
from dicegrader.mutation.changes import Change, Mistake, change
from dicegrader.mutation.code import CLASSES, DECLARATIONS, Code, declared_by
from dicegrader.mutation.mistakes.arithmetic import may_be_wider

_OTHER_TYPES = {
    "int": ("double", "long"),
    "float": ("double",),
    "double": ("int",),
    "short": ("int",),
    "byte": ("int",),
}
_READING = re.compile(r"(next|parse)(Int|Float|Double|Short|Byte)$")


def declaration_changes(code: Code) -> Iterator[Change]:
    for node in code.of_kind(*sorted(DECLARATIONS), "method_declaration", "formal_parameter"):
        for new in _OTHER_TYPES.get(node["type"].text, ()) if node.role != "init" else ():
            yield from _retypings(code, node, new)
    for node in code.of_kind("local_variable_declaration"):
        first, *others = declared_by(node)
        if first.name in code.scope(node) and not others and first.declarator.get("value"):
            splice = node.becomes(f"{first.declarator.text};")
            yield change(
                1, Mistake.DECLARATION, "a variable that hides a field is taken out", splice, habits=["hiding"]
            )
    for node in code.of_kind("identifier"):
        variable, owner = code.variable(node), node.within(CLASSES)
        is_local, method = variable and variable.declaration.kind != "field_declaration", node.within(METHODS)
        if is_local and owner and method and node.text in code.scope(method):
            prefix = owner["name"].text if "static" in method.modifiers else "this"
            splice, cost = node.becomes(f"{prefix}.{node.text}"), 1.2 if node.is_written else 2.6
            yield change(cost, Mistake.VARIABLE, "the field is meant", splice, habits=[("this", node.is_written)])
    for node in code.of_kind("field_declaration"):
        owner = node.within(CLASSES)
        is_made = owner and any(each.kind == "constructor_declaration" for each in owner["body"].children)
        if is_made and "static" in node.modifiers and "final" not in node.modifiers:
            splice = node.becomes(re.sub(r"\bstatic\s+", "", node.text, count=1))
            yield change(2.6, Mistake.DECLARATION, "static is taken out", splice, habits=["static"])


def _retypings(code: Code, declaration: Node, new: str) -> Iterator[Change]:
    """With the reads and casts that fill the variable, which would otherwise keep it as narrow as it was."""
    old = declaration["type"].text
    declared = list(declared_by(declaration))
    values = [value for variable in declared if (value := variable.declarator.get("value"))]
    for node in code.of_kind("assignment_expression"):
        if code.variable(node["left"]) in declared:
            values.append(node["right"])
    splices: list[Splice] = []
    for value in values:
        if (
            value.kind == "method_invocation"
            and (read := _READING.match(value["name"].text))
            and (read[1] == "parse" or not value.arguments)
        ):
            splices.append(value["name"].becomes(read[1] + new.title()))
            splices += [value["object"].becomes("Integer" if new == "int" else new.title())] * (read[1] == "parse")
        elif value.kind == "cast_expression" and value["type"].text == old:
            splices.append(value.becomes(value["value"].text))
    uses = (node for node in code.of_kind("identifier") if code.variable(node) in declared and not node.is_written)
    if new != "int" and not all(may_be_wider(code, use) for use in uses):
        return
    is_local = declaration.kind == "local_variable_declaration"
    cost = 2.2 if splices else 3.8 + (new == "long") if is_local else 4.8 + (new == "long")
    if splices or new != "int":
        yield change(cost, Mistake.TYPE, f"{old} becomes {new}", declaration["type"].becomes(new), *splices)
