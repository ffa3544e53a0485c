"""Mistakes in how a variable is given its next value."""

from __future__ import annotations

from collections.abc import Iterator

from dicegrader.java.tree import LOOPS, PRECEDENCE, Node
from dicegrader.mutation.changes import Change, Mistake, change
from dicegrader.mutation.code import NUMERIC, Code

_ASSIGNMENTS = ("=", "+=", "-=", "*=", "/=")


def update_changes(code: Code) -> Iterator[Change]:
    for node in code.of_kind("assignment_expression"):
        yield from _other_assignments(code, node)
        if node["operator"].kind == "=" and node.parent and node.parent.is_statement:
            yield from _with_the_old_value(code, node, node.parent)
    for node in code.of_kind("update_expression"):
        yield from _other_steps(code, node)


def _other_assignments(code: Code, node: Node) -> Iterator[Change]:
    old, left, right, kind = node["operator"].kind, node["left"], node["right"], code.type_of(node)
    for new in _ASSIGNMENTS if kind in NUMERIC else _ASSIGNMENTS[:2] if kind == "String" else ():
        cost = 1.8 if {old, new} in ({"=", "+="}, {"+=", "-="}) else 3.6 if old == "=" else 2.8
        splice = node["operator"].becomes(new)
        yield change(cost, Mistake.UPDATE, f"{old} becomes {new}", splice, habits=[(old, new)])
    if old == "=" and right.kind == "unary_expression" and kind in NUMERIC:
        sign = right["operator"].kind
        splice = node.becomes(f"{left.text} {sign}= {right['operand'].text}")
        yield change(1, Mistake.UPDATE, f"={sign} becomes {sign}=", splice)
    if old == "=" and right.kind == "update_expression":
        yield change(1.4, Mistake.UPDATE, "an assignment that undoes a step is taken out", node.becomes(right.text))
    if old == "=" and code.is_place(right) and right.kind != "method_invocation" and code.type_of(right) == kind:
        yield change(2.4, Mistake.UPDATE, "an assignment is turned round", node.becomes(f"{right.text} = {left.text}"))
    if old == "+=" and kind == "String":
        turned = f"{left.text} = {right.text} + {left.text}"
        yield change(3.6, Mistake.UPDATE, "text is added at the front", node.becomes(turned))


def _with_the_old_value(code: Code, node: Node, statement: Node) -> Iterator[Change]:
    """The last value is kept, where the best so far was meant."""
    left, right, kind = node["left"].text, node["right"], code.type_of(node)
    cost = 3 if node.within(LOOPS) else 4
    if kind == "boolean" and right.kind not in ("true", "false"):
        for join in ("&&", "||"):
            splice = right.becomes(f"{left} {join} {right.as_operand(PRECEDENCE[join])}", keeps_type=True)
            yield change(cost, Mistake.UPDATE, "the earlier value is taken into account", splice)
    elif kind in NUMERIC and not right.kind.endswith("literal") and left not in right.text:
        for name in ("max", "min"):
            splice = right.becomes(f"Math.{name}({left}, {right.text})", keeps_type=True)
            yield change(cost, Mistake.UPDATE, "the earlier value is taken into account", splice)
    elif kind == "String" and code.is_place(right):
        for operator in "><":
            splice = statement.becomes(f"if ({right.text}.length() {operator} {left}.length()) {statement.text}")
            yield change(cost + 0.4, Mistake.UPDATE, "the earlier value is taken into account", splice)


def _other_steps(code: Code, node: Node) -> Iterator[Change]:
    place = node.children[0].text
    old, new = ("++", "--") if "++" in (node.text[:2], node.text[-2:]) else ("--", "++")
    is_prefix = node.text.startswith(old)
    splice = node.becomes(new + place if is_prefix else place + new)
    yield change(2, Mistake.UPDATE, f"{old} becomes {new}", splice)
    if node.parent_kind != "expression_statement" and node.role != "update":
        moved = node.becomes(place + old if is_prefix else old + place)
        yield change(2, Mistake.OFF_BY_ONE, f"{old} changes sides", moved)
        yield change(
            2.6, Mistake.UPDATE, f"{old} becomes {old[0]} 1", node.becomes(f"{place} {old[0]} 1", PRECEDENCE["+"])
        )
        return
    yield change(3.8, Mistake.UPDATE, "a step of 1 becomes 2", node.becomes(f"{place} {old[0]}= 2"))
    for value in code.values_at(node, {"int", code.type_of(node)}) if node.role != "update" else ():
        if value != place:
            yield change(3.4, Mistake.UPDATE, "a step of 1 becomes a value", node.becomes(f"{place} {old[0]}= {value}"))
