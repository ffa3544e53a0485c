"""One source that holds many changes, each behind a switch: a mutant schema."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

from dicegrader.java.editing import Splice, spliced
from dicegrader.java.tree import SEQUENCES, Node
from dicegrader.jvm.compiler import CompileError
from dicegrader.mutation.changes import Change
from dicegrader.mutation.code import NUMERIC, Code

Alternatives = dict[Node, str]
"""The text that each switched expression or statement has under one change."""
Choices = tuple[tuple[int, int], ...]
"""Each switch to throw, with the number of its alternative."""

# A switch cannot stand where Java needs a constant, nor in what is initialized only once in a JVM's life.
_UNSWITCHABLE = frozenset({"switch_label", "annotation", "enum_constant", "constant_declaration"})


def alternatives_of(code: Code, change: Change) -> Alternatives | None:
    """None where the change needs a compilation of its own, as one to a method's heading does."""
    runs = [_hosts(code.roots[splice.file], splice) for splice in change.splices]
    if not all(runs):
        return None
    alternatives: Alternatives = {}
    for run in sorted(runs, key=lambda run: run[0].start - run[-1].end):
        source, start, end = run[0].source, run[0].start, run[-1].end
        if not any(each in alternatives for each in run[0].upwards()):
            inside = [
                each for each in change.splices if each.file == source.path and start <= each.start <= each.end <= end
            ]
            # Of several statements in a row, the first does the work of all.
            alternatives |= {**dict.fromkeys(run, ""), run[0]: spliced(source.text[start:end], inside, start)}
    return alternatives


def _hosts(root: Node, splice: Splice) -> list[Node]:
    """The smallest expression, or run of statements, that a switch can choose in place of."""
    node = root.covering(splice.start, splice.end)
    if node.kind in SEQUENCES:
        run = [each for each in node.statements if each.end > splice.start and each.start < splice.end]
        if run and run[0].start == splice.start and run[-1].end == splice.end and all(map(_is_lone_statement, run)):
            return run
    fixed = node.within(_UNSWITCHABLE)
    is_value = not (node.is_written or node.parent_kind == "expression_statement" or node.role in ("init", "update"))
    if (
        splice.keeps_type
        and is_value
        and not fixed
        and not (node.parent and node.parent.bare is node and node.parent.is_written)
    ):
        return [node]
    for each in (fixed or node).upwards():
        if _is_lone_statement(each) or _is_whole_expression(each):
            return [each]
    return []


def _is_lone_statement(node: Node) -> bool:
    return node.is_statement and not node.kind.endswith("declaration") and node.parent_kind != "labeled_statement"


def _is_whole_expression(node: Node) -> bool:
    """Whether its surroundings give it their type, so that alternatives of other types do not alter it."""
    parent = node.parent
    if not parent or node.kind in ("array_initializer", "lambda_expression", "local_variable_declaration"):
        return False
    if parent.kind == "for_statement":
        return not node.is_statement
    if parent.role == "condition" and parent.kind == "parenthesized_expression":
        return parent.parent_kind not in ("switch_expression", "ternary_expression", "for_statement")
    return node.role == "value" and parent.kind == "variable_declarator" and not node.within(_UNSWITCHABLE)


def clash(one: Alternatives, other: Alternatives) -> bool:
    """Whether throwing the switches of one change would hide the other."""
    return any(each in b for a, b in ((one, other), (other, one)) for host in a for each in host.upwards())


class Switchboard:
    """The sources with every change in them. Each has lines to itself, so that an error's line tells its cause."""

    def __init__(self, code: Code, changes: Mapping[int, Alternatives]) -> None:
        self._changes = changes
        self._options: dict[Node, list[tuple[int, str]]] = defaultdict(list)
        self._switches: dict[Node, int] = {}
        self.choices: dict[int, Choices] = {}
        for number, alternatives in changes.items():
            for host, text in alternatives.items():
                self._options[host].append((number, text))
                self._switches.setdefault(host, len(self._switches))
            self.choices[number] = tuple((self._switches[host], len(self._options[host])) for host in alternatives)
        self.switch_count = len(self._switches)
        self._above = {each for host in self._switches for each in host.upwards()}
        self.texts: dict[str, str] = {}
        self._owners: dict[str, list[int | Node | None]] = {}
        for path, root in code.roots.items():
            pieces = list(self._pieces(root))
            self.texts[path] = "".join(text for text, _ in pieces)
            self._owners[path] = [None, *(owner for text, owner in pieces for _ in range(text.count("\n")))]

    def blame(self, error: CompileError) -> set[int]:
        """The changes that may be the cause of an error."""
        if not error.source or error.source.path not in self._owners:
            return set()
        owner = self._owners[error.source.path][error.line - 1]
        if isinstance(owner, int):
            return {owner}
        # In the student's own text: a constant that a switch has made a variable, say.
        name = re.match(r"\w*", error.source.text[error.offset :])
        assert name
        line = error.source.text.split("\n")[error.line - 1]
        switched = (
            host for host, switch in self._switches.items() if f"$at[{switch}]" in line and not host.is_statement
        )
        suspects = [*switched, *([owner] if owner and not owner.is_statement else [])]
        return {number for host in suspects for number, _ in self._options[host]} or {
            number
            for number, alternatives in self._changes.items()
            for host, text in alternatives.items()
            if name[0] in re.findall(r"\w+", text if host.is_statement else _statement_of(host).text)
        }

    def _pieces(self, node: Node) -> Iterator[tuple[str, int | Node | None]]:
        """The text, each piece with the change or the switch that answers for the lines which start in it."""
        if node not in self._options:
            yield from self._own_pieces(node)
            return
        switch, is_statement = f"$at[{self._switches[node]}]", node.is_statement
        opening = "$drop((" if node.role in ("init", "update") else "(("
        yield f"{{ if ({switch} == 0) {{ " if is_statement else f"{opening}{switch} == 0 ? (", None
        yield from self._own_pieces(node)
        yield " }" if is_statement else ")", None
        declared = _statement_of(node).get("type") if node.parent_kind == "variable_declarator" else None
        for choice, (number, text) in enumerate(self._options[node], 1):
            if declared and declared.text in NUMERIC and node.parent and not node.parent.get("dimensions"):
                # Otherwise one alternative of a wider type widens them all, and the error is nobody's.
                text = f"new {declared.text}[] {{{text}}}[0]"
            is_last = choice == len(self._options[node])
            if is_statement:
                yield f"\nelse {'' if is_last else f'if ({switch} == {choice})'} {{ {text} }}", number
            else:
                yield f"\n: {'' if is_last else f'{switch} == {choice} ?'} ({text})", number
        yield "\n}" if is_statement else "\n))", node

    def _own_pieces(self, node: Node) -> Iterator[tuple[str, int | Node | None]]:
        done, text = node.start, node.source.text
        for child in node.children:
            if child in self._above:
                yield text[done : child.start], None
                yield from self._pieces(child)
                done = child.end
        yield text[done : node.end], None


def _statement_of(node: Node) -> Node:
    return next((each for each in node.upwards() if each.is_statement or each.kind.endswith("declaration")), node)
