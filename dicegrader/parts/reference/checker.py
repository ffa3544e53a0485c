"""A checker class of the instructor's, for answers of which many are right. It never shares a JVM with a student."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property

from dicegrader.cases.instructors_java import UnfitJava, driven
from dicegrader.judging.showing import whole_output
from dicegrader.jvm.program import Program
from dicegrader.jvm.workbench import Workbench
from dicegrader.model.errors import GraderError
from dicegrader.model.runs import Case, Ending, Limits, Outcome, Setup
from dicegrader.model.submissions import SourceFile
from dicegrader.text.display import quote

_LIMITS = Limits(cpu_seconds=5, wall_seconds=30, budget_cpu_seconds=600, budget_wall_seconds=1200, folder_kb=1024)
_CHECKED = b"checked "


class Checker:
    """Used from several threads."""

    def __init__(self, workbench: Workbench, source: SourceFile, setup: Setup) -> None:
        self._workbench, self._source, self._setup = workbench, source, setup
        self._known: dict[bytes, str] = {}

    @cached_property
    def _compiled(self) -> tuple[Program, str]:
        program, name = driven(self._workbench, "CheckerDriver", self._source, (), self._setup)
        return replace(program, launch=replace(program.launch, is_traced=False)), name

    def objections(self, outcomes: Mapping[Case, Outcome], reference: Mapping[Case, Outcome]) -> dict[Case, str]:
        """Empty for an output that is right. Raises GraderError if the checker fails, which is no student's fault."""
        asked = {case: _question(case, outcome, reference[case]) for case, outcome in outcomes.items()}
        try:
            self._ask({text: case for case, text in asked.items() if text not in self._known})
        except UnfitJava as reason:
            raise GraderError(f"The lab's checker {self._source.path} {reason}") from reason
        return {case: self._known[text] for case, text in asked.items()}

    def _ask(self, questions: Mapping[bytes, Case]) -> None:
        if not questions:
            return
        program, name = self._compiled
        cases = [Case(case.input, "", 0, text, (name,)) for text, case in questions.items()]
        with self._workbench.runner(program, _LIMITS) as runner:
            answers = runner.run_any_way(cases).outcomes
        for case in cases:
            answer = answers.get(case, Outcome(b"", Ending.CPU_LIMIT))
            if answer.ending is not Ending.FINISHED or not answer.stdout.startswith(_CHECKED):
                # Its first line only, since the checker's source is the instructor's.
                thrown = answer.trace.partition("\n")[0]
                raise UnfitJava(f"{answer.ending.value} on the input {quote(case.input)}. {thrown}".strip())
            self._known[case.stdin] = answer.stdout[len(_CHECKED) :].decode(errors="replace").strip()


def _question(case: Case, outcome: Outcome, right: Outcome) -> bytes:
    given = [case.call or "", " ".join(case.arguments), *(text.decode() for _, text in case.files), case.stdin.decode()]
    texts = (
        "\n".join(each.rstrip("\n") for each in given if each),
        *(whole_output(each, case.writes) for each in (outcome, right)),
    )
    return b",".join(b64encode(each.replace("\r\n", "\n").encode()) for each in texts)
