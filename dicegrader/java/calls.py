"""Which of a program's methods call which, going by their names."""

from __future__ import annotations

from collections.abc import Iterable

from dicegrader.java.tree import METHODS, Node


def methods_reached_from(nodes: Iterable[Node], starts: Iterable[Node]) -> set[Node]:
    """The methods and constructors among `nodes` that `starts` may call, directly or not."""
    by_name: dict[str, list[Node]] = {}
    for method in (each for each in nodes if each.kind in METHODS):
        by_name.setdefault(method["name"].text, []).append(method)
    reached: set[Node] = set()
    waiting = list(starts)
    while waiting:
        for name in names_called_in(waiting.pop()):
            new = [each for each in by_name.get(name, ()) if each not in reached]
            reached.update(new)
            waiting += new
    return reached


def names_called_in(node: Node) -> set[str]:
    names = set()
    for each in node.walk():
        if each.kind == "method_invocation":
            names.add(each["name"].text)
        elif each.kind == "object_creation_expression":
            names.add(each["type"].text.partition("<")[0].rpartition(".")[2])
        elif each.kind == "method_reference":
            names.add(each.text.rpartition(":")[2].strip())
    return names
