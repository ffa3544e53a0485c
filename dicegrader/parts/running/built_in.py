"""A part whose cases and answers dicegrader has itself."""

from __future__ import annotations

from dataclasses import dataclass

from dicegrader.judging.suite import Suite
from dicegrader.jvm.equipping import facts_of
from dicegrader.jvm.program import find_programs
from dicegrader.model.results import Criterion
from dicegrader.parts.part import Conditions, Preparation
from dicegrader.parts.running.grader import SuiteGrader


@dataclass(frozen=True)
class BuiltInPart:
    suite: Suite

    @property
    def criteria(self) -> tuple[Criterion, ...]:
        return self.suite.criteria

    def prepare(self, preparation: Preparation) -> str:
        if solution := preparation.solution:
            # The reference may hold only the methods that another part calls.
            programs = find_programs(preparation.workbench.host, solution.build, self.suite.call)
            preparation.reference_facts.append(facts_of(programs[0], None) if programs else None)
        return ""

    def grader(self, prepared: str, conditions: Conditions) -> SuiteGrader:
        return SuiteGrader(self.suite.with_wordings(conditions.wordings), conditions)
