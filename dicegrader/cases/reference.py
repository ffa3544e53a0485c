"""Compiling and running an own lab's reference solution."""

from __future__ import annotations

import re
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, replace

from dicegrader.java.classfile import ClassFile
from dicegrader.judging.difference import first_byte_difference
from dicegrader.judging.showing import shown_output
from dicegrader.jvm.builds import Build, find_builds
from dicegrader.jvm.compiler import TooHardToCompile
from dicegrader.jvm.equipping import equipped_programs, with_support
from dicegrader.jvm.program import Program, find_programs, program_of
from dicegrader.jvm.rewrite import has_hash_tables
from dicegrader.jvm.runner import ProgramRunner
from dicegrader.jvm.workbench import Workbench
from dicegrader.model.errors import lab_file_error
from dicegrader.model.runs import Case, Ending, Limits, Outcome, Setup, Variation
from dicegrader.model.submissions import SourceFile
from dicegrader.text.display import quote

_FRESH_SAMPLE = 3
# The reference runs once for the whole class, and all its cases are needed.
_BUDGET_SECONDS = 3600.0
_UNINTENDED = re.compile(r"java\.lang\.(?:Arithmetic|NullPointer|\w*IndexOutOfBounds|ClassCast|NegativeArraySize)")

RunCases = Callable[[Sequence[Case]], Mapping[Case, Outcome]]
"""Gives fewer outcomes than cases once its time is used up."""


@dataclass(frozen=True)
class Reference:
    """The instructor's solution."""

    sources: tuple[SourceFile, ...]
    place: str
    """Where the lab file names it, as the start of a problem: `deal.toml:4: reference`."""
    setup: Setup
    limits: Limits


class UnfitReference(Exception):
    """The message follows the reference's place in the lab file."""


class ReferenceSolution:
    def __init__(self, workbench: Workbench, reference: Reference) -> None:
        self.workbench, self.limits = workbench, reference.limits
        self._program_name: str | None = None
        found = find_builds(workbench.compiler, with_support(reference.sources, reference.setup))
        if found.compiler_output or not found.builds:
            raise UnfitReference(f"it does not compile.\n{found.compiler_output}".strip())
        self.build = found.builds[0]
        self._mains = find_programs(workbench.host, self.build, None)
        self.setup = reference.setup
        support = {source.path for source in reference.setup.sources}
        if self._mains and all(each.launch.source_paths[each.entry] in support for each in self._mains):
            self.setup = replace(self.setup, main_class=self._mains[0].entry.rpartition(".")[2])

    @property
    def classes(self) -> list[ClassFile]:
        return list(program_of(self.build).parsed.values())

    @property
    def program_names(self) -> list[str]:
        """The classes that have a main."""
        return [each.entry.rpartition(".")[2] for each in self._mains]

    def for_program(self, name: str | None) -> ReferenceSolution:
        """Started at one of its several mains."""
        if name is not None and name not in self.program_names:
            names = f" These have one: {', '.join(self.program_names)}." if self._mains else ""
            raise UnfitReference(f"it has no class {name} with a main method.{names}")
        chosen = copy(self)
        chosen._program_name = name
        return chosen

    def without_data(self) -> ReferenceSolution:
        bare = copy(self)
        bare.setup = replace(self.setup, data=())
        return bare

    @contextmanager
    def runner(self, program: Program, seconds: float = _BUDGET_SECONDS) -> Iterator[ProgramRunner]:
        limits = replace(self.limits, budget_cpu_seconds=seconds, budget_wall_seconds=seconds, hits_to_give_up=2)
        with self.workbench.runner(program, limits) as runner:
            yield runner

    def run_once(self, case: Case) -> Outcome:
        with self.runner(self.program_for([case])) as runner:
            return runner.run_once(case)

    def surveyor(self, seconds: float) -> RunCases:
        """Runs cases by the thousand, until the time is used up."""
        deadline = time.monotonic() + seconds

        def run(cases: Sequence[Case]) -> Mapping[Case, Outcome]:
            if time.monotonic() >= deadline:
                return {}
            program = self.program_for(cases)
            # Recording origins would take longer than these runs do.
            untraced = replace(program, launch=replace(program.launch, is_traced=False))
            with self.runner(untraced, deadline - time.monotonic()) as runner:
                return runner.run_any_way(cases).outcomes

        return run

    def expected_outcomes(self, cases: Sequence[Case]) -> dict[Case, Outcome]:
        """Raises unless they are the same whenever, and however, the cases are run."""
        # Each case runs twice among other neighbours, so that state left over from another case would show.
        with self.runner(self.program_for(cases)) as runner:
            with ThreadPoolExecutor(2) as pool:
                runs = [pool.submit(runner.run_any_way, order) for order in (cases, cases[::-1])]
                sample = {case: runner.run_once(case) for case in {*cases[: _FRESH_SAMPLE - 1], cases[-1]}}
            outcomes, second = runs[0].result().outcomes, runs[1].result().outcomes
            differing = [
                case
                for case, outcome in outcomes.items()
                if _differ(outcome, second.get(case, outcome)) or _differ(outcome, sample.get(case, outcome))
            ]
            if differing:
                for case in differing[: 10 * _FRESH_SAMPLE]:
                    _require_same(case, runner.run_once(case), runner.run_once(case))
                outcomes, second = (runner.run(cases, warm=False).outcomes for _ in range(2))
                for case in outcomes.keys() & second.keys():
                    _require_same(case, outcomes[case], second[case])
        if len(outcomes) < len(cases) and not any(outcome.ending.is_limit for outcome in outcomes.values()):
            raise UnfitReference(f"it is too slow, or prints too much, for {len(cases):,} inputs. Give fewer.")
        return {case: outcomes[case] for case in cases if case in outcomes}

    def in_other_hash_orders(self, runs: Mapping[Case, Outcome]) -> list[list[Outcome]]:
        """The runs again, with keys coming as they were put in, and sorted. Only those orders that change something."""
        program = self.program_for(list(runs))
        if not any(map(has_hash_tables, program.parsed.values())):
            return []
        orders = [list(runs.values())]
        with self.runner(replace(program, is_reordered=True)) as runner:
            for sorts_keys in (False, True):
                cases = [replace(case, variation=Variation(sorts_keys=sorts_keys)) for case in runs]
                outcomes = runner.run_any_way(cases).outcomes
                order = [outcomes[case] for case in cases if case in outcomes]
                is_whole = [each.ending for each in order] == [each.ending for each in orders[0]]
                if is_whole and all(any(map(_differ, order, earlier)) for earlier in orders):
                    orders.append(order)
        return orders[1:]

    def program_for(self, cases: Sequence[Case]) -> Program:
        programs = self.programs_in(self.build, cases)
        entries = [program.entry for program in programs if program.entry]
        if len(entries) != 1 and any(case.call is None for case in cases):
            names = f": {', '.join(entries)}" if entries else ". For a class without one, give each [[cases]] a `call`"
            advice = " Name each block's with `program`." if entries else ""
            raise UnfitReference(f"it must have one class with a main method, and has {len(entries)}{names}.{advice}")
        return programs[0]

    def programs_in(self, build: Build, cases: Sequence[Case]) -> list[Program]:
        """`build` may be of a changed copy."""
        programs = equipped_programs(self.workbench.host, self.workbench.compiler, build, self.setup, cases)
        return [each for each in programs if each.entry.rpartition(".")[2] == self._program_name] or programs


@contextmanager
def open_reference(workbench: Workbench, reference: Reference, problems: Sequence[str]) -> Iterator[ReferenceSolution]:
    """Raises InputError with all the lab file's mistakes: the `problems` found so far, and those of its reference."""
    try:
        solution = ReferenceSolution(workbench, reference)
        if problems:
            raise lab_file_error(problems)
        yield solution
    except (UnfitReference, TooHardToCompile) as reason:
        raise lab_file_error((*problems, f"{reference.place}: {reason}")) from reason


def describe_failure(case: Case, outcome: Outcome) -> str:
    """In words that follow the reference's place."""
    if outcome.ending is Ending.NOT_CALLED:
        return f"the call {quote(case.call or '')} does not compile with it.\n{outcome.trace}"
    return f"on the input {quote(case.input)} it {outcome.ending.value}.\n{outcome.trace}".strip()


def is_usable(case: Case, outcome: Outcome) -> bool:
    """A reference may refuse bad input with an exit status or, in a call, with an exception that it throws itself."""
    if outcome.ending is Ending.EXCEPTION:
        return case.call is not None and not outcome.thrown_in and not _UNINTENDED.match(outcome.trace)
    return outcome.ending in (Ending.FINISHED, Ending.EXIT_STATUS)


def _differ(one: Outcome, other: Outcome) -> bool:
    return (one.stdout, one.ending, one.written) != (other.stdout, other.ending, other.written)


def _require_same(case: Case, one: Outcome, other: Outcome) -> None:
    if one.ending.is_limit:
        raise UnfitReference(describe_failure(case, one))
    if _differ(one, other):
        fault = first_byte_difference(shown_output(one, case.writes), shown_output(other, case.writes))
        lines = [quote((line or "").rstrip()) for line in (fault.expected_line, fault.actual_line)] if fault else []
        raise UnfitReference(
            f"its output for the input {quote(case.input)} varies from run to run, "
            "so nothing can be compared with it."
            + (f"\nOne run has {lines[0]}, and another {lines[1]}." if lines else "")
        )
