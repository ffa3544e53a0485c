"""Choosing among a submission's programs the one that does the lab best."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from dicegrader.judging.scorer import Judgement, judge
from dicegrader.judging.suite import Evidence, Suite
from dicegrader.jvm.program import Program
from dicegrader.jvm.workbench import Workbench
from dicegrader.parts.running.examination import examine

_PROBE_CASES = 11
_MAX_PROBED = 40
_MAX_FINALISTS = 4
_COMPARED_CHARS = 200
# A few seeds cannot tell a rare bug from none, so those that come this near the best are graded in full.
_FINALIST_SHARE = 0.75


def best_program(
    workbench: Workbench, programs: Sequence[Program], suite: Suite, quick: bool, strict: bool
) -> tuple[Program, Judgement]:
    """Of equals, the earliest wins."""
    full_marks = round(sum(criterion.points for criterion in suite.criteria), 6)
    examined = []
    for program in _finalists(workbench, programs, suite, strict):
        with workbench.runner(program, suite.limits) as runner:
            examined.append((program, examine(runner, suite, quick, strict)))
        if examined[-1][1].score == full_marks:
            break
    return max(examined, key=lambda entry: _merit(entry[1]))


def _merit(judgement: Judgement) -> tuple[bool, float, bool, float]:
    """Where nothing earns a point, the feedback should still be about this lab's program, and not last week's."""
    likeness = 0.0 if judgement.score else _likeness(judgement)
    return judgement.attempts_lab, judgement.score, judgement.heeds_input, likeness


def _likeness(judgement: Judgement) -> float:
    example = next((result.example for result in judgement.criteria.values() if result.example), None)
    return SequenceMatcher(None, _shape(example.expected), _shape(example.actual)).ratio() if example else 1.0


def _shape(output: str) -> str:
    return re.sub(r"\d+", "0", output[:_COMPARED_CHARS])


def _finalists(workbench: Workbench, programs: Sequence[Program], suite: Suite, strict: bool) -> Sequence[Program]:
    if len(programs) == 1:
        return programs
    # One limit hit uses this budget up, so a leftover that hangs costs little.
    brief = replace(
        suite.limits,
        budget_cpu_seconds=suite.limits.cpu_seconds * 2.5,
        budget_wall_seconds=suite.limits.wall_seconds * 2.2,
    )
    # In a folder of a whole term's work, the classes that use Random are the likeliest.
    likeliest = sorted(
        programs,
        key=lambda program: (
            "java/util/Random" not in program.parsed[program.entry].classes_named if program.entry else True
        ),
    )
    probed = []
    for program in programs if len(programs) <= _MAX_PROBED else likeliest[:_MAX_PROBED]:
        with workbench.runner(program, brief) as runner:
            run = runner.run_any_way(suite.cases(True)[:_PROBE_CASES])
        probed.append((program, judge(suite, Evidence(run.outcomes, run.skipped, sources=runner.sources), strict)))
    probed.sort(key=lambda entry: _merit(entry[1]), reverse=True)
    best = probed[0][1]
    near_best = [
        program
        for program, judgement in probed
        if judgement.attempts_lab and judgement.score >= _FINALIST_SHARE * best.score
    ]
    return near_best[:_MAX_FINALISTS] or [probed[0][0]]
