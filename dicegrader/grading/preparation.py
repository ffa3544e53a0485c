"""Turning an own lab's plan into a lab, by running its reference solution."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace

from pydantic import TypeAdapter

from dicegrader.files.atomic import write_atomically
from dicegrader.grading.fingerprint import grader_fingerprint
from dicegrader.grading.reference import ReferenceSolution, UnfitReference, describe_failure, open_reference
from dicegrader.grading.workbench import Workbench
from dicegrader.judging.fair.tokens import Vocabulary
from dicegrader.judging.lab import Lab, interleave
from dicegrader.jvm.runtime import cache_folder
from dicegrader.labfile import LabChoice, refusal
from dicegrader.labs.custom.format_1.lab import ConsoleLab
from dicegrader.labs.custom.format_1.plan import ConsolePlan
from dicegrader.labs.custom.lab import ReferenceLab
from dicegrader.labs.custom.plan import Draw, Plan
from dicegrader.labs.custom.survey import is_usable, survey
from dicegrader.model.runs import Case, Ending, Outcome
from dicegrader.source.literals import literals_of
from dicegrader.source.needs import needs_of
from javarand import Random

_SURVEY_SECONDS = 60
_LEAST_QUICK_CASES = 25
_CHOSEN = TypeAdapter(tuple[list[list[Draw]], list[str]])

Tell = Callable[[str], object]


def prepare_lab(workbench: Workbench, choice: LabChoice, tell: Tell) -> Lab:
    """An own lab, or the calls beside a built-in one."""
    plan = choice.plan or choice.calls
    with open_reference(workbench, choice) as solution:
        lab: Lab
        if isinstance(plan, Plan):
            key = ascii((grader_fingerprint(), choice.fingerprint, workbench.host.jdk))
            lab, outcomes = _lab_of_format_2(solution, plan, hashlib.sha256(key.encode()).hexdigest(), tell)
        else:
            assert plan
            lab, outcomes = _lab_of_format_1(solution, plan)
    for note in (*choice.notes, *_why_nothing_is_tested(solution, outcomes)):
        tell(note)
    return lab


def _lab_of_format_1(solution: ReferenceSolution, plan: ConsolePlan) -> tuple[Lab, Mapping[Case, Outcome]]:
    outcomes = solution.expected_outcomes(plan.cases())
    _require(outcomes, lambda _, outcome: outcome.ending is Ending.FINISHED)
    lab = ConsoleLab(plan, outcomes)
    _require_none_idle(sorted(frozenset.intersection(*lab.not_due.values())))
    return lab, outcomes


def _lab_of_format_2(
    solution: ReferenceSolution, plan: Plan, key: str, tell: Tell
) -> tuple[Lab, Mapping[Case, Outcome]]:
    chosen, warnings = _chosen_draws(solution, plan, key)
    for warning in warnings:
        tell(warning)
    quick: list[Case] = []
    rest: list[Case] = []
    for block, draws in zip(plan.blocks, chosen, strict=True):
        # A short and ordinary input makes the clearest example, and the ordinary ones come last.
        cases = [block.case(draw) for draw in draws]
        cases = [replace(case, rank=len(case.input) * (1 + (2 * at < len(cases)))) for at, case in enumerate(cases)]
        cut = max(_LEAST_QUICK_CASES, len(cases) // 4)
        quick, rest = quick + cases[:cut], rest + cases[cut:]
    for cases in (quick, rest):
        # So that those which a slow program reaches are a fair sample.
        Random(len(cases)).shuffle(cases)
    outcomes = solution.expected_outcomes([*interleave(quick), *interleave(rest)])
    _require(outcomes, is_usable)
    for block in plan.blocks:
        for at, name in enumerate(block.writes):
            if all(outcome.written[at] is None for case, outcome in outcomes.items() if case.group == block.name):
                raise refusal((f"{block.place}: the reference never writes the file {name}.",))
    lab = ReferenceLab(replace(plan, setup=solution.setup or plan.setup), solution.build.sources, outcomes, len(quick))
    _require_none_idle(lab.idle_criteria)
    return lab, outcomes


def _chosen_draws(solution: ReferenceSolution, plan: Plan, key: str) -> tuple[list[list[Draw]], list[str]]:
    """Each block's draws, and any warnings. The survey takes seconds, so its result is kept."""
    kept = cache_folder() / "cases" / f"{key}.json"
    with suppress(OSError, ValueError):
        return _CHOSEN.validate_json(kept.read_bytes())
    vocabulary = Vocabulary(literals_of(solution.build.sources))
    found = survey(plan.blocks, vocabulary, solution.surveyor(_SURVEY_SECONDS))
    problems, warnings = [], []
    for block, failed, runs, case, outcome in found.failures:
        failure = describe_failure(case, outcome)
        if 2 * failed > runs or outcome.ending is Ending.NOT_CALLED or outcome.ending.is_limit:
            problems.append(f"{block.place}: the reference cannot run these cases: {failure}")
        else:
            warnings.append(
                f"Warning: {block.place}: {failed:,} of {runs:,} inputs are left out, "
                f"since the reference fails on them: {failure}"
            )
    if problems:
        raise refusal(tuple(problems))
    if not all(found.chosen):
        raise UnfitReference(f"it is too slow: some cases had not run after {_SURVEY_SECONDS} seconds.")
    with suppress(OSError):
        kept.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(kept, _CHOSEN.dump_json((found.chosen, warnings)))
    return found.chosen, warnings


def _require(outcomes: Mapping[Case, Outcome], is_fit: Callable[[Case, Outcome], bool]) -> None:
    for case, outcome in outcomes.items():
        if not is_fit(case, outcome):
            raise UnfitReference(describe_failure(case, outcome))


def _require_none_idle(names: list[str]) -> None:
    if names:
        quoted = " or ".join(f'"{name}"' for name in names)
        raise UnfitReference(f"it prints no line for the pattern of the criterion {quoted}.")


def _why_nothing_is_tested(solution: ReferenceSolution, outcomes: Mapping[Case, Outcome]) -> list[str]:
    if len({(outcome.stdout, outcome.written, outcome.ending) for outcome in outcomes.values()}) > 1:
        return []
    needs = needs_of(solution.build.sources)
    lacking = {
        "files": needs.opens_files
        and not any(case.files or case.writes for case in outcomes)
        and not (solution.setup and solution.setup.data),
        "args": needs.uses_arguments and not any(case.arguments or case.call for case in outcomes),
        "stdin": any(outcome.reads and not case.stdin for case, outcome in outcomes.items()),
    }
    keys = " and ".join(f"`{key}`" for key, is_lacking in lacking.items() if is_lacking)
    if len(outcomes) == 1 and not keys:
        return []
    advice = f" It seems to need {keys}, which a [[cases]] block of format 2 can give." if keys else ""
    return [
        "Warning: this lab tests nothing. The reference gives the same for every input, "
        f"so a program that only prints that earns full marks.{advice}"
    ]
