"""The classes and methods of libraries that a student's code uses, and how a lab file names them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from dicegrader.java.bytecode import Step
from dicegrader.java.classfile import Reference
from dicegrader.java.facts import Facts
from dicegrader.java.outline import outline
from dicegrader.java.reach import CALLS, Method, lines_of

_NAME = re.compile(r"((?:[a-z_]\w*\.)*)(?:(\*)|([A-Z]\w*(?:\.[A-Z]\w*[a-z]\w*)*)(?:\.([a-z_]\w*)(?:\(\))?)?)")
_USUAL_PACKAGES = "io math nio.file security text time util util.concurrent util.function util.regex util.stream"
# For `+` on strings, boxing, for-each, switches, `assert`, inner classes and `try` with resources.
_JAVAC_ALSO_CALLS = re.compile(
    r"java/lang/(StringBuilder\.(<init>|append|toString)|\w+\.(valueOf|[a-z]+Value)|String\.(hashCode|equals)"
    r"|Class\.desiredAssertionStatus|(Object|Enum|Record|AssertionError)\.<init>|\w+\.(addSuppressed|getClass))"
    r"|java/util/(Iterator\.(hasNext|next)|Objects\.requireNonNull)|.*\.(iterator|ordinal)"
)
_ONLY_WITH_A_NAME = ("java/lang/StringBuilder", "java/util/Iterator")
# Whoever declares a HashMap uses a Map.
_KINDS_OF_COLLECTION = {
    "java/util/List": r"\w*List|Vector|Stack",
    "java/util/Set": r"(?!Bit)\w*Set",
    "java/util/Map": r"\w*Map|Hashtable",
    "java/util/Deque": r"\w*Deque|LinkedList",
    "java/util/Queue": r"\w*Queue|\w*Deque|LinkedList",
    "java/util/Collection": r"(?!Bit)\w*(List|Set|Queue|Deque)|Vector|Stack",
}


class LibraryName(NamedTuple):
    """`Math.pow`, `java.util.ArrayList` or `java.util.stream.*`."""

    package: str
    """With its last dot. Empty where any will do."""
    type: str
    method: str

    def __str__(self) -> str:
        return f"{self.package}{self.type or '*'}{'.' * bool(self.method)}{self.method}"

    def fits(self, owner: str, member: str) -> bool:
        package, dot, type_ = owner.replace("/", ".").rpartition(".")
        return (
            self.package in ("", package + dot)
            and self.type in ("", type_.replace("$", "."))
            and self.method in ("", member)
        )

    @property
    def probe(self) -> str:
        """Java in which javac fails to find a symbol or a package unless the name exists."""
        if not self.type:
            return f"import {self}; class DicegraderProbe {{}}"
        imports = "".join(f"import java.{name}.*; " for name in _USUAL_PACKAGES.split())
        call = f"it.{self.method}();" * bool(self.method)
        return f"{imports}class DicegraderProbe {{ void probe({self.package}{self.type} it) {{ {call} }} }}"


def is_unknown_name(error: str) -> bool:
    """Other errors of the probe, such as its lack of arguments, show that the name exists."""
    return "cannot find symbol" in error or "does not exist" in error


def parse_library_name(text: str) -> LibraryName | None:
    match = _NAME.fullmatch(text)
    return LibraryName(match[1], match[3] or "", match[4] or "") if match and text != "*" else None


def users_of(name: LibraryName, facts: Facts) -> list[Method]:
    return [
        method
        for method in facts.code
        if any(
            name.fits(owner, reference.name) and _is_written(name, reference, step, method)
            for step, reference in _uses(method, facts)
            for owner in _owners(step, reference, facts)
        )
    ]


def _uses(method: Method, facts: Facts) -> Iterator[tuple[Step, Reference]]:
    for step in method.trace.steps:
        if step in facts.reach.callees or step in facts.effective:
            if step.op == "lambda":
                yield step, step.operand.handle.reference
            elif step.op in (*CALLS, "get"):
                yield step, step.operand


def _owners(step: Step, reference: Reference, facts: Facts) -> set[str]:
    """The class that the code names, and for `List<T> list = new ArrayList<>()` also the one that it made."""
    reach = facts.reach
    owners = {reference.owner}
    if step.op == "virtual call":
        owners |= {origin.operand for origin in reach.origins(step.inputs[0]) if origin.op == "new"}
    found = reach.hierarchy.find(reference)
    if found and found.owner.name in reach.students_classes:
        return set()
    owners = {name for owner in owners for name in reach.hierarchy.lineage(owner)} - reach.students_classes
    return owners | {
        kind
        for kind, pattern in _KINDS_OF_COLLECTION.items()
        if any(re.fullmatch(f"java/util/(?:{pattern})", owner) for owner in owners)
    }


def _is_written(name: LibraryName, reference: Reference, step: Step, method: Method) -> bool:
    """A call that javac makes looks like any other, so here the line must also spell it."""
    if not _JAVAC_ALSO_CALLS.fullmatch(f"{reference.owner}.{reference.name}"):
        return True
    if reference.name == "iterator" and not name.method:
        return True
    simple_name = reference.owner.rpartition("/")[2]
    if reference.owner in _ONLY_WITH_A_NAME and (
        reference.name == "toString" or outline(method.source.text).words.isdisjoint((simple_name, "iterator"))
    ):
        return False
    line = "".join(lines_of(method.source)[step.line - 1 : step.line])
    return (simple_name if reference.name == "<init>" else reference.name) in outline(line).words
