"""Proposing `call` cases from the signatures of a reference's classes."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from dicegrader.cases.proposing.drafts import Draft, one_of
from dicegrader.cases.proposing.widening import PHRASES, WORDS
from dicegrader.java.bytecode import body_of, types_in
from dicegrader.java.classfile import ACC_ABSTRACT, ACC_ENUM, ACC_PRIVATE, ACC_SYNTHETIC, ClassFile, Member

_STRING = "Ljava/lang/String;"
_VALUES = {
    "I": ("int", "${1..20}"),
    "J": ("long", "${1..20}"),
    "D": ("double", "${0.5..20.0}"),
    "F": ("float", "${0.5..20.0}f"),
    "Z": ("boolean", "${true|false}"),
    "C": ("char", "'${a|e|r|Q|7}'"),
    _STRING: ("String", f'"{one_of((*WORDS, *PHRASES))}"'),
}
_NOT_THE_LABS = ("main", "hashCode", "<init>", "<clinit>")
_DEEPEST_ARGUMENT = 2


def proposed_calls(classes: Mapping[str, ClassFile]) -> Iterator[Draft]:
    """A block for each method that is not private and whose arguments can be made up."""
    for name, compiled in classes.items():
        if "$" in name or compiled.access & ACC_ENUM:
            continue
        simple, made = name.rpartition(".")[2], _value(f"L{name};", classes, 0)
        calls = {
            method: f"{method.name}({arguments})"
            for method in _offered(compiled)
            if method.name not in _NOT_THE_LABS and (arguments := _arguments(method, classes, 1)) is not None
        }
        own = {method: call for method, call in calls.items() if not method.is_static}
        changes = [call for method, call in own.items() if _returned(method) == "V"]
        # One that takes no argument may be a reset, which would leave nothing to judge.
        changes = [call for call in changes if not call.endswith("()")]
        plain = {method: f"it.{call}" for method, call in own.items() if call.endswith("()")}
        looks = [f"System.out.println({call});" for method, call in plain.items() if _can_print(method, classes)]
        looks += [f"{call};" for method, call in plain.items() if _only_prints(compiled, method)]
        for method, call in calls.items():
            receiver = simple if method.is_static else made
            if receiver is None:
                continue
            if _returned(method) != "V":
                is_own = _returned(method)[1:-1].replace("/", ".") in classes
                if is_own and not _can_print(method, classes):
                    continue
                java = f"{receiver}.{call}" + ".toString()" * is_own
                # A returned string must be exact, but how an object describes itself is wording.
                if java.endswith(".toString()"):
                    java = f"System.out.println({java});"
            elif method.is_static:
                java = f"{simple}.{call};"
            else:
                steps = [f"it.{each};" for each in (*changes, call)]
                shown = [look for look in looks if look not in steps]
                java = " ".join([f"{simple} it = {made};", *steps, *shown])
            yield Draft(call=java, name=f"{simple}.{method.name}")


def _offered(compiled: ClassFile) -> list[Member]:
    return [method for method in compiled.methods if not method.access & (ACC_PRIVATE | ACC_SYNTHETIC)]


def _returned(method: Member) -> str:
    return types_in(method.descriptor)[-1]


def _can_print(method: Member, classes: Mapping[str, ClassFile]) -> bool:
    """An array, or an object with no `toString`, would print its address."""
    compiled = classes.get(_returned(method)[1:-1].replace("/", "."))
    return any(each.name == "toString" for each in compiled.methods) if compiled else _returned(method)[0] not in "V["


def _only_prints(compiled: ClassFile, method: Member) -> bool:
    steps = body_of(compiled, method).steps if method.code_at and _returned(method) == "V" else []
    prints = any(step.op == "get" and step.operand.owner == "java/lang/System" for step in steps)
    return prints and all(step.op != "put" for step in steps)


def _arguments(method: Member, classes: Mapping[str, ClassFile], depth: int) -> str | None:
    values = [_value(each, classes, depth) for each in types_in(method.descriptor)[:-1]]
    return None if None in values else ", ".join(filter(None, values))


def _value(descriptor: str, classes: Mapping[str, ClassFile], depth: int) -> str | None:
    element = descriptor.lstrip("[")
    if element in _VALUES:
        kind, value = _VALUES[element]
        dimensions = descriptor.count("[")
        for _ in range(dimensions):
            value = "{" + ", ".join([value] * (5 if dimensions == 1 else 3)) + "}"
        return f"new {kind}{'[]' * dimensions} {value}" if dimensions else value
    name = descriptor[1:-1].replace("/", ".")
    if name not in classes or classes[name].access & ACC_ABSTRACT or depth > _DEEPEST_ARGUMENT:
        return None
    made = [_arguments(each, classes, depth + 1) for each in _offered(classes[name]) if each.name == "<init>"]
    fullest = max((each for each in made if each is not None), key=len, default=None)
    return None if fullest is None else f"new {name.rpartition('.')[2].replace('$', '.')}({fullest})"
