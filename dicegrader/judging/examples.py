"""Choosing the failing cases that a student sees: for each distinct cause, the smallest that shows it."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Hashable, Sequence
from dataclasses import replace
from operator import attrgetter

from dicegrader.judging.sentences import described
from dicegrader.judging.showing import shown_output, terminal_run, what_is_given, without_noise
from dicegrader.judging.suite import Evidence, Explanation, Marking, Suite
from dicegrader.model.origins import Origins
from dicegrader.model.results import Example, Fault
from dicegrader.model.runs import Case, Outcome

_MAX_EXAMPLES = _MAX_FAULTS_IN_ONE = 3
_CASES_AT_EACH_END = 3
_VALUES = re.compile(r"\s*-?[0-9][0-9.]*")


def examples_of(
    criterion: str, failing: Sequence[Case], marking: Marking, suite: Suite, evidence: Evidence
) -> dict[Case, Example]:
    by_cause: dict[Hashable, list[Case]] = {}
    for case in sorted(failing, key=attrgetter("rank")):
        for cause in marking.causes(criterion, case) if marking.causes else (None,):
            by_cause.setdefault(cause, []).append(case)
    shown: dict[Case, list[Explanation]] = {}
    told: set[Fault] = set()
    first, *others = by_cause.items()
    for cause, cases in (first, *sorted(others, key=lambda entry: -len(entry[1]))):
        case = next((each for each in shown if each in cases), cases[0])
        if len(shown[case]) < _MAX_FAULTS_IN_ONE if case in shown else len(shown) < _MAX_EXAMPLES:
            explanation = marking.explain(criterion, case, cause)
            if explanation.fault in told:
                continue
            told.add(explanation.fault)
            signature = _signature(criterion, cause, cases, marking)
            fault = replace(explanation.fault, cases=len(cases), signature=signature)
            shown.setdefault(case, []).append(explanation._replace(fault=fault))
    return {case: _example(case, own, suite, evidence.outcomes[case]) for case, own in shown.items()}


def _signature(criterion: str, cause: Hashable, cases: Sequence[Case], marking: Marking) -> str:
    """Two programs that fail the same first and last cases with the same answers have the same mistake."""
    fault = marking.explain(criterion, cases[0], cause).fault
    if fault.kind == "wording":
        facts: object = _VALUES.sub("#", fault.expected_line or "")
    elif fault.kind == "ending":
        facts = fault.subject, fault.actual, cases[0].input
    else:
        sample = dict.fromkeys((*cases[:_CASES_AT_EACH_END], *cases[-_CASES_AT_EACH_END:]))
        facts = (
            criterion,
            fault.subject,
            [(each.input, marking.explain(criterion, each, cause).gist) for each in sample],
        )
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:12]


def _example(case: Case, explanations: Sequence[Explanation], suite: Suite, outcome: Outcome) -> Example:
    right = explanations[0].expected or Outcome(suite.expected(case).encode())
    expected, faults = shown_output(right, case.writes), [each.fault for each in explanations]
    for at, fault in enumerate(faults):
        if fault.actual_line and not fault.site and (offset := outcome.stdout.find(fault.actual_line.encode())) >= 0:
            site = Origins(outcome.origins).site_before(offset + len(fault.actual_line.encode().rstrip()) - 1)
            faults[at] = replace(fault, site="" if fault.file or case.returns else site)
    texts = (text for fault, each in zip(faults, explanations, strict=True) for text in (described(fault), each.advice))
    is_about_wording = any(fault.kind == "wording" for fault in faults)
    return Example(
        case.input,
        expected,
        shown_output(outcome, case.writes),
        "\n".join(dict.fromkeys(filter(None, texts))),
        outcome.trace,
        faults=tuple(faults),
        given=what_is_given(case, expected),
        expected_run=terminal_run(case, right) if is_about_wording else without_noise(terminal_run(case, right)),
        actual_run=terminal_run(case, outcome),
    )
