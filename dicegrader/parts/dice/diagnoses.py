"""Saying why a program fails. A diagnosis is given only where it explains every failure that it claims."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from dicegrader.model.results import Diagnosis
from dicegrader.model.runs import Case, Outcome
from dicegrader.parts.dice.cases import INT_LIMIT, dice_cases, seed_of
from dicegrader.parts.dice.findings import RollCheck
from dicegrader.parts.dice.hands import FACES, Combination, Dice, HandKind, best_multiple, hint_row
from dicegrader.parts.dice.layouts import Role
from dicegrader.parts.dice.misrolls import explain_dice
from dicegrader.parts.dice.patterns import describe_pattern

_UNSEEDED = Diagnosis(
    "unseeded",
    "The same seed gives different dice each time. Roll with new Random(seed), not with new Random() or Math.random().",
)
_READ_AS_INT = Diagnosis(
    "int-seed",
    "The seed is read as an int, so the program fails for seeds above 2147483647. "
    "Read it with nextLong() or Long.parseLong().",
)
_READS_PAST_INPUT = Diagnosis(
    "reads-past-input",
    "The program reads more input after the seed, and there is none. Read the seed once, with one Scanner, "
    "and ask for nothing else.",
)
_FULL_HOUSE_AS_THREE = Diagnosis(
    "full-house-as-three", "Every full house is reported as three of a kind. Test for a full house first."
)
_SUBJECTS = {
    "rolled": "The dice are wrong",
    "frequencies": "The frequencies are wrong",
    "total": "The total is wrong",
    "multiples": "The multiples line is wrong",
    "straights": "The straight is wrong",
    "format": "The layout is wrong",
    "finishes": "The program does not end properly",
}
_PLACES = ("first", "second", "third", "fourth", "last")
# Reading every case's total again would take a second, and this many leave no room for chance.
_TOTALS_COMPARED = 60
_MIN_TOTALS = 10
_NULL_LINE = re.compile(r'readLine\(\)" is null|NumberFormatException: (?:null|Cannot parse null string)|EOFException')


def diagnose(
    findings: Mapping[Case, RollCheck],
    outcomes: Mapping[Case, Outcome],
    failing: Mapping[str, Sequence[Case]],
    unseeded: bool,
    printed_total: Callable[[Case], int | None],
) -> tuple[Diagnosis, ...]:
    if not any(failing.values()):
        return ()
    true_dice = dice_cases().dice
    dice = {case: finding.printed or true_dice[case] for case, finding in findings.items()}
    unexplained = {criterion: set(cases) for criterion, cases in failing.items()}
    diagnoses = []

    def explained(diagnosis: Diagnosis, cases: set[Case], *criteria: str) -> None:
        if cases:
            whole = tuple(name for name in criteria if unexplained[name] and unexplained[name] <= cases)
            diagnoses.append(replace(diagnosis, criteria=whole))
        for criterion in criteria:
            unexplained[criterion] -= cases

    printed = {seed_of(case): finding.printed for case, finding in findings.items() if finding.printed}
    if unseeded:
        diagnoses.append(_UNSEEDED)
    elif any(findings[case].printed for case in failing["rolled"]):
        diagnoses += explain_dice(printed)
    if diagnoses:
        unexplained["rolled"].clear()
        # What a program makes of a face such as 0 follows from that mistake.
        impossible = {case for case, rolled in dice.items() if not set(rolled) <= set(FACES)}
        unexplained = {criterion: cases - impossible for criterion, cases in unexplained.items()}
    for role in (Role.FREQUENCIES, Role.TOTAL, Role.MULTIPLES, Role.STRAIGHTS):
        # What is right for the printed dice is no mistake of its own.
        cases = unexplained[role.criterion]
        cases -= {case for case in cases if role in findings[case].verdict.right_for_printed}
    carried = tuple(name for name, cases in unexplained.items() if failing[name] and not cases)
    diagnoses = [replace(diagnosis, criteria=carried) for diagnosis in diagnoses]

    explained(_READ_AS_INT, _unread_large_seeds(findings, outcomes), *unexplained)
    starved = {case for case in failing["finishes"] if _reads_past_input(findings[case], outcomes[case])}
    explained(_READS_PAST_INPUT, starved, "finishes")
    explained(_FULL_HOUSE_AS_THREE, _full_houses_called_three(findings, dice), "multiples")
    totalled = [case for case, finding in findings.items() if Role.TOTAL in finding.verdict.present]
    if not unexplained["total"].isdisjoint(totalled):
        sample = totalled[:: max(1, len(totalled) // _TOTALS_COMPARED)]
        if mistake := _wrong_sum([(dice[case], printed_total(case)) for case in sample]):
            explained(Diagnosis("wrong-total", mistake), set(totalled), "total")
    if not any(Role.STRAIGHTS in finding.verdict.present for finding in findings.values()):
        # Extra credit that was not attempted is no mistake.
        unexplained["straights"].clear()
    return (*diagnoses, *_patterns(unexplained, findings, dice))


def _unread_large_seeds(findings: Mapping[Case, RollCheck], outcomes: Mapping[Case, Outcome]) -> set[Case]:
    large = {case for case in findings if seed_of(case) >= INT_LIMIT}
    silent = {case for case, finding in findings.items() if not finding.verdict.has_report}
    if not large or not large <= silent:
        return set()
    refused = {
        case
        for case in silent
        if outcomes[case].thrown_in.endswith((".nextInt", ".parseInt", "Integer.valueOf", ".toIntExact"))
        and "NoSuchElement" not in outcomes[case].trace
    }
    # A program may also catch the exception, or ask hasNextInt(). Then the boundary itself is the evidence.
    return large if large in (refused, silent) else set()


def _reads_past_input(finding: RollCheck, outcome: Outcome) -> bool:
    scanner_ran_dry = "NoSuchElementException" in outcome.trace and outcome.thrown_in.startswith("java.util.Scanner.")
    return finding.verdict.unanswered or scanner_ran_dry or bool(_NULL_LINE.search(outcome.trace))


def _full_houses_called_three(findings: Mapping[Case, RollCheck], dice: Mapping[Case, Dice]) -> set[Case]:
    full_houses = {
        case for case, finding in findings.items() if finding.verdict.multiples and hint_row(dice[case]) == "Full house"
    }
    called_three = all(
        findings[case].verdict.multiples == {Combination(HandKind.THREE, best_multiple(dice[case]).faces[:1])}
        for case in full_houses
    )
    return full_houses if called_three else set()


def _wrong_sum(totals: Sequence[tuple[Dice, int | None]]) -> str | None:
    errors = [(dice, total - sum(dice)) for dice, total in totals if total is not None]
    if len(errors) < len(totals) or len(dict(errors)) < _MIN_TOTALS:
        return None
    for at, place in enumerate(_PLACES):
        if all(error == -dice[at] for dice, error in errors):
            return f"The total leaves out the {place} die."
        if all(error == dice[at] for dice, error in errors):
            return f"The total counts the {place} die twice."
        if all(error == dice[at] - sum(dice) for dice, error in errors):
            return f"The total is only the {place} die."
    if len({total for _, total in totals}) == 1:
        return f"The total is always {totals[0][1]}."
    if len({error for _, error in errors}) == 1 and errors[0][1]:
        return f"The total is always {abs(errors[0][1])} too {'high' if errors[0][1] > 0 else 'low'}."
    return None


def _patterns(
    unexplained: Mapping[str, set[Case]], findings: Mapping[Case, RollCheck], dice: Mapping[Case, Dice]
) -> list[Diagnosis]:
    """One entry for each set of failing cases, under the first criterion that it costs."""
    subjects: dict[frozenset[Case], str] = {}
    # What a crash left unprinted is no pattern of its own.
    silent = {case for case, finding in findings.items() if not finding.verdict.finishes}
    for criterion in ("finishes", *_SUBJECTS):
        ignored = set() if criterion == "finishes" else silent
        subjects.setdefault(frozenset(unexplained[criterion] - ignored), criterion)
    reported = {case: rolled for case, rolled in dice.items() if case not in silent}
    true_dice = dice_cases().dice
    described = []
    for cases, criterion in subjects.items():
        among = dice if criterion == "finishes" else reported
        if criterion == "rolled":
            among = {case: true_dice[case] for case in among}
        if pattern := describe_pattern(cases, among):
            described.append(Diagnosis("pattern", f"{_SUBJECTS[criterion]} {pattern}.", (criterion,)))
    return described
