"""The dice lab behind the lab interface."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from dicegrader.labs.dice.cases import dice_cases
from dicegrader.labs.dice.credit import MIN_DISTINCT_ROLLS, Tally, Terms
from dicegrader.labs.dice.diagnoses import diagnose
from dicegrader.labs.dice.examples import make_example
from dicegrader.labs.dice.findings import Examiner, Finding
from dicegrader.labs.dice.review import unreadable_lines
from dicegrader.labs.dice.wording import Wording
from dicegrader.labs.lab import Evidence, Judgement
from dicegrader.labs.scoring import first_and_last, points_for
from dicegrader.records import Case, Limits
from dicegrader.results import Criterion, CriterionResult

CRITERIA = (
    Criterion("rolled", 20, "the five dice, in order"),
    Criterion("frequencies", 20, "how often each face came up"),
    Criterion("total", 10, "the sum of the dice"),
    Criterion("multiples", 35, "the best multiple and its faces"),
    Criterion("format", 10, "the handout's layout, and no other lines"),
    Criterion("finishes", 5, "ends by itself, with no exception"),
    Criterion("straights", 10, "the best straight, and none that is not there", extra_credit=True),
)
DEFAULT_CARRIED_ERROR = 0.5


@dataclass(frozen=True)
class DiceLab:
    points: Mapping[str, float] = field(default_factory=dict)
    """Where they differ from `CRITERIA`."""
    wording: Wording = field(default_factory=Wording)
    limits: Limits = field(default_factory=Limits)
    carried_error: float = DEFAULT_CARRIED_ERROR

    name = "dice"
    call = None

    @property
    def criteria(self) -> tuple[Criterion, ...]:
        return tuple(
            Criterion(usual.name, self.points.get(usual.name, usual.points), usual.description, usual.extra_credit)
            for usual in CRITERIA
        )

    @cached_property
    def _examiner(self) -> Examiner:
        return Examiner(self.wording)

    def cases(self, quick: bool) -> Sequence[Case]:
        return dice_cases().quick if quick else dice_cases().full

    def judge(self, evidence: Evidence, strict: bool) -> Judgement:
        findings, known = self._examiner.examine(evidence.outcomes)
        unseeded = self._dice_vary(evidence)
        distinct_rolls = len({finding.printed for finding in findings.values()} - {None})
        is_hard_coded = distinct_rolls < MIN_DISTINCT_ROLLS
        share = Fraction(0) if is_hard_coded else Fraction(str(self.carried_error))
        tally = Tally(findings, evidence.skipped, Terms(strict, share, unseeded))

        results = {}
        failing = {criterion.name: tally.failing(criterion.name) for criterion in self.criteria}
        to_confirm: list[Case] = []
        for criterion in self.criteria:
            suspects = first_and_last(failing[criterion.name])
            to_confirm += suspects
            example = None
            if suspects:
                case, layouts = suspects[0], self._examiner.layouts
                outcome = evidence.outcomes[case]
                example = make_example(criterion.name, case, dice_cases().dice[case], outcome, layouts, known, strict)
            points = points_for(criterion.points, tally.rate(criterion.name))
            results[criterion.name] = CriterionResult(points, criterion.points, len(failing[criterion.name]), example)

        return Judgement(
            criteria=results,
            groups=tally.groups([criterion.name for criterion in self.criteria if not criterion.extra_credit]),
            exact=sum([finding.exact for finding in findings.values()]),
            attempts_lab=any(finding.verdict.has_report for finding in findings.values()),
            to_confirm=tuple(dict.fromkeys(to_confirm)),
            diagnoses=diagnose(findings, evidence.outcomes, failing, unseeded),
            notes=self._notes(findings, failing["rolled"], distinct_rolls, unseeded),
            review=unreadable_lines(findings),
        )

    def _dice_vary(self, evidence: Evidence) -> bool:
        return any(
            len({self._examiner.examine({case: outcome})[0][case].printed for outcome in outcomes} - {None}) > 1
            for case, outcomes in evidence.reruns.items()
        )

    def _notes(
        self, findings: Mapping[Case, Finding], misrolled: Sequence[Case], distinct_rolls: int, unseeded: bool
    ) -> tuple[str, ...]:
        if not any(findings[case].printed for case in misrolled):
            return ()
        if distinct_rolls < MIN_DISTINCT_ROLLS:
            return (
                f"The program prints fewer than {MIN_DISTINCT_ROLLS} different rolls, whatever the seed, "
                "so lines that only match those dice earn nothing.",
            )
        carried = f"a line that is right for the printed dice earns {self.carried_error:.0%}."
        if unseeded:
            return (f"The dice change from run to run, so the program is judged on the dice that it prints: {carried}",)
        return (f"Where the dice are wrong, {carried}",)
