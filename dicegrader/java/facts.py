"""How the student's part of a program is built: its arrays, loops, recursion and methods."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from graphlib import CycleError, TopologicalSorter

from dicegrader.java.bytecode import Step, Value, types_in
from dicegrader.java.classfile import ACC_SYNTHETIC
from dicegrader.java.effects import effective_steps
from dicegrader.java.reach import CALLS, CompiledCode, Method, Reach, reach_of


class Facts:
    """Only code that can run counts, and none that javac or the lab supplies."""

    def __init__(self, program: CompiledCode) -> None:
        self._program = program

    @cached_property
    def reach(self) -> Reach:
        return reach_of(self._program)

    @cached_property
    def effective(self) -> set[Step]:
        return effective_steps(self.reach)

    @cached_property
    def code(self) -> list[Method]:
        """Lambdas, constructors and initializers included."""
        methods = (self.reach.methods[reference] for reference in sorted(self.reach.methods))
        return [method for method in methods if method.is_students and not _is_of_a_record(method)]

    def effective_in(self, method: Method) -> list[Step]:
        return [step for step in method.trace.steps if step in self.effective]

    @property
    def methods(self) -> list[Method]:
        """Those besides `main` and constructors."""
        return [
            method
            for method in self.code
            if method.declared.member.name not in ("main", "<init>", "<clinit>")
            and not method.declared.member.access & ACC_SYNTHETIC
        ]

    @property
    def computes(self) -> bool:
        return any(step.op in ("compute", "if", "switch") for each in self.code for step in self.effective_in(each))

    def with_loops(self) -> list[Method]:
        return [method for method in self.code if method.trace.has_loop]

    def with_recursion(self) -> list[Method]:
        """The methods of one cycle of calls, if there is any."""
        # A call through a library's type, such as a list's toString(), only might come back.
        calls = {
            method: [
                callee
                for step in method.trace.steps
                if step not in self.reach.outside_calls
                for callee in self.reach.callees.get(step, ())
            ]
            for method in self.code
        }
        try:
            TopologicalSorter(calls).prepare()
        except CycleError as cycle:
            return list(cycle.args[1])
        return []

    def with_arrays(self) -> list[Method]:
        unasked = set(self._arrays_not_asked_for())
        return [
            method
            for method in self.code
            if any(
                self.reach.origins(each) - unasked for step in self.effective_in(method) for each in _arrays_of(step)
            )
        ]

    def _arrays_not_asked_for(self) -> Iterator[Step]:
        """main's arguments, an enum's tables, and what javac packs for a variable number of arguments."""
        for method in self.reach.methods.values():
            if method.declared.member.name == "main":
                yield from method.trace.parameters
            for step in method.trace.steps:
                if step.op == "get" and step.operand.name.startswith("$SwitchMap$"):
                    yield step
                elif step.op in CALLS and not any(each.is_students for each in self.reach.callees.get(step, ())):
                    owner, name, descriptor = step.operand
                    if name == "values" and not step.inputs:
                        yield step
                    elif "".join(types_in(descriptor)[-2:-1]).startswith("[") and (
                        owner != "java/util/Arrays" or name == "asList"
                    ):
                        yield from (each for each in step.inputs[-1] if each.op == "new array" and not each.is_named)


def _arrays_of(step: Step) -> Iterator[Value]:
    if step.op == "new array":
        yield frozenset([step])
    elif step.op in ("element", "set element", "length"):
        yield step.inputs[0]
    elif step.op in CALLS:
        types = types_in(step.operand.descriptor)[:-1]
        for type_, value in zip((step.operand.owner, *types)[::-1], step.inputs[::-1], strict=False):
            if type_.startswith("["):
                yield value


def _is_of_a_record(method: Method) -> bool:
    """Whether it is one that every record gets: an accessor, toString, equals or hashCode."""
    owner, member = method.declared
    first = method.trace.steps[0] if len(method.trace.steps) == 2 else None
    return (
        owner.superclass == "java/lang/Record"
        and first is not None
        and first.op in ("get", "dynamic")
        and first.operand.name == member.name
    )
