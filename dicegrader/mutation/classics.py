"""Three mistakes that every first-year class makes, each with the edit that would undo it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from dicegrader.java.editing import Splice
from dicegrader.java.tree import METHODS, Node
from dicegrader.mutation.code import Code

_READS_A_WORD = frozenset({"next", "nextInt", "nextLong", "nextDouble", "nextFloat", "nextBoolean"})
_WRITES = frozenset({"print", "println", "printf", "format", "write", "append", "newLine"})


class Suspicion(NamedTuple):
    code: str
    message: str
    """With a place for the file and line."""
    node: Node
    splices: tuple[Splice, ...]


def suspicions(code: Code) -> Iterator[Suspicion]:
    calls = [call for call in code.of_kind("method_invocation") if call.get("object")]
    yield from _skipped_lines(calls)
    yield from _unclosed_writers(code, calls)
    tests = [node for node in code.of_kind("binary_expression") if node.operator in ("==", "!=")]
    if tests := [node for node in tests if all(code.type_of(node[side]) == "String" for side in ("left", "right"))]:
        splices = (
            node.becomes(
                f"{'!' * (node.operator == '!=')}java.util.Objects.equals({node['left'].text}, {node['right'].text})"
            )
            for node in tests
        )
        message = (
            "{} compares strings with == or !=, which asks whether they are one object. Use equals() for their text."
        )
        yield Suspicion("string-identity", message, tests[0], tuple(splices))


def _skipped_lines(calls: list[Node]) -> Iterator[Suspicion]:
    """Each `nextLine()` whose result is used, and that may follow the reading of a number or a word."""
    reads = [call for call in calls if call["name"].text in (*_READS_A_WORD, "nextLine") and not call.arguments]
    for before, call in zip([*reads[-1:], *reads], reads, strict=False):
        is_used = call["name"].text == "nextLine" and call.parent_kind != "expression_statement"
        if is_used and before["name"].text in _READS_A_WORD:
            message = (
                f"{{}} calls nextLine() after {before['name'].text}(), and gets only the rest of that same line. "
                "Call nextLine() once more in between."
            )
            skipping = call["object"].becomes(f'{call["object"].text}.skip("[ \\t]*\\n?")')
            yield Suspicion("skipped-line", message, call, (skipping,))


def _unclosed_writers(code: Code, calls: list[Node]) -> Iterator[Suspicion]:
    if any(call["name"].text == "close" and (code.type_of(call["object"]) or "").endswith("Writer") for call in calls):
        return
    writes = [
        call
        for call in calls
        if call["name"].text in _WRITES
        and (code.type_of(call["object"]) or "").endswith("Writer")
        and call.parent_kind == "expression_statement"
        and call.within(METHODS)
    ]
    if writes:
        statements = [(call.parent, call["object"].text) for call in writes if call.parent]
        splices = (each.becomes(f"{{ {each.text} {writer}.flush(); }}") for each, writer in statements)
        message = (
            "{} writes to a writer that is never closed, so the text never leaves it. Call close() when you are done."
        )
        yield Suspicion("unclosed-writer", message, writes[-1], tuple(splices))
