"""Putting statements in and taking them out, in the student's own layout."""

from __future__ import annotations

from dicegrader.java.editing import Splice
from dicegrader.java.tree import SEQUENCES, Node


def separator(statement: Node) -> str:
    """What goes between a statement and a new neighbour."""
    starts_line = statement.source.text.endswith("\n" + statement.indent, 0, statement.start)
    return "\n" + statement.indent if starts_line else " "


def beside(statement: Node, text: str, *, after: bool) -> Splice:
    """A new statement next to one, with braces round both if that one stood alone."""
    pair = (statement.text, text) if after else (text, statement.text)
    if statement.parent_kind in SEQUENCES:
        return statement.becomes(separator(statement).join(pair))
    return statement.becomes("{ " + " ".join(pair) + " }")


def removal(statement: Node) -> Splice:
    return statement.becomes("" if statement.parent_kind in SEQUENCES else "{ }")


def in_place_of(first: Node, last: Node, text: str) -> Splice:
    return Splice(first.source.path, first.start, last.end, text)


def between(first: Node, second: Node) -> str:
    return first.source.text[first.end : second.start]


def neighbour(statement: Node, step: int) -> Node | None:
    """The statement after it, or with a step of -1 the one before."""
    siblings = statement.parent.statements if statement.parent and statement.parent.kind in SEQUENCES else []
    at = siblings.index(statement) + step if statement in siblings else -1
    return siblings[at] if 0 <= at < len(siblings) else None
