"""Turning an own lab's plan into a lab, by running its reference solution."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from dicegrader.grading.examination import run_any_way
from dicegrader.grading.workbench import Workbench
from dicegrader.jvm.builds import find_builds
from dicegrader.jvm.compiler import TooHardToCompile
from dicegrader.jvm.program import Program, find_programs
from dicegrader.jvm.runner import ProgramRunner
from dicegrader.labfile import LabChoice, refusal
from dicegrader.labs.custom.lab import ConsoleLab
from dicegrader.labs.custom.plan import GROUP, ConsolePlan
from dicegrader.model.runs import Case, Ending, Outcome, typed_case
from dicegrader.text.difference import describe_first_difference, quote

_FRESH_SAMPLE = 3
# The reference runs once for the whole class, and all its cases are needed.
_BUDGET_SECONDS = 3600.0


class _UnfitReference(Exception):
    """The message follows the reference's place in the lab file."""


@dataclass(frozen=True)
class ReferenceRunner:
    runner: ProgramRunner
    plan: ConsolePlan

    def output_for(self, typed: str) -> str:
        case = typed_case(typed, GROUP, 0)
        outcome = self.runner.run_once(case)
        _require_finished({case: outcome})
        return outcome.stdout.decode("utf-8", "replace")

    def opening(self) -> str:
        """All that the reference prints before it first asks for input."""
        outcome = self.runner.run_once(Case("", GROUP, 0))
        return outcome.stdout[: outcome.reads[0] if outcome.reads else 0].decode("utf-8", "replace")


@contextmanager
def open_reference(workbench: Workbench, choice: LabChoice) -> Iterator[ReferenceRunner]:
    """Raises InputError with all the lab file's mistakes, those of its reference included."""
    assert choice.reference
    try:
        program = _compile(workbench, choice)
        if choice.problems or not choice.plan:
            raise refusal(choice.problems)
        limits = replace(choice.plan.limits, budget_cpu_seconds=_BUDGET_SECONDS, budget_wall_seconds=_BUDGET_SECONDS)
        with workbench.runner(program, limits) as runner:
            yield ReferenceRunner(runner, choice.plan)
    except (_UnfitReference, TooHardToCompile) as reason:
        raise refusal((*choice.problems, f"{choice.reference.place}: {reason}")) from reason


def prepare_lab(workbench: Workbench, choice: LabChoice) -> ConsoleLab:
    with open_reference(workbench, choice) as reference:
        plan = reference.plan
        lab = ConsoleLab(plan, _expected_outcomes(reference.runner, plan.cases()))
        if idle := [f'"{name}"' for name in sorted(frozenset.intersection(*lab.not_due.values()))]:
            raise _UnfitReference(f"it prints no line for the pattern of the criterion {' or '.join(idle)}.")
    return lab


def _compile(workbench: Workbench, choice: LabChoice) -> Program:
    assert choice.reference
    found = find_builds(workbench.compiler, choice.reference.sources)
    if found.compiler_output:
        raise _UnfitReference(f"it does not compile.\n{found.compiler_output}")
    programs = [program for build in found.builds for program in find_programs(workbench.host, build, None)]
    if len(programs) != 1:
        names = f": {', '.join(program.entry for program in programs)}" if programs else ""
        raise _UnfitReference(f"it must have one class with a main method, and has {len(programs)}{names}.")
    return programs[0]


def _expected_outcomes(runner: ProgramRunner, cases: Sequence[Case]) -> dict[Case, Outcome]:
    sample = {case: runner.run_once(case) for case in (*cases[: _FRESH_SAMPLE - 1], cases[-1])}
    _require_same(sample, {case: runner.run_once(case) for case in sample})
    outcomes = run_any_way(runner, cases).outcomes
    # The second time backwards, so that state left over from another case would show.
    second = run_any_way(runner, cases[::-1]).outcomes
    if outcomes != second or any(outcomes.get(case) != outcome for case, outcome in sample.items()):
        differing = [case for case in outcomes if outcomes[case] != second.get(case)][: 10 * _FRESH_SAMPLE]
        for case in differing:
            _require_same({case: runner.run_once(case)}, {case: runner.run_once(case)})
        outcomes = runner.run(cases, warm=False).outcomes
        _require_same(outcomes, runner.run(cases, warm=False).outcomes)
    _require_finished(outcomes)
    if len(outcomes) < len(cases):
        raise _UnfitReference(f"it is too slow, or prints too much, for {len(cases):,} inputs. Give fewer.")
    return outcomes


def _require_finished(outcomes: dict[Case, Outcome]) -> None:
    for case, outcome in outcomes.items():
        if outcome.ending is not Ending.FINISHED:
            raise _UnfitReference(
                f"on the input {quote(case.input)} it {outcome.ending.value}.\n{outcome.trace}".strip()
            )


def _require_same(first: dict[Case, Outcome], second: dict[Case, Outcome]) -> None:
    _require_finished(first)
    for case, outcome in first.items():
        if case in second and second[case].stdout != outcome.stdout:
            texts = (run.stdout.decode("utf-8", "replace") for run in (outcome, second[case]))
            raise _UnfitReference(
                f"its output for the input {quote(case.input)} varies from run to run, so nothing can be compared "
                f"with it.\n{describe_first_difference(*texts)}"
            )
