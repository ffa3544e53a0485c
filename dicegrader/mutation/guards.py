"""Making a source safe to try with any change in it, and able to tell which statements ran. No line moves."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tree_sitter import Node as RawNode

from dicegrader.java.tree import Node, matches
from dicegrader.jvm.runtime import PACKAGE
from dicegrader.mutation.code import zero_of

_IMPORT = f"import static {PACKAGE}.Trial.*; "
_QUERY = """
    (package_declaration) @package
    (for_statement body: _ @loop) (enhanced_for_statement body: _ @loop)
    (while_statement body: _ @loop) (do_statement body: _ @loop)
    (method_declaration body: (block)) @method
    (local_variable_declaration declarator: (variable_declarator !value) @unset)
    (field_declaration (modifiers "final") declarator: (variable_declarator !value) @unset)
"""

Insertion = tuple[int, float, str]
"""Where it goes, its turn among those that go there, and its text."""


def guarded(text: str) -> str:
    """Every loop and method uses up fuel, and no change can leave a variable unset or a method without a return.

    javac reports those two faults far from the change that causes them.
    """
    found = matches(_QUERY, text)
    insertions: list[Insertion] = [(min((each.end_byte for each in found.get("package", ())), default=0), 0, _IMPORT)]
    for body in found.get("loop", ()):
        insertions += around(body.start_byte, body.end_byte, "{ $tick(); ", " }")
    for method in found.get("method", ()):
        body, returns = _field(method, "body"), _field(method, "type").type != "void_type"
        insertions += around(body.start_byte, body.end_byte, "{ $tick(); if (true) ", " throw null;" * returns + " }")
    characters = list(text)
    for declarator in found.get("unset", ()):
        assert declarator.parent
        if declarator.parent.type == "local_variable_declaration":
            written = _field(declarator.parent, "type")
            is_array = declarator.child_by_field_name("dimensions")
            zero = "null" if is_array else zero_of(text[written.start_byte : written.end_byte])
            insertions.append((declarator.end_byte, -len(text), f" = {zero}"))
        for word in (word for each in declarator.parent.children for word in each.children if word.type == "final"):
            characters[word.start_byte : word.end_byte] = " " * len("final")
    return inserted("".join(characters), insertions)


def with_probes(text: str, statements: Sequence[tuple[int, Node]]) -> str:
    """Each numbered statement notes that it has been reached."""
    insertions: list[Insertion] = []
    for number, statement in statements:
        probe = f"$ran[{number}] = true; "
        if statement.kind.endswith("declaration"):
            insertions.append((statement.start, 0, probe))
        else:
            insertions += around(statement.start, statement.end, "{ " + probe, " }")
    return inserted(text, insertions)


def _field(node: RawNode, name: str) -> RawNode:
    child = node.child_by_field_name(name)
    assert child
    return child


def around(start: int, end: int, opening: str, closing: str) -> Iterator[Insertion]:
    """Closings come before openings, and the inner of two pairs stays inside."""
    yield start, (1 << 30) - end, opening
    yield end, -1 - start, closing


def inserted(text: str, insertions: list[Insertion]) -> str:
    pieces, done = [], 0
    for at, _, addition in sorted(insertions):
        pieces += [text[done:at], addition]
        done = at
    return "".join([*pieces, text[done:]])
