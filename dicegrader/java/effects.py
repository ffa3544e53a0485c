"""The steps that make a difference, as against those that fill a variable or an array which nothing reads."""

from __future__ import annotations

from collections import defaultdict

from dicegrader.java.bytecode import Step
from dicegrader.java.reach import CALLS, Reach


def effective_steps(reach: Reach) -> set[Step]:
    """A call of the program's own method is not among them for its own sake: the steps in that method are."""
    waiting = [origin for value in reach.handed_out() for origin in reach.origins(value)]
    filling: defaultdict[Step, list[Step]] = defaultdict(list)
    for step in reach.steps():
        is_outside = step.op in CALLS and (step in reach.outside_calls or step not in reach.callees)
        if step.op == "set element" or (is_outside and step.operand.name == "<init>"):
            filled = reach.origins(step.inputs[0])
            for origin in filled:
                filling[origin].append(step)
            if any(origin.op not in ("new", "new array") for origin in filled):
                waiting.append(step)
        elif is_outside or step.op in ("if", "switch", "throw", "lock", "dynamic"):
            waiting.append(step)
    effective = set()
    while waiting:
        step = waiting.pop()
        if step not in effective:
            effective.add(step)
            waiting += filling.get(step, ())
            for value in step.inputs:
                waiting += reach.origins(value)
    return effective
