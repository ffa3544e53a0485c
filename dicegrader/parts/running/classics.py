"""Naming a first-year classic, where running the program without it proves that it costs points."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice

from dicegrader.java.editing import spliced
from dicegrader.java.tree import Node
from dicegrader.judging.scorer import Judgement
from dicegrader.judging.suite import Evidence, Mark, Suite
from dicegrader.jvm.program import Program
from dicegrader.jvm.workbench import Workbench
from dicegrader.model.results import Diagnosis
from dicegrader.model.runs import Case
from dicegrader.model.submissions import SourceFile

# Most programs have nothing that could be one, and are then not parsed.
_MAY_HAVE_ONE = re.compile(r"nextLine|Writer|String\b[^\[]")
_MAX_TRIED = 4
_CASES_TO_TRY = 24


def proven_classics(
    workbench: Workbench,
    suite: Suite,
    program: Program,
    judgement: Judgement,
    programs_of: Callable[[Sequence[SourceFile]], list[Program]],
) -> list[Diagnosis]:
    names = tuple(
        each.name for each in suite.criteria if each.role == "values" and judgement.criteria[each.name].failed
    )
    own = [
        each
        for each in program.build.sources
        if not (suite.setup and each.path in {its.path for its in suite.setup.sources})
    ]
    # A program whose output varies may do better by chance, which proves nothing.
    if not names or judgement.varies or not any(_MAY_HAVE_ONE.search(each.text) for each in own):
        return []
    from dicegrader.mutation.classics import Suspicion, suspicions
    from dicegrader.mutation.code import Code

    def earned(marks: Sequence[Mark]) -> float:
        return float(sum(mark.credits.get(name, 1) * mark.attempts for mark in marks for name in names))

    shown = (case for name in names for case in judgement.shown[name])
    cases: list[Case] = list(dict.fromkeys((*shown, *islice(judgement.marks, _CASES_TO_TRY))))
    # One limit hit uses this budget up, so a program that hangs costs little more.
    brief = replace(suite.limits, budget_cpu_seconds=2 * suite.limits.cpu_seconds, hits_to_give_up=1)
    before, full = earned([judgement.marks[each] for each in cases]), len(cases) * len(names)

    def earned_without(suspected: Sequence[Suspicion]) -> float:
        splices = [splice for each in suspected for splice in each.splices]
        edited = [
            replace(each, text=spliced(each.text, [its for its in splices if its.file == each.path])) for each in own
        ]
        if not (mended := next((each for each in programs_of(edited) if each.entry == program.entry), None)):
            return 0
        with workbench.runner(mended, brief) as runner:
            outcomes = runner.run_any_way(cases).outcomes
        if len(outcomes) < len(cases):
            return 0
        return earned(list(suite.check(Evidence(outcomes, sources=runner.sources), False).marks.values()))

    # One classic can hide another, so all are undone, and each is named if putting it back costs points.
    suspected = list(islice(suspicions(Code(own)), _MAX_TRIED))
    if not suspected or (best := earned_without(suspected)) <= before:
        return []
    return [
        Diagnosis(each.code, each.message.format(_place(each.node)), names * (best == full))
        for each in suspected
        if len(suspected) == 1 or earned_without([other for other in suspected if other is not each]) < best
    ]


def _place(node: Node) -> str:
    line = node.source.text.count("\n", 0, node.start) + 1
    return f"Line {line} of {node.source.path}"
