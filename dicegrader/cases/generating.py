"""Inputs from a generator class of the instructor's, which may answer what the reference prints."""

from __future__ import annotations

from base64 import b64decode
from dataclasses import replace
from random import Random

from dicegrader.cases.blocks import Block, Given
from dicegrader.cases.instructors_java import UnfitJava, driven
from dicegrader.cases.reference import ReferenceSolution
from dicegrader.model.errors import lab_file_error
from dicegrader.model.runs import Case, Outcome

_FORM = (
    "needs a constructor that takes a java.util.Random, and at least one of `String type(String printed)`, "
    "`String[] args()`, `Map<String, String> files()` and `String call()`. Only `type` may return null."
)


def generated(solution: ReferenceSolution, block: Block, count: int) -> list[Given]:
    """None for a block without a generator. Raises InputError, since a fault here is the lab's."""
    if not block.generator:
        return []
    try:
        program, name = driven(
            solution.workbench, "GeneratorDriver", block.generator, solution.build.sources, solution.setup
        )
        main = solution.programs_in(solution.build, [Case("", "", 0)])[0].entry
        random = Random(0)
        cases = [
            Case("", "", 0, arguments=(name, main, str(random.getrandbits(47))), pin=random.getrandbits(47))
            for _ in range(count)
        ]
        with solution.runner(replace(program, launch=replace(program.launch, is_traced=False))) as runner:
            outcomes = runner.run_any_way(cases).outcomes
        return [_given(outcome, case.pin) for case, outcome in outcomes.items()]
    except UnfitJava as reason:
        raise lab_file_error([f"{block.place}: the generator {block.generator.path} {reason}"]) from reason


def _given(outcome: Outcome, pin: int) -> Given:
    told: dict[str, list[list[str]]] = {}
    for line in outcome.stdout.decode(errors="replace").split("\n")[:-1]:
        kind, *texts = line.split(" ")
        told.setdefault(kind, []).append([b64decode(each).decode(errors="replace") for each in texts])
    if "threw" in told:
        raise UnfitJava(f"throws {told['threw'][0][0]}.")
    if "unfit" in told:
        raise UnfitJava(_FORM)
    if "endless" in told:
        raise UnfitJava("goes on typing without end. Make it end the program, or return null.")
    if outcome.ending.is_limit or outcome.trace.startswith("java.") or "args" not in told:
        raise UnfitJava(f"{outcome.ending.value}.\n{outcome.trace}".strip())
    stdin = "".join(f"{line}\n" for (line,) in told["line"]) if "line" in told else None
    files = tuple((name, content) for name, content in told.get("file", ()))
    return Given(stdin, tuple(told["args"][0]), files, told["call"][0][0] if "call" in told else None, pin)
