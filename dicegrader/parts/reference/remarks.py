"""What a program's faults have in common, and what the instructor should look at."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from dicegrader.judging.fair.comparison import Comparison
from dicegrader.judging.fair.findings import credit_for
from dicegrader.model.results import Diagnosis, ReviewItem, Wording
from dicegrader.model.runs import Case, Ending, Outcome
from dicegrader.text.display import quote

_CAUSES = {
    "whole-number-division": "A value has lost its fraction. An int over an int is an int: make one a double first.",
    "swapped": "Two answers have each other's labels or words.",
}
_UNSEEDED = Diagnosis(
    "unseeded", "The program draws from a generator that has no seed. Pass the lab's seed to new Random(seed)."
)
_READS_PAST_INPUT = Diagnosis("reads-past-input", "The program asks for more input than the lab gives it.")
_DRAWS_OTHERWISE = (
    "The random numbers seem to be drawn in another order than the reference's, or used in another way. "
    "The runs then cannot be compared one by one, so the score may be too low: mark this one by hand."
)
_MAX_OWN_WORDS = 12
_SOME_CASES = 0.2


def diagnose(
    comparison: Comparison,
    outcomes: Mapping[Case, Outcome],
    reference: Mapping[Case, Outcome],
    of_values: tuple[str, ...],
) -> tuple[Diagnosis, ...]:
    """`of_values` are the criteria that judge values."""
    faults = [finding for findings in comparison.findings.values() for finding in findings if finding.fault]
    diagnoses = []
    for code, message in _CAUSES.items():
        # A diagnosis must explain every fault of the value that it speaks of.
        subjects = {fault.subject for fault in faults if fault.cause == code}
        if subjects - {fault.subject for fault in faults if fault.cause != code}:
            diagnoses.append(Diagnosis(code, message, of_values * all(fault.cause == code for fault in faults)))
    if faults and any(each.drew for each in outcomes.values()) and not any(each.drew for each in reference.values()):
        diagnoses.append(replace(_UNSEEDED, criteria=of_values))
    if any(
        "NoSuchElement" in each.trace and each.thrown_in.startswith("java.util.Scanner") for each in outcomes.values()
    ):
        diagnoses.append(_READS_PAST_INPUT)
    return tuple(diagnoses)


def review_items(
    comparison: Comparison, outcomes: Mapping[Case, Outcome], reference: Mapping[Case, Outcome]
) -> tuple[ReviewItem, ...]:
    items = [_own_words(*each) for each in comparison.own_words[:_MAX_OWN_WORDS]]
    pinned = [comparison.findings[case] for case, outcome in outcomes.items() if outcome.drew and reference[case].drew]
    # Each later value depends on the draws through the first.
    astray = sum(bool(findings and findings[0].fault) or credit_for(findings) <= 0.5 for findings in pinned)
    if astray > _SOME_CASES * len(pinned):
        items.append(ReviewItem("draws-otherwise", _DRAWS_OTHERWISE))
    if uncalled := next((each for each in outcomes.values() if each.ending is Ending.NOT_CALLED), None):
        items.append(ReviewItem("not-called", f"Some cases could not run: {' '.join(uncalled.trace.split())}"))
    return tuple(items)


def _own_words(ours: str, theirs: str, line: str, case: Case) -> ReviewItem:
    meaning = f"{quote(theirs)} for {quote(ours)}"
    return ReviewItem(
        "own-words",
        f"The program says {meaning}, which was accepted.",
        line,
        case.input,
        meaning,
        Wording(ours, theirs),
        True,
    )
