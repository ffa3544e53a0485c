"""The part of a lab that compares a program's runs with the reference's."""

from __future__ import annotations

from dataclasses import dataclass

from dicegrader.cases.choosing import choose_cases
from dicegrader.cases.reference import UnfitReference
from dicegrader.files.records import as_json, from_json
from dicegrader.java.literals import literals_of
from dicegrader.jvm.equipping import facts_of
from dicegrader.model.results import Criterion
from dicegrader.parts.part import Conditions, Preparation
from dicegrader.parts.reference.plan import Oracle, Plan
from dicegrader.parts.reference.suite import ReferenceSuite, idle_criteria
from dicegrader.parts.running.grader import SuiteGrader


@dataclass(frozen=True)
class ReferencePart:
    plan: Plan

    @property
    def criteria(self) -> tuple[Criterion, ...]:
        return tuple(rule.criterion for rule in self.plan.rules)

    def prepare(self, preparation: Preparation) -> str:
        solution = preparation.solution
        assert solution
        runs, quick_count = choose_cases(self.plan.blocks, solution, preparation.warnings.append)
        if idle := idle_criteria(self.plan.rules, runs):
            quoted = " or ".join(f'"{name}"' for name in idle)
            raise UnfitReference(f"it prints no line for the pattern of the criterion {quoted}.")
        preparation.reference_facts.append(facts_of(solution.program_for(list(runs)), solution.setup))
        other_orders = solution.in_other_hash_orders(runs)
        literals = literals_of(solution.build.sources)
        return as_json(Oracle(list(runs.items()), quick_count, literals, solution.setup.main_class, other_orders))

    def grader(self, prepared: str, conditions: Conditions) -> SuiteGrader:
        suite = ReferenceSuite(self.plan, from_json(Oracle, prepared))
        return SuiteGrader(suite.with_wordings(conditions.wordings), conditions)
