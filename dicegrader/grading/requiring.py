"""Checking a lab file's requirements, and giving their points."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from dicegrader.grading.workbench import Workbench
from dicegrader.judging.lab import Lab
from dicegrader.jvm.program import find_programs
from dicegrader.labfile import LabChoice, refusal
from dicegrader.model.results import Criterion, CriterionResult, Example, SubmissionResult
from dicegrader.model.submissions import SourceFile
from dicegrader.source.facts import Facts
from dicegrader.source.library import is_unknown_name
from dicegrader.source.requirements import Requirement

_NOTHING_TO_AVOID_IN = (
    "These points are for doing the lab in a certain way, and your program does not do any of the lab's work yet."
)


def require_known_names(workbench: Workbench, choice: LabChoice) -> LabChoice:
    """Everyone would avoid a misspelt class. As in `choose_lab`, problems wait for those of a reference."""
    support = choice.reference.setup.sources if choice.reference else ()
    problems = []
    for requirement in choice.requirements:
        for name in requirement.library_names:
            probe = SourceFile("DicegraderProbe.java", name.probe)
            errors = workbench.compiler.compile([probe, *support]).errors
            if any(each.source == probe and is_unknown_name(each.message) for each in errors):
                problems.append(
                    f"{requirement.place}: neither Java nor the lab's support has a class, method or package {name}. "
                    "Check the spelling, or give the package too."
                )
    if problems and choice.reference is None:
        raise refusal(tuple(problems))
    return replace(choice, problems=(*choice.problems, *problems))


def warn_of_the_reference(workbench: Workbench, choice: LabChoice, lab: Lab, tell: Callable[[str], object]) -> None:
    if not choice.reference or not choice.requirements:
        return
    from dicegrader.grading.reference import open_reference

    with open_reference(workbench, choice) as solution:
        # Beside a built-in lab, the reference may hold only the methods that are called.
        programs = (
            find_programs(workbench.host, solution.build, lab.call)
            if choice.lab
            else [solution.program_for(lab.cases(False))]
        )
    for facts in [Facts(program, lab.setup) for program in programs[:1]]:
        for requirement in choice.requirements:
            if reason := next(requirement.shortfalls([facts]), None):
                tell(f"Warning: {requirement.place}: the reference itself fails this. It would be told: {reason}")


def with_requirements(
    result: SubmissionResult, requirements: Sequence[Requirement], ways_in: Sequence[Facts], attempts: bool
) -> SubmissionResult:
    """An empty program avoids everything, so avoiding counts only in one that works something out or mostly passes."""
    score = result.score or 0
    passes = 2 * score >= sum(each.max for each in result.criteria.values())
    criteria = dict(result.criteria)
    for requirement in requirements:
        criterion, reasons = requirement.criterion, list(requirement.shortfalls(ways_in))
        if requirement.avoids and not reasons and not (attempts and (passes or ways_in[0].computes)):
            reasons = [_NOTHING_TO_AVOID_IN]
        met = CriterionResult(criterion.points, criterion.points, 0)
        criteria[criterion.name] = unmet(criterion, "\n".join(reasons)) if reasons else met
        score = round(score + criteria[criterion.name].points, 6)
    return replace(result, criteria=criteria, score=score)


def unmet(criterion: Criterion, explanation: str) -> CriterionResult:
    """For a failure that has no case to show."""
    return CriterionResult(0.0, criterion.points, 1, Example("", "", "", explanation))
