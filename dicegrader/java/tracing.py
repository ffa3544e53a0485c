"""Following one method's paths, to find the steps that can run and where each one's inputs come from."""

from __future__ import annotations

import heapq
import operator
from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from dicegrader.java.bytecode import Step, Value, body_of, types_in, width_of
from dicegrader.java.classfile import ClassFile, Member, Reference

_NOTHING: Value = frozenset()
_COMPARE = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    ">=": operator.ge,
    ">": operator.gt,
    "<=": operator.le,
}
_EXIT = Reference("java/lang/System", "exit", "(I)V")
_MOVES = frozenset({"load", "store", "shuffle", "nothing", "goto"})


class Trace(NamedTuple):
    parameters: list[Step]
    """`this` first, if there is one."""
    steps: list[Step]
    """Those that can run, without those that only move a value."""
    has_loop: bool


def trace(compiled: ClassFile, method: Member, is_never_set: Callable[[Reference], bool]) -> Trace:
    return _Tracer(compiled, method, is_never_set).run()


class _Tracer:
    def __init__(self, compiled: ClassFile, method: Member, is_never_set: Callable[[Reference], bool]) -> None:
        self._method, self._is_never_set = method, is_never_set
        self._steps, self._slots, self._handlers = body_of(compiled, method)
        self._index = {step.offset: at for at, step in reversed(list(enumerate(self._steps)))}
        self._joins = {self._index[target] for step in self._steps for target in step.targets}
        self._joins |= {self._index[first] for first, _, _ in self._handlers}
        self._caught: Value = frozenset([Step("caught")])
        # The local variables and then the stack, at the start of each run of steps.
        self._frames: dict[int, list[Value]] = {}
        self._waiting: list[int] = []
        self._guards: defaultdict[int, set[tuple[Step, bool]]] = defaultdict(set)
        self._reached: set[Step] = set()
        self._has_loop = False

    def run(self) -> Trace:
        types = ["this"] * (not self._method.is_static) + list(types_in(self._method.descriptor)[:-1])
        parameters = [Step("parameter", type_, gives=width_of(type_)) for type_ in types]
        frame = [frozenset([each]) for each in parameters for _ in range(each.gives)]
        self._enter(0, frame + [_NOTHING] * (self._slots - len(frame)))
        while self._waiting:
            self._follow(heapq.heappop(self._waiting))
        steps = [step for step in self._steps if step in self._reached]
        return Trace(parameters, steps, self._has_loop)

    def _enter(self, at: int, frame: list[Value]) -> None:
        known = self._frames.get(at)
        merged = (
            [old if new <= old else old | new for old, new in zip(known, frame, strict=True)] if known else frame[:]
        )
        if merged != known:
            self._frames[at] = merged
            if at not in self._waiting:
                heapq.heappush(self._waiting, at)

    def _follow(self, start: int) -> None:
        frame = self._frames[start][:]
        for at in range(start, len(self._steps)):
            if at > start and at in self._joins:
                return self._enter(at, frame)
            step = self._steps[at]
            if step.op in _MOVES:
                _move(step, frame)
            else:
                _perform(step, frame)
                step.guards = self._guards[start]
                self._reached.add(step)
            if self._handlers and (at == start or step.op == "store"):
                self._enter_handlers(step, frame)
            if step.targets:
                return self._jump(at, frame)
            if step.op in ("return", "throw") or step.operand == _EXIT:
                break
        return None

    def _enter_handlers(self, step: Step, frame: list[Value]) -> None:
        for first, end, handler in self._handlers:
            if first <= step.offset < end:
                self._enter(self._index[handler], [*frame[: self._slots], self._caught])

    def _jump(self, at: int, frame: list[Value]) -> None:
        step = self._steps[at]
        ways = [(self._index[target], True) for target in step.targets]
        if step.op == "if":
            left, right = map(self._number, step.inputs)
            ways.append((at + 1, False))
            if left is not None and right is not None:
                del ways[_COMPARE[step.operand](left, right)]
        for target, holds in ways:
            self._has_loop |= target <= at and not self._restarts_a_switch(target)
            if step.op != "goto":
                self._guards[target].add((step, holds))
            self._enter(target, frame)

    def _number(self, value: Value) -> float | None:
        """What the value always is, as with a `debug` flag that nothing sets."""
        numbers = set()
        for step in value:
            if step.op == "get" and len(step.operand.descriptor) == 1 and self._is_never_set(step.operand):
                numbers.add(0)
            elif step.op == "constant" and isinstance(step.operand, int):
                numbers.add(step.operand)
            else:
                return None
        return numbers.pop() if len(numbers) == 1 else None

    def _restarts_a_switch(self, target: int) -> bool:
        """javac jumps back to the start of a pattern switch when a case's `when` fails."""
        return any(step.op == "dynamic" and "Switch" in step.operand.name for step in self._steps[target : target + 3])


def _move(step: Step, frame: list[Value]) -> None:
    if step.op == "load":
        frame += [frame[step.operand]] * step.gives
    elif step.op == "store":
        value = frame[step.operand] = frame[-1]
        del frame[-step.takes[0] :]
        for source in value:
            source.is_named = True
    elif step.op == "shuffle":
        count, order = step.operand
        taken = frame[-count:]
        frame[-count:] = [taken[at] for at in order]


def _perform(step: Step, frame: list[Value]) -> None:
    if step.takes:
        inputs = []
        for width in reversed(step.takes):
            inputs.append(frame[-1])
            del frame[-width:]
        step.inputs = tuple(reversed(inputs))
    if step.gives:
        frame += [frozenset([step])] * step.gives
