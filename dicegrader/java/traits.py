"""Small pieces of how a program works its values out, which a disguise leaves as they are.

A step's label tells what it does and, to some depth, what made its inputs. Variables, parameters, results and fields
are looked through, so no name of the student's is in it, nor the order of statements, nor where a method is cut.
"""

from __future__ import annotations

import re
import zlib
from collections.abc import Iterator

from dicegrader.java.bytecode import Step, Value, types_in
from dicegrader.java.classfile import CallSite, Reference
from dicegrader.java.facts import Facts
from dicegrader.java.reach import CALLS, Method

_DEPTH = 3
_EQUALITY = ("==", "!=")
_COMMUTATIVE = ("+", "*", "&", "|", "^", *_EQUALITY)
_OWN_TYPE = re.compile(r"L(?!java/)[^;]*;")


class Traits:
    """They are numbers that stay the same from run to run, as Python's hashes of whole numbers do."""

    def __init__(self, facts: Facts) -> None:
        self._facts, self._reach = facts, facts.reach
        self._labels: dict[tuple[Step, int], int] = {}
        self._value_labels: dict[tuple[Value, int], int] = {}

    def of(self, method: Method) -> Iterator[int]:
        steps = [step for step in self._facts.effective_in(method) if not _joins_text(step)]
        signature = _number_for(self._kind_of(method.declared.reference))
        taken_at_once = {each for step in method.trace.steps for value in step.inputs for each in value}
        for step in steps:
            if step.op == "constant" and isinstance(step.operand, str):
                yield _number_for(step.operand)
            elif step.inputs:
                labels = [self._label(step, depth) for depth in range(1, _DEPTH + 1)]
                yield from dict.fromkeys(labels)
                for test, holds in step.guards if step not in taken_at_once else ():
                    yield hash((self._label(test, 1), holds == (test.operand in ("==", "<", ">")), labels[0]))
        # Those who follow one handout compute alike, and differ most in how they divide the work.
        yield from sorted({hash((signature, self._label(step, 0))) for step in steps if step.inputs})

    def _label(self, step: Step, depth: int) -> int:
        if (step, depth) not in self._labels:
            if depth == 0:
                label = _number_for(self._what_it_does(step))
            else:
                inputs = [self._value_label(value, depth - 1) for value in step.inputs]
                if step.operand in _COMMUTATIVE:
                    inputs.sort()
                elif step.operand in (">", "<="):
                    inputs.reverse()
                label = hash((self._label(step, 0), *inputs))
            self._labels[step, depth] = label
        return self._labels[step, depth]

    def _value_label(self, value: Value, depth: int) -> int:
        if (value, depth) not in self._value_labels:
            labels = {self._label(origin, depth) for origin in self._reach.origins(value)}
            self._value_labels[value, depth] = hash(tuple(sorted(labels)))
        return self._value_labels[value, depth]

    def _what_it_does(self, step: Step) -> object:
        """A test is one with its opposite. All strings are one, so that a changed string costs only its own trait."""
        if step.op == "if":
            return step.operand in _EQUALITY
        if step.op == "constant":
            return step.operand if isinstance(step.operand, int | float | None) else "text"
        return step.op, self._kind_of(step.operand)

    def _kind_of(self, operand: object) -> object:
        if isinstance(operand, CallSite):
            return operand.name
        if isinstance(operand, Reference) and operand.owner in self._reach.students_classes:
            return sorted(types_in(_OWN_TYPE.sub("L;", operand.descriptor)))
        if isinstance(operand, Reference):
            return operand.name, _OWN_TYPE.sub("L;", operand.descriptor)
        return _OWN_TYPE.sub("", f"L{operand};" if operand in self._reach.students_classes else str(operand))


def _joins_text(step: Step) -> bool:
    """Whether it begins or ends a `+` on strings, which would outweigh the rest by sheer number."""
    return step.op in CALLS and step.operand.owner == "java/lang/StringBuilder" and step.operand.name != "append"


def _number_for(kind: object) -> int:
    return zlib.crc32(ascii(kind).encode())
