"""The calls that test a class: each method that answers or prints, after steps that change the object."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from dicegrader.cases.proposing.arguments import Arguments, NoValue
from dicegrader.cases.proposing.names import Names
from dicegrader.cases.proposing.number_slots import CountSlot
from dicegrader.cases.proposing.signatures import Api, Signature, name_of
from dicegrader.java.tree import Node

CHANGED_ARGUMENTS, SHARED_DATA = "arguments after the call", "data shared with the caller"
_HOLDS_THINGS = re.compile(r".*\[\]|(?:Array|Linked|Hash|Tree)?(?:List|Set|Map|Queue|Deque|Collection)<.*")
_NO_VALUE = re.compile(r"(?:Iterator|Comparator|\w*Function|Predicate|Supplier|Runnable|Scanner|Random|Thread)\b")
_OF_OBJECT = ("toString", "equals", "hashCode", "compareTo")
_MOST_TARGETS = 60


class Target(NamedTuple):
    """What one block is to run."""

    name: str
    call: str | None = None
    arguments: tuple[str, ...] = ()
    is_optional: bool = False
    doubt: str = ""
    """Why the handout may not ask for it."""
    is_minor: bool = False
    """A few of its template's cases are enough."""


class Calls:
    def __init__(self, api: Api, names: Names, arguments: Arguments) -> None:
        self._api, self._names, self._arguments = api, names, arguments
        self._steps: dict[tuple[Node, str], str] = {}

    def targets(self, is_wanted: Callable[[Signature], bool] = lambda _: True) -> list[Target]:
        own = [each for each in self._api.classes.values() if each.source.path in self._api.code.roots]
        found: list[Target] = []
        for owner in (
            each for each in own if not re.search(r"extends \w*(Exception|Error)", each.text[:300].partition("{")[0])
        ):
            tested = [each for each in self._tested(owner) if is_wanted(each)]
            for method in tested:
                with suppress(NoValue):
                    found += self._of_a_method(owner, method)
            if tested:
                with suppress(NoValue):
                    found += self._of_a_class(owner, tested)
        return _with_distinct_names(found[:_MOST_TARGETS])

    def _methods(self, owner: Node) -> list[Signature]:
        """Its own and those that it inherits. Where some are public, the others are helpers."""
        every = {
            (each.key, each.parameters): each
            for kind in reversed([owner, *self._api.ancestors(owner)])
            for each in self._api.methods(kind)
        }
        has_public = any(each.is_public and each.name not in _OF_OBJECT for each in every.values())
        return [
            each
            for each in every.values()
            if each.is_public or not has_public or each.name not in self._api.called_inside
        ]

    def _tested(self, owner: Node) -> list[Signature]:
        """What it overrides is tested with its parent, unless it has steps of its own to add."""
        inherited = {
            each.key
            for kind in self._api.ancestors(owner)
            if kind.source.path in self._api.code.roots
            for each in self._api.methods(kind)
        }
        methods = self._methods(owner)
        has_own_steps = any(self._is_step(each) and each.key not in inherited for each in methods)
        return [
            each
            for each in methods
            if each.key not in inherited
            or (has_own_steps and not each.is_static)
            or (each.is_static and each.owner is owner)
        ]

    def _is_step(self, method: Signature) -> bool:
        is_silent = method.returns == "void" and not self._api.prints(method) and not method.is_static
        return method.name not in ("toString", "equals", "hashCode") and (is_silent or self._api.changes_state(method))

    def _is_helper(self, owner: Node, method: Signature) -> bool:
        """Whether a student may well do without it."""
        api, name = self._api, owner["name"].text
        others = (
            each
            for kind in api.classes.values()
            if kind is not owner
            for each in (*api.methods(kind), *api.constructors(kind))
        )
        is_shown = any(
            re.search(rf"\b{name}\b", f"{each.returns} {each.parameters}") for each in others if each.is_public
        )
        is_inner_part = (
            name in api.called_inside
            and any(re.search(rf"new {name}\b", kind.text) for kind in api.classes.values() if kind is not owner)
            and not is_shown
        )
        is_hidden = not method.is_public and any(
            each.is_public and each.name not in _OF_OBJECT for each in api.methods(owner)
        )
        return is_inner_part or ((method.is_static or is_hidden) and method.name in api.called_inside)

    def _steps_on(self, owner: Node, is_static: bool, variable: str = "") -> str:
        receiver = name_of(owner) if is_static else variable or _variable_for(owner)
        if (owner, receiver) not in self._steps:
            steps = []
            for method in self._methods(owner):
                if (
                    self._is_step(method)
                    and method.is_static == is_static
                    and not (self._is_helper(owner, method) and method.name in self._api.called_inside)
                ):
                    with suppress(NoValue):
                        call = f"{receiver}.{method.name}({', '.join(self._arguments.for_parameters(method))});"
                        steps.append(_attempt(call) if self._api.throws(method) else f"{call} ")
            if is_static and re.search(r"static (?!final)\w+ \w+\s*[=;]", owner.text):
                with suppress(NoValue):
                    steps += [
                        f"{self._arguments.making(each)}; "
                        for each in self._api.constructors(owner)
                        if each.node is not owner
                    ]
            count = CountSlot(self._names, "steps", may_be_none=True).name if steps else ""
            self._steps[owner, receiver] = f"${{{self._names.piece('step', steps)} * {count}}}" if steps else ""
        return self._steps[owner, receiver]

    def _start(self, owner: Node, is_static: bool, made: str | None = None) -> tuple[str, str]:
        """The statements that come first, and what the method is then called on."""
        steps = self._steps_on(owner, is_static)
        if is_static:
            return steps, name_of(owner)
        if not steps and not made:
            return "", self._arguments.instance(owner)
        variable = _variable_for(owner)
        return (
            f"{self._arguments.type_name(owner)} {variable} = {made or self._arguments.instance(owner)}; {steps}",
            variable,
        )

    def _of_a_method(self, owner: Node, method: Signature) -> Iterator[Target]:
        api, is_optional = self._api, self._is_helper(owner, method)
        name = f"{name_of(owner)}.{method.name}"
        start, receiver = self._start(owner, method.is_static)
        if method.key in (("equals", 1), ("hashCode", 0), ("compareTo", 1)) and not method.is_static:
            yield Target(name, self._comparing(owner, method, start, receiver), is_optional=is_optional)
            return
        values = self._arguments.for_parameters(method)
        call = f"{receiver}.{method.name}({', '.join(values)})"
        if method.key == ("toString", 0):
            # Printed, so that its wording is judged as wording.
            yield Target(name, f"{start}System.out.println({receiver});", is_optional=is_optional)
        elif method.returns == "void":
            if api.prints(method) or api.throws(method) or re.search("Writer|Files.write", method.node.text):
                yield Target(name, f"{start}{call};", is_optional=is_optional)
        elif not _NO_VALUE.match(method.returns):
            call = (
                f"Integer.signum({call})"
                if method.key == ("compare", 2)
                else call + ".toArray()" * ("Stream" in method.returns)
            )
            yield Target(name, start + call, is_optional=is_optional)
            if method.copies and _HOLDS_THINGS.fullmatch(method.returns) and start:
                same = (
                    f"${{{self._names.let(parameter, value)}}}"
                    for value, (_, parameter) in zip(values, method.parameters, strict=True)
                )
                call = f"{receiver}.{method.name}({', '.join(same)})"
                yield Target(f"{name} again", start + _spoiling(call, method.returns) + call, (), True, SHARED_DATA)
        for at, (kind, parameter) in enumerate(method.parameters):
            kind = self._arguments.resolved(kind, method)
            is_told_to = method.returns in ("void", "boolean") and not (api.prints(method) and method.is_static)
            its_class = api.classes.get(kind.rpartition(".")[2])
            is_an_object = bool(its_class and any(map(self._is_step, api.methods(its_class))))
            changes_it = re.search(
                rf"\b{parameter}\.(?!get|is|equals)\w+\(.*\);|\b{parameter}\.\w+ [-+]?= ", api.text_of(method)
            )
            if _HOLDS_THINGS.fullmatch(kind) or (is_an_object and is_told_to and changes_it):
                passed = ", ".join([*values[:at], "given", *values[at + 1 :]])
                steps = self._steps_on(its_class, False, "given") if its_class and is_an_object else ""
                text = f"{start}{kind} given = {values[at]}; {steps}{receiver}.{method.name}({passed}); given"
                is_plain = is_an_object or (is_told_to and method.returns == "void" and method.is_static)
                yield Target(
                    f"{name} leaves {parameter}",
                    text,
                    (),
                    is_optional or not is_plain,
                    "" if is_plain else CHANGED_ARGUMENTS,
                )

    def _comparing(self, owner: Node, method: Signature, start: str, receiver: str) -> str:
        other = self._arguments.instance(owner)
        same = f"${{{self._names.let('same', other)}}}"
        if method.name == "hashCode":
            # Its number is the student's own, but equal objects must have the same.
            sets = (f"new HashSet<>(List.of({each}, {each})).size()" for each in (same, other))
            return self._names.either(method.name, list(sets))
        form = "Integer.signum({}.compareTo({}))" if method.name == "compareTo" else "{}.equals({})"
        # Through Object's method, which one that takes the class itself does not override.
        form = "Objects.equals({}, {})" if method.name == "equals" and method.parameters[0][0] == "Object" else form
        calls = [start + form.format(receiver, other), form.format(same, same)]
        if method.parameters[0][0] == "Object" and method.name == "equals":
            calls.append(other + '.equals(${null|"text"})')
        return self._names.either(method.name, calls)

    def _of_a_class(self, owner: Node, tested: Sequence[Signature]) -> Iterator[Target]:
        asked = [
            each
            for each in tested
            if each.returns != "void" and not each.is_static and not each.parameters and each.name != "hashCode"
        ]
        shown = [each for each in tested if not each.is_static and (each.returns != "void" or self._api.prints(each))]
        if not shown and self._steps_on(owner, False):
            start, receiver = self._start(owner, False)
            yield Target(name_of(owner), start + receiver, is_optional=self._is_helper(owner, tested[0]))
        if questions := [
            f"{_variable_for(owner)}.{each.name}()"
            for each in asked
            if not _NO_VALUE.match(each.returns) and each.name != "toString" and not self._is_helper(owner, each)
        ]:
            # A field that is static by mistake shows only when there is a second object.
            start, _ = self._start(owner, False, self._arguments.instance(owner))
            second = f"{self._arguments.type_name(owner)} other = {self._arguments.instance(owner)}; "
            second += self._steps_on(owner, False, "other") + self._steps_on(owner, False)
            if owner.kind != "enum_declaration" and re.search(
                r"(?m)^\s*(?:private|protected|final) [^(]*[=;]", owner.text
            ):
                yield Target(
                    f"two of {name_of(owner)}",
                    start + second + self._names.either("question", questions),
                    is_minor=True,
                )
        for maker in (each for each in self._api.constructors(owner) if each.copies and asked):
            values = self._arguments.for_parameters(maker)
            for at, (kind, _) in enumerate(maker.parameters):
                if _HOLDS_THINGS.fullmatch(kind := self._arguments.resolved(kind, maker)):
                    made = self._arguments.making(maker, [*values[:at], "given", *values[at + 1 :]])
                    variable = _variable_for(owner)
                    asking = self._names.either(
                        "question",
                        [f"{variable}.{each.name}()" for each in asked if not _NO_VALUE.match(each.returns)]
                        or [variable],
                    )
                    start = f"{kind} given = {values[at]}; {self._arguments.type_name(owner)} {variable} = {made}; "
                    yield Target(
                        f"new {name_of(owner)}", start + _spoiling("given", kind) + asking, (), True, SHARED_DATA
                    )


def _attempt(statement: str) -> str:
    return f"try {{ {statement} }} catch (Exception e) {{ }} "


def _spoiling(value: str, kind: str) -> str:
    if not kind.endswith("[]"):
        return _attempt(f"{value}.clear();")
    element = kind.replace("[]", "")
    blank = {"int": "0", "long": "0L", "double": "0.0", "char": "'x'", "boolean": "false"}.get(element, "null")
    return f"Arrays.fill({value}{'[0]' * (kind.count('[]') - 1)}, {blank}); "


def _variable_for(owner: Node) -> str:
    """Not a keyword, whatever the class is called."""
    return "my" + owner["name"].text


def _with_distinct_names(targets: Sequence[Target]) -> list[Target]:
    seen: dict[str, int] = {}
    named = []
    for target in targets:
        name = target.name[-50:]
        seen[name] = seen.get(name, 0) + 1
        named.append(target._replace(name=f"{name} {seen[name]}" if seen[name] > 1 else name))
    return named
