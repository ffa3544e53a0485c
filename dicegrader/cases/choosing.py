"""From a lab's blocks to the cases that every submission runs, with the reference's outcome for each."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from dicegrader.cases.blocks import Block, Draw
from dicegrader.cases.reference import ReferenceSolution, UnfitReference, describe_failure
from dicegrader.cases.survey import is_usable, survey
from dicegrader.java.literals import literals_of
from dicegrader.java.needs import needs_of
from dicegrader.judging.fair.vocabulary import Vocabulary
from dicegrader.judging.suite import interleave
from dicegrader.model.errors import lab_file_error
from dicegrader.model.runs import Case, Ending, Outcome
from javarand import Random

_SURVEY_SECONDS = 60
_LEAST_QUICK_CASES = 25

Warn = Callable[[str], object]


def choose_cases(blocks: Sequence[Block], solution: ReferenceSolution, warn: Warn) -> tuple[dict[Case, Outcome], int]:
    """The cases in the order to run them, and how many of the first are the quick ones."""
    drawn = _surveyed([block for block in blocks if not block.is_a_list], solution, warn)
    quick: list[Case] = []
    rest: list[Case] = []
    for block in blocks:
        # A short and ordinary input makes the clearest example, and the ordinary ones come last.
        cases = [block.case(draw) for draw in drawn.get(block) or _listed(block)]
        cases = [replace(case, rank=len(case.input) * (1 + (2 * at < len(cases)))) for at, case in enumerate(cases)]
        cut = max(_LEAST_QUICK_CASES, len(cases) // 4)
        quick, rest = quick + cases[:cut], rest + cases[cut:]
    for cases in (quick, rest):
        # So that those which a slow program reaches are a fair sample.
        Random(len(cases)).shuffle(cases)
    outcomes = solution.expected_outcomes([*interleave(quick), *interleave(rest)])
    for case, outcome in outcomes.items():
        if not is_usable(case, outcome):
            raise UnfitReference(describe_failure(case, outcome))
    for block in blocks:
        for at, name in enumerate(block.writes):
            if all(outcome.written[at] is None for case, outcome in outcomes.items() if case.group == block.name):
                raise lab_file_error([f"{block.place}: the reference never writes the file {name}."])
    if warning := _why_nothing_is_tested(solution, outcomes):
        warn(warning)
    return outcomes, len(quick)


def _listed(block: Block) -> list[Draw]:
    draws = [Draw((number,), number) for number in range(block.placeholders[0].size)]
    Random(0).shuffle(draws)
    return draws


def _surveyed(blocks: Sequence[Block], solution: ReferenceSolution, warn: Warn) -> dict[Block, list[Draw]]:
    vocabulary = Vocabulary(literals_of(solution.build.sources))
    found = survey(blocks, vocabulary, solution.surveyor(_SURVEY_SECONDS))
    problems = []
    for block, failed, runs, case, outcome in found.failures:
        failure = describe_failure(case, outcome)
        if 2 * failed > runs or outcome.ending is Ending.NOT_CALLED or outcome.ending.is_limit:
            problems.append(f"{block.place}: the reference cannot run these cases: {failure}")
        else:
            warn(
                f"Warning: {block.place}: {failed:,} of {runs:,} inputs are left out, "
                f"since the reference fails on them: {failure}"
            )
    if problems:
        raise lab_file_error(problems)
    if not all(found.chosen):
        raise UnfitReference(f"it is too slow: some cases had not run after {_SURVEY_SECONDS} seconds.")
    return dict(zip(blocks, found.chosen, strict=True))


def _why_nothing_is_tested(solution: ReferenceSolution, outcomes: Mapping[Case, Outcome]) -> str:
    if len({(outcome.stdout, outcome.written, outcome.ending) for outcome in outcomes.values()}) > 1:
        return ""
    needs = needs_of(solution.build.sources)
    has_files = any(case.files or case.writes for case in outcomes) or solution.setup.data
    lacking = {
        "files": needs.opens_files and not has_files,
        "args": needs.uses_arguments and not any(case.arguments or case.call for case in outcomes),
        "stdin": any(outcome.reads and not case.stdin for case, outcome in outcomes.items()),
    }
    keys = " and ".join(f"`{key}`" for key, is_lacking in lacking.items() if is_lacking)
    if len(outcomes) == 1 and not keys:
        return ""
    advice = f" It seems to need {keys}, which a [[cases]] block can give." if keys else ""
    return (
        "Warning: this lab tests nothing. The reference gives the same for every input, "
        f"so a program that only prints that earns full marks.{advice}"
    )
