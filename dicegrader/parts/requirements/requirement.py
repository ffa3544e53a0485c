"""What a lab file can require of a program's code, and why a program falls short, in a first-year's words."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from dicegrader.java.classfile import ClassFile
from dicegrader.java.declarations import Declaration, parse_declaration
from dicegrader.java.facts import Facts
from dicegrader.java.library import LibraryName, parse_library_name, users_of
from dicegrader.java.reach import Method
from dicegrader.model.results import Criterion
from dicegrader.text.display import counted, listed

_MAX_NAMES_LISTED = 6
_NEVER_RUNS = "Code that can never run, such as a method that nothing calls, does not count."


class Construct(NamedTuple):
    name: str
    find: Callable[[Facts], list[Method]]
    advice: str

    def __str__(self) -> str:
        return self.name


_CONSTRUCTS = (
    Construct("arrays", Facts.with_arrays, "A list, main's `args` and an array that is never read do not count."),
    Construct("loops", Facts.with_loops, "A loop is a `for`, `while` or `do` that can repeat."),
    Construct("recursion", Facts.with_recursion, "A recursive method calls itself, directly or through another."),
)
Feature = Construct | LibraryName | Declaration
"""Something that a program can use. A declaration is that of a method of its own."""


def parse_features(text: str) -> tuple[Feature, ...]:
    """The alternatives in `Random or Math.random`. Raises ValueError."""
    return tuple(map(_parse_feature, re.split(r"\s+or\s+", text.strip())))


def _parse_feature(text: str) -> Feature:
    for construct in _CONSTRUCTS:
        if text in (construct.name, construct.name.removesuffix("s")):
            return construct
    if name := parse_library_name(text):
        return name
    if re.match(r"[^(]+\s[^(]+\(", text):
        return parse_declaration(text)
    raise ValueError(
        'it must be "arrays", "loops", "recursion", a class ("java.util.Random"), a method ("Math.pow"), '
        'a package ("java.util.stream.*") or a signature ("int sum(int[] a)")'
    )


@dataclass(frozen=True)
class Requirement:
    """All or nothing: every part must hold."""

    criterion: Criterion
    place: str
    """Where the lab file has it, as the start of a problem."""
    uses: tuple[tuple[Feature, ...], ...] = ()
    """Each with its alternatives."""
    avoids: tuple[Feature, ...] = ()
    methods: int = 0
    declares: tuple[Declaration, ...] = ()

    @property
    def summary(self) -> str:
        parts = [f"uses {_either(each)}" for each in self.uses]
        if self.avoids:
            parts.append(f"avoids {', '.join(map(str, self.avoids))}")
        if self.methods:
            parts.append(f"calls at least {counted(self.methods, 'method')} of its own")
        return "; ".join(parts + [f"declares {each}" for each in self.declares])

    @property
    def library_names(self) -> list[LibraryName]:
        return [each for group in (*self.uses, self.avoids) for each in group if isinstance(each, LibraryName)]

    def shortfalls(self, programs: Sequence[Facts]) -> Iterator[str]:
        """The first program is started at `main`. What only the others reach meets nothing, but must avoid the same."""
        facts = programs[0]
        for features in self.uses:
            if not any(_users(feature, facts) for feature in features):
                advice = [each.advice for each in features if isinstance(each, Construct)]
                wanted = f"The lab asks you to use {_either(features)}, and your program does not."
                yield " ".join([wanted, *advice, _NEVER_RUNS])
        for feature in self.avoids:
            if users := [method for each in programs for method in _users(feature, each)]:
                yield f"The lab asks you to do without {feature}, but your program has that in {_names(users)}."
        if len(called := facts.methods) < self.methods:
            yield (
                f"The lab asks for at least {counted(self.methods, 'method')} of your own, besides main and "
                f"constructors. Your program calls {f'{len(called)}: {_names(called)}' if called else 'none'}. "
                "A method that nothing calls does not count."
            )
        for declaration in self.declares:
            if reason := _why_undeclared(declaration, facts):
                yield f"The lab asks you to declare `{declaration}`. {reason}"


def _either(features: tuple[Feature, ...]) -> str:
    return " or ".join(map(str, features))


def _users(feature: Feature, facts: Facts) -> list[Method]:
    if isinstance(feature, Construct):
        return feature.find(facts)
    if isinstance(feature, LibraryName):
        return users_of(feature, facts)
    return [
        method
        for method in facts.code
        if method.declared.member in feature.namesakes(method.declared.owner)
        and feature.is_like(method.declared.member)
    ]


def _names(methods: list[Method]) -> str:
    def name(method: Method) -> str:
        owner, member = method.declared
        class_name = owner.name.rpartition("/")[2].replace("$", ".")
        written = member.name.split("$")[1] if member.name.startswith("lambda$") else member.name
        if written in ("<init>", "new"):
            return f"the constructor or the fields of {class_name}"
        return f"the static fields of {class_name}" if written in ("<clinit>", "static") else written

    return listed(sorted(set(map(name, methods))), _MAX_NAMES_LISTED)


def _why_undeclared(declaration: Declaration, facts: Facts) -> str:
    classes = _classes_of_the_program(facts)
    if not declaration.is_member:
        is_declared = any(declaration.is_class(each, facts.reach.hierarchy) for each in classes)
        return "" if is_declared else f"Your program has no such {declaration.kind}. Check its name and its first line."
    namesakes = [member for each in classes for member in declaration.namesakes(each)]
    if any(map(declaration.is_like, namesakes)):
        return ""
    if namesakes:
        parts = "types" if declaration.kind == "method" else "type" if declaration.value is None else "type, value"
        return f"Yours has that name, but differs in its {parts} or modifiers (such as public, static and final)."
    where = " It belongs in the class, outside every method." * (declaration.kind == "field")
    return f"Your program has none of that name. Check the spelling and the capitals.{where}"


def _classes_of_the_program(facts: Facts) -> list[ClassFile]:
    """The student's, without the files of another program that was handed in too."""
    reach = facts.reach
    own = [reach.hierarchy.classes[name] for name in reach.students_classes]
    with_a_main = {reach.sources[each.name] for each in own if any(method.name == "main" for method in each.methods)}
    leftovers = with_a_main - {reach.sources[name] for name in reach.initialized}
    return [each for each in own if reach.sources[each.name] not in leftovers]
