"""Small mistakes to put into a right program: the likeliest of the changes that repair makes, the other way round."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from dicegrader.java.editing import Splice, spliced
from dicegrader.java.tree import METHODS, UNARY, Node
from dicegrader.mutation.changes import Change, Mistake, change
from dicegrader.mutation.code import NUMERIC, Code
from dicegrader.mutation.mistakes.arithmetic import arithmetic_changes
from dicegrader.mutation.mistakes.branches import else_removals
from dicegrader.mutation.mistakes.calls import other_methods
from dicegrader.mutation.mistakes.conditions import condition_changes
from dicegrader.mutation.mistakes.statements import removals
from dicegrader.mutation.mistakes.updates import update_changes
from dicegrader.mutation.mistakes.values import nearby_literals
from dicegrader.mutation.switches import Alternatives, alternatives_of

MOST_MUTANTS = 300
_LIKELY = 2.2
_NO_RULE = re.compile(r"\b(?:print\w*|close|flush|next[A-Z]?\w*|hasNext\w*|readLine|exit|useLocale)\s*\($")
_TOKEN = re.compile(r"\w+|[^\w\s()]+")


@dataclass(frozen=True, eq=False)
class Mutant:
    node: Node
    """The smallest that holds the change."""
    line: int
    before: str
    after: str
    alternatives: Alternatives
    is_simpler: bool
    """It leaves out part of a calculation, as a student does who has not thought of some input."""


def mutants_of(code: Code) -> list[Mutant]:
    """In the order of the text. Of too many, an even sample."""
    made: dict[tuple[str, int, str, str], Mutant] = {}
    for each in _changes(code):
        if len(each.splices) == 1 and (mutant := _mutant(code, each, each.splices[0])):
            made.setdefault((mutant.node.source.path, mutant.line, mutant.before, mutant.after), mutant)
    ordered = sorted(made.values(), key=lambda each: (each.node.source.path, each.node.start))
    step = max(1.0, len(ordered) / MOST_MUTANTS)
    return [ordered[int(at * step)] for at in range(min(MOST_MUTANTS, len(ordered)))]


def _changes(code: Code) -> Iterator[Change]:
    statements = (each for each in code.nodes if each.is_statement and each.parent_kind != "switch_rule")
    return chain(
        condition_changes(code),
        arithmetic_changes(code),
        update_changes(code),
        nearby_literals(code),
        *(other_methods(code, call) for call in code.of_kind("method_invocation")),
        *map(else_removals, code.of_kind("if_statement")),
        *map(removals, statements),
        _shortcuts(code),
    )


def _shortcuts(code: Code) -> Iterator[Change]:
    """What no repair would do, since it is the very mistake."""
    for node in code.of_kind("variable_declarator"):
        value = node.get("value")
        if value and code.type_of(value) in NUMERIC and re.search(r"\[0\]$|get\(0\)$|M(IN|AX)_VALUE|INF", value.text):
            yield change(1, Mistake.CONSTANT, "a first value becomes 0", value.becomes("0"))
    for call in code.of_kind("method_invocation"):
        target = call.get("object")
        if target and call["name"].text == "equals" and len(call.arguments) == 1 and target.kind != "super":
            same = f"{target.as_operand(UNARY)} == {call.arguments[0].as_operand(UNARY)}"
            yield change(1, Mistake.COMPARISON, "equals becomes ==", call.becomes(f"({same})", keeps_type=True))


def _mutant(code: Code, made: Change, splice: Splice) -> Mutant | None:
    root = code.roots[splice.file]
    text, node = root.source.text, root.covering(splice.start, splice.end)
    old = text[splice.start : splice.end]
    left = iter(_TOKEN.findall(old))
    takes_out = len(splice.text) < len(old) and all(each in left for each in _TOKEN.findall(splice.text))
    if (
        old == splice.text
        or not (made.cost <= _LIKELY or takes_out or made.kind is Mistake.LOOP)
        or _is_beside_the_point(node, old)
    ):
        return None
    if made.kind is Mistake.CALL and old.startswith("equals") and not splice.text.startswith("equals"):
        # Only nonsense tells `contains("quit")` from `equals("quit")`.
        return None
    if not (alternatives := alternatives_of(code, made)):
        return None
    first = splice.start + len(old) - len(old.lstrip())
    start, end = text.rfind("\n", 0, first) + 1, (text + "\n").index("\n", splice.end)
    after = spliced(text[start:end], [splice._replace(start=max(start, splice.start))], start)
    is_simpler = (takes_out and made.kind in (Mistake.CALL, Mistake.CALCULATION)) or (
        made.kind is Mistake.CONSTANT and splice.text == "0" and not old.isdigit()
    )
    shown = (" ".join(each.split()) for each in (text[start:end], after))
    return Mutant(node, text.count("\n", 0, first) + 1, next(shown), next(shown), alternatives, is_simpler)


def _is_beside_the_point(node: Node, old: str) -> bool:
    """Prompts, messages, hash codes and the way of reading are each student's own."""
    method = node.within(METHODS)
    if (method and method["name"].text == "hashCode") or node.within(frozenset({"throw_statement", "catch_clause"})):
        return True
    call = node.parent if node.role == "name" else node.children[0] if node.kind == "expression_statement" else None
    heading = f"{call['name'].text}(" if call and call.kind == "method_invocation" else ""
    return bool(_NO_RULE.search(heading)) or "serialVersionUID" in (node.parent.text if node.parent else old)[:20]
