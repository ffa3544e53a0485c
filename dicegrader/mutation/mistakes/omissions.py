"""A statement that was left out."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice, product

from dicegrader.java.tree import LOOPS, METHODS, Node
from dicegrader.mutation.changes import Change, Mistake, change
from dicegrader.mutation.code import CLASSES, NUMERIC, WHOLE, Code, declared_by
from dicegrader.mutation.mistakes.layout import beside, neighbour
from dicegrader.mutation.mistakes.statements import JUMPS

_Statement = tuple[float, str, str]
"""Its cost, its brief and its text."""
_MOST_ARGUMENT_LISTS = 6


def omission_changes(code: Code, *, is_usual: bool) -> Iterator[Change]:
    called = {call["name"].text for call in code.of_kind("method_invocation")} | {"main", "toString"}
    uncalled = [method for method in code.methods if method["name"].text not in called]
    for node in code.nodes:
        if node.is_statement and node.kind != "block" and node.role != "alternative" and node.within(METHODS):
            yield from _insertions(code, node, uncalled, is_usual)
        is_simple = node.kind == "expression_statement" and node.is_statement and node.parent_kind != "switch_rule"
        if is_simple and not is_usual:
            yield from _guards(code, node)
    for body in (node for node in code.of_kind("block", "constructor_body") if not node.children):
        for cost, brief, text in _updates(code, body, body, is_usual) if body.within(METHODS) else ():
            yield change(cost, Mistake.MISSING, brief, body.becomes(f"{{ {text} }}"))


def _insertions(code: Code, node: Node, uncalled: list[Node], is_usual: bool) -> Iterator[Change]:
    following = neighbour(node, 1)
    is_first, is_last = not neighbour(node, -1), not following or following.kind in JUMPS
    for after in (False, True):
        if (after and node.kind in JUMPS) or (not after and not is_first):
            continue
        # What a declaration names is in scope only at the next statement.
        at = following or node if after else node
        is_end = (after and is_last) or node.kind in JUMPS
        found = [*_repeats(code, node, at, is_usual), *(_calls(code, node, at, uncalled) if is_usual else ())]
        found += _updates(code, node, at, is_usual) if is_end or not after or not is_usual else ()
        found = [(cost + (0 if is_end else 0.7 if not after else 1.2), *rest) for cost, *rest in found]
        if after and not following and is_usual:
            found += _jumps(node)
        for cost, brief, text in found:
            if after and following and node.kind.endswith("declaration") and not following.kind.endswith("declaration"):
                splice = beside(following, text, after=False)
            else:
                splice = beside(node, text, after=after)
            yield change(cost, Mistake.MISSING, brief, splice, habits=[text] if text in ("break;", "return;") else ())


def _jumps(last: Node) -> Iterator[_Statement]:
    method = last.within(METHODS)
    if last.parent_kind == "switch_block_statement_group":
        yield 1, "break is added", "break;"
    elif last.within(LOOPS):
        yield 2.6, "break is added", "break;"
        yield 3.6, "continue is added", "continue;"
    if method and (returns := method.get("type")) and returns.text == "void" and last.parent is not method["body"]:
        yield 2.8, "return is added", "return;"


def _updates(code: Code, node: Node, at: Node, is_usual: bool) -> Iterator[_Statement]:
    """Likeliest for a variable that nothing changes, or that should end the loop."""
    loop, method = node.within(LOOPS), node.within(METHODS)
    assert method
    region = loop or method
    written = {each.text for each in region.walk() if each.is_written}
    tested = {each.text for each in (loop.get("condition") or loop).walk()} if loop else set()
    numbers = dict.fromkeys(each.text for each in region.walk() if each.kind == "decimal_integer_literal")
    scope, elsewhere = code.scope(at), _written_by_other_branches(node)
    for kind in (*NUMERIC, "boolean", "String", "char"):
        values = code.values_at(at, [kind])
        for place in values:
            variable = scope.get(place)
            if place.endswith((")", ".length")) or (variable and variable.is_final):
                continue
            first = variable.declarator.get("value") if variable else None
            is_field = bool(variable and variable.declaration.kind == "field_declaration")
            is_counter = is_field or bool(first and first.kind.endswith(("literal", "true", "false")))
            is_idle = place not in written and f"this.{place}" not in written and (is_counter or place in tested)
            if is_usual and not is_idle:
                continue
            cost = 2.8 if is_idle else 3.4 if place in elsewhere else 4.8 if is_counter else 5.6
            if kind == "boolean":
                yield from ((cost, "a flag is set", f"{place} = {truth};") for truth in ("true", "false"))
            if kind in WHOLE:
                yield from ((cost, "a step is added", f"{place}{step};") for step in ("++", "--"))
            if kind in NUMERIC or kind == "String":
                zero = '""' if kind == "String" else "0"
                yield min(cost + 0.4, 4.2 if is_counter else 9), "a reset is added", f"{place} = {zero};"
            for number in numbers if kind in WHOLE and is_idle else ():
                if number not in "01":
                    yield cost + 0.6, "a step is added", f"{place} /= {number};"
            operands = code.values_at(at, NUMERIC) if kind == "double" else values
            operands = operands if is_idle or is_counter or place in elsewhere or not neighbour(node, 1) else []
            for other, operator in product(operands, ("=", "+=", "-=") if kind in NUMERIC and is_idle else ("=",)):
                if other != place:
                    yield cost + 1, "an assignment is added", f"{place} {operator} {other};"
    for parameter in declared_by(method["parameters"]):
        if parameter.name in code.scope(method) and f"this.{parameter.name}" not in written:
            yield 1.6, "a field is set", f"this.{parameter.name} = {parameter.name};"


def _written_by_other_branches(node: Node) -> set[str]:
    """What the other branches of its `if` keep up to date, and its own does not."""
    branch = node.parent if node.parent and node.parent.kind == "block" else node
    if branch.parent_kind != "if_statement":
        return set()
    whole = next(each for each in branch.upwards() if each.kind == "if_statement" and each.role != "alternative")
    others, own = ({each.text for each in part.walk() if each.is_written} for part in (whole, branch))
    return others - own


def _repeats(code: Code, node: Node, at: Node, is_usual: bool) -> Iterator[_Statement]:
    """One that the method has elsewhere, as the read before a loop is needed again at its end."""
    method, scope = node.within(METHODS), code.scope(at)
    for other in method.walk() if method else ():
        if other.kind == "expression_statement" and other.is_statement:
            text = other.text
        elif other.kind == "variable_declarator" and other["name"].text in scope and "(" in other.text:
            text = f"{other.text};"
        else:
            continue
        is_wanted = is_usual == bool((".next" in text or ".read" in text) and node.within(LOOPS)) and "{" not in text
        if is_wanted and all(used.name in scope for each in other.walk() if (used := code.variable(each))):
            yield 3.4 if is_usual else 5.4, "a statement is repeated", text


def _calls(code: Code, node: Node, at: Node, uncalled: list[Node]) -> Iterator[_Statement]:
    for variable in code.scope(at).values():
        name, kind = variable.name, variable.type
        if kind.endswith(("Writer", "Stream")):
            yield 1.6, "close is added", f"{name}.close();"
        elif kind == "Scanner" and any(call in node.text for call in ("nextInt", "nextDouble", "next()", "nextLong")):
            yield 2, "the rest of a line is read", f"{name}.nextLine();"
        elif kind.removesuffix("[]") in (*NUMERIC, "char") and kind.endswith("[]") and not node.within(LOOPS):
            prefix = "" if "java.util.*" in node.source.text or "util.Arrays" in node.source.text else "java.util."
            yield 3.8, "a sort is added", f"{prefix}Arrays.sort({name});"
    if "System.out.print(" in node.text or "printf" in node.text:
        yield 3.6, "a line is ended", "System.out.println();"
    for method in uncalled:
        if method.within(CLASSES) is node.within(CLASSES) and method is not node.within(METHODS):
            choices = [code.values_at(at, [each.type]) for each in declared_by(method["parameters"])]
            for arguments in islice(product(*choices), _MOST_ARGUMENT_LISTS):
                yield 3, "a call is added", f"{method['name'].text}({', '.join(arguments)});"


def _guards(code: Code, statement: Node) -> Iterator[Change]:
    """Against 0 alone, since a test of any other number could single out an input."""
    places = (each.text for each in statement.walk() if code.is_place(each) and code.type_of(each) in NUMERIC)
    tests = [f"{place} {operator} 0" for place in dict.fromkeys(places) for operator in (">", "!=", "<")]
    texts = (each.text for each in statement.walk() if code.variable(each) and code.type_of(each) == "String")
    for test in [*tests, *(f"!{text}.isEmpty()" for text in dict.fromkeys(texts))]:
        if not (statement.role == "consequence" and statement.parent and statement.parent.get("alternative")):
            yield change(4.8, Mistake.MISSING, "a guard is added", statement.becomes(f"if ({test}) {statement.text}"))
