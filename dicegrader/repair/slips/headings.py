"""A method that its caller cannot reach: by its name, its modifiers or its parameters."""

from __future__ import annotations

import re
from collections.abc import Iterator

from dicegrader.java.editing import Splice
from dicegrader.java.tree import METHODS, Node
from dicegrader.mutation.changes import Change, Mistake, change
from dicegrader.mutation.code import CLASSES, Code, declared_by
from dicegrader.repair.slips.names import likeness, renaming

_TYPES = ("int", "double", "long", "String", "boolean", "char", "void", "int[]")


def with_modifiers(declaration: Node, added: tuple[str, ...] = (), removed: tuple[str, ...] = ()) -> Splice:
    words = [word for word in declaration.modifiers if not word.startswith("@")]
    kept = [word for word in words if word not in removed]
    access = [word for word in ("public", "protected", "private") if word in (*kept, *added)]
    new = "".join(f"{word} " for word in dict.fromkeys([*access, *added, *kept]))
    end = next(child for child in declaration.children if child.kind != "modifiers").start
    start = declaration.source.text.find(words[0], declaration.start) if words else end
    return Splice(declaration.source.path, start, end, new)


def heading_changes(code: Code, message: str) -> Iterator[Change]:
    """For what a compiler's message names, which may be about a caller that cannot be edited."""
    named = set(re.findall(r"\w+", message))
    for member in code.of_kind(*sorted(METHODS), "field_declaration"):
        names = {each.name for each in declared_by(member)} or {member["name"].text}
        if names & named:
            yield from _modifiers(member, message)
            yield from _types(code, member, named)
    for sort, wanted, types in re.findall(r"symbol: +(method|class|variable) (\w+)(\(\S*\))?", message):
        for each in code.of_kind(*(["method_declaration"] if sort == "method" else sorted(CLASSES))):
            old = each["name"].text
            # Another number of parameters makes it another method, and not a misnamed one.
            if old != "main" and (not types or len(each["parameters"].children) == len(re.findall(r"[^(),]+", types))):
                cost = 1 + 3 * (1 - likeness(old, wanted))
                yield change(cost, Mistake.SPELLING, f"a name becomes {wanted}", *renaming(code, old, wanted))


def main_changes(code: Code) -> Iterator[Change]:
    for method in code.of_kind("method_declaration"):
        old, parameters = method["name"].text, method["parameters"]
        if likeness(old, "main") >= 0.7:
            name = next((each.name for each in declared_by(parameters)), "args")
            splices = [with_modifiers(method, ("public", "static"), ("private", "protected"))]
            splices += [method["type"].becomes("void"), *renaming(code, old, "main")]
            if not re.search(r"String\s*(\[|\.\.\.)|\w\s*\[\]\)", parameters.text):
                splices.append(parameters.becomes(f"(String[] {name})"))
            kind = Mistake.DECLARATION if old == "main" else Mistake.SPELLING
            yield change(1, kind, "the heading of main is put right", *splices)


def _modifiers(member: Node, message: str) -> Iterator[Change]:
    def modified(brief: str, added: tuple[str, ...], removed: tuple[str, ...], sign: str) -> Change:
        return change(1 if sign in message else 4, Mistake.DECLARATION, brief, with_modifiers(member, added, removed))

    if "static" not in member.modifiers:
        yield modified("static is added", ("static",), (), "static context")
    if "final" in member.modifiers:
        yield modified("final is taken out", (), ("final",), "final")
    if "public" not in member.modifiers:
        yield modified("public is added", ("public",), ("private", "protected"), "access")


def _types(code: Code, member: Node, named: set[str]) -> Iterator[Change]:
    if member.kind == "field_declaration":
        return
    owner = member.within(CLASSES)
    if member.kind == "method_declaration" and owner and owner["name"].text == member["name"].text:
        splice = Splice(member.source.path, member["type"].start, member["name"].start, "")
        yield change(1, Mistake.DECLARATION, "a constructor's return type is taken out", splice)
    for variable in declared_by(member["parameters"]):
        yield from retypings(variable.declaration["type"], named, 2.4)


def retypings(written: Node, named: set[str], cost: float) -> Iterator[Change]:
    """A type in place of the one written, likeliest if the compiler's message names it."""
    for new in dict.fromkeys([*_TYPES, f"{written.text}[]", written.text.removesuffix("[]")]):
        if new.removesuffix("[]") in named:
            yield change(cost, Mistake.TYPE, f"{written.text} becomes {new}", written.becomes(new))
