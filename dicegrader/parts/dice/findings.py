"""Judging all of one program's cases, reading each distinct output only once."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from dicegrader.model.runs import Case, Outcome
from dicegrader.parts.dice.cases import dice_cases
from dicegrader.parts.dice.chatter import without_chatter
from dicegrader.parts.dice.hands import DICE_COUNT, Dice, best_straight
from dicegrader.parts.dice.layouts import Layouts, Role
from dicegrader.parts.dice.reader import Reader
from dicegrader.parts.dice.verdict import KnownLines, Verdict, judge_case, shape_of
from dicegrader.parts.dice.wording import DiceWording

_SLOT = -987654321


class RollCheck(NamedTuple):
    verdict: Verdict
    printed: Dice | None
    exact: bool


class _Expectation(NamedTuple):
    dice: Dice
    hand: Dice
    seed: bytes
    rolled_line: bytes


class Examiner:
    def __init__(self, wording: DiceWording) -> None:
        self.layouts = Layouts(wording)
        self._wording = wording
        self._exact_endings = cache(self._endings_of)
        self._exact_verdicts: dict[object, tuple[Verdict, bool]] = {}
        """Our own output reads alike whichever program printed it, so a class shares these."""
        self._exact_findings: dict[Case, tuple[Outcome, RollCheck]] = {}
        # Filling in one template is much quicker than laying out 7,776 lines.
        columns = wording.columns_line("rolled", [_SLOT] * DICE_COUNT).replace("%", "%%").split(str(_SLOT))
        repeats = (len(columns) - 1) // DICE_COUNT
        template = "%d".join(columns).encode()
        self._expected = {
            case: _Expectation(
                dice,
                tuple(sorted(dice)),
                case.input.encode(),
                template % (dice if repeats == 1 else tuple(die for die in dice for _ in range(repeats))),
            )
            for case, dice in dice_cases().dice.items()
        }

    def _endings_of(self, hand: Dice) -> tuple[bytes, ...]:
        """What exactly follows the dice, with and without the straight line."""
        lines = self._wording.report_lines(hand)[1:]
        return tuple("\n".join(["", *kept, ""]).encode() for kept in (lines, lines[:3]))

    def exact_outputs(self, case: Case) -> list[bytes]:
        """Our output, with and without the echoed seed and the straight line."""
        _, hand, seed, rolled_line = self._expected[case]
        prompt = self._wording.prompt.encode()
        return [prompt + echo + rolled_line + end for echo in (b"", seed + b"\n") for end in self._exact_endings(hand)]

    def examine(self, reader: Reader, outcomes: Mapping[Case, Outcome]) -> tuple[dict[Case, RollCheck], KnownLines]:
        outcomes = without_chatter(reader, outcomes)
        findings = self._examine(reader, outcomes, KnownLines())
        unreadable = {case: finding for case, finding in findings.items() if finding.verdict.unreadable}
        if not unreadable:
            return findings, KnownLines()
        known = KnownLines(
            frozenset().union(*(finding.verdict.remarks for finding in findings.values())),
            frozenset(
                shape_of(line)
                for case, finding in unreadable.items()
                if not best_straight(finding.printed or self._expected[case].dice)
                for _, line in finding.verdict.unreadable
            ),
        )
        return findings | self._examine(reader, {case: outcomes[case] for case in unreadable}, known), known

    def _examine(self, reader: Reader, outcomes: Mapping[Case, Outcome], known: KnownLines) -> dict[Case, RollCheck]:
        findings = {}
        # Rolls of one hand differ only in the seed and the dice line, so 252 readings usually serve for all 7,776.
        alike = self._exact_verdicts.copy()
        shared: dict[Verdict, Verdict] = {}
        for case, outcome in outcomes.items():
            if (earlier := self._exact_findings.get(case)) and earlier[0] == outcome:
                findings[case] = earlier[1]
                continue
            dice, hand, seed, rolled_line = self._expected[case]
            before, found, after = outcome.stdout.partition(rolled_line)
            # A later line that holds the seed may be a free repeat of it here, and an extra line for another seed.
            can_share = found and seed not in after and b"\0" not in before
            key = (hand, before.replace(seed, b"\0"), after, id(outcome.ending), outcome.reads) if can_share else None
            if seen := alike.get(key):
                findings[case] = RollCheck(seen[0], dice, seen[1])
                if seen[1] and len(outcome.reads) == 1:
                    self._exact_findings[case] = outcome, findings[case]
                continue
            judged = judge_case(reader.read(case, outcome), outcome.ending, dice, known)
            verdict = shared.setdefault(judged.verdict, judged.verdict)
            exact = outcome.stdout in self.exact_outputs(case)
            findings[case] = RollCheck(verdict, judged.printed, exact)
            if key and Role.ROLLED in verdict.right:
                alike[key] = (verdict, exact)
                if exact and len(outcome.reads) == 1:
                    self._exact_verdicts[key] = alike[key]
        return findings
