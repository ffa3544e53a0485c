"""Explaining one failing case to the student."""

from __future__ import annotations

import os

from dicegrader.judging.difference import (
    describe_ending,
    describe_extra_line,
    describe_first_difference,
    describe_line_difference,
    on_line,
    shown_output,
)
from dicegrader.judging.suite import Explanation
from dicegrader.model.runs import Case, Outcome
from dicegrader.parts.dice.cases import dice_cases
from dicegrader.parts.dice.findings import Examiner
from dicegrader.parts.dice.hands import Combination, Dice
from dicegrader.parts.dice.items import Item, Other, Reading
from dicegrader.parts.dice.layouts import Role
from dicegrader.parts.dice.verdict import JudgedCase, KnownLines, judge_case
from dicegrader.parts.dice.wording import DiceWording
from dicegrader.text.display import quote

_ORDER = "The order is dice, frequencies, total, multiples, straight."


def explain(
    criterion: str, case: Case, outcome: Outcome, reading: Reading, examiner: Examiner, known: KnownLines, strict: bool
) -> Explanation:
    wording, dice = examiner.layouts.wording, dice_cases().dice[case]
    judged = judge_case(reading, outcome.ending, dice, known)
    actual = shown_output(outcome)
    expected = _expected_in_their_style(wording, case, dice, reading, judged)
    if not reading.has_report:
        explanation = f"No line of the report was printed. {describe_ending(outcome)}".strip()
    elif criterion == "finishes":
        explanation = describe_ending(outcome)
        if asked := reading.unanswered:
            waits = f"{on_line(asked.number)}, {quote(asked.text)} asks for more, but the seed is the only input."
            explanation = f"{waits} {explanation}".strip()
    elif criterion == "format" and strict:
        candidates = map(bytes.decode, examiner.exact_outputs(case))
        expected = max(candidates, key=lambda candidate: len(os.path.commonprefix([candidate, actual])))
        explanation = describe_first_difference(expected, actual)
    elif criterion == "format":
        explanation = _explain_format(wording, reading, judged)
    else:
        explanation = _explain_content(Role[criterion.upper()], wording.report_lines(dice), reading, judged, outcome)
    return Explanation(explanation, expected)


def _expected_in_their_style(wording: DiceWording, case: Case, dice: Dice, reading: Reading, judged: JudgedCase) -> str:
    """The right output, keeping each free choice that the student made, so that only real differences show."""
    first = next((item.at for item in reading.items if item.role is not Other.SEED), None)
    if first and reading.prompt_is_right and first.number > 1:
        head = "".join(line + "\n" for line in reading.lines[: first.number - 1])
    elif reading.lines and reading.lines[0].endswith(f" {case.input}") and not (first and first.offset):
        head = f"{wording.prompt}{case.input}\n"
    else:
        head = wording.prompt
    lines = dict(zip(Role, wording.report_lines(dice), strict=False))
    for role in (Role.MULTIPLES, Role.STRAIGHTS):
        theirs = judged.answers[role]
        if role in judged.verdict.right and role in lines:
            if not theirs:
                del lines[role]
            elif theirs[0].laid_out_right:
                lines[role] = theirs[0].at.text
    return head + "".join(line + "\n" for line in lines.values())


def _explain_content(role: Role, right_lines: list[str], reading: Reading, judged: JudgedCase, outcome: Outcome) -> str:
    wanted = dict(zip(Role, right_lines, strict=False)).get(role)
    answers = judged.answers[role]
    if unreadable := dict(judged.verdict.unreadable).get(role):
        should_be = f"Expected {quote(wanted)}, or other clear words for it." if wanted else ""
        return f"The line {quote(unreadable)} could not be read as an answer. {should_be}".strip()
    if role in judged.verdict.right:
        return "This case is right only by chance, or because it needs no such line."
    if not answers:
        return f"The line {quote(wanted or '')} is missing. {describe_ending(outcome)}".strip()
    at = answers[0].at
    if wanted is None:
        explanation = f"{on_line(at.number)}, {quote(at.text)} claims a straight, but this roll has none."
    elif len(answers) > 1:
        numbers = ", ".join(str(item.at.number) for item in answers[:6])
        explanation = f"The output lines {numbers} each make a claim. Report only the best one: {quote(wanted)}."
    elif answers[0].laid_out_right and os.path.commonprefix([wanted, at.text]):
        explanation = describe_line_difference(at.number, wanted, at.text, reading.lines[at.number - 1][: at.offset])
    else:
        explanation = (
            f"{on_line(at.number)}, the answer is wrong.\n  expected: {quote(wanted)}\n  found:    {quote(at.text)}"
        )
    if role is not Role.ROLLED and role in judged.verdict.right_for_printed:
        explanation += "\nThat is right for the dice that the program printed, but those are not this seed's dice."
    return explanation


def _explain_format(wording: DiceWording, reading: Reading, judged: JudgedCase) -> str:
    item = judged.fault.item if judged.fault else None
    if judged.fault is None or item is None:
        return describe_line_difference(1, wording.prompt, reading.lines[0])
    at = item.at
    if judged.fault.problem == "order":
        return f"{on_line(at.number)}, {quote(at.text)} is out of order. {_ORDER}"
    if judged.fault.problem == "extra":
        if item.role is Other.BLANK:
            return f"{on_line(at.number)}, there is a blank line. The handout has none there."
        return f"{describe_extra_line(at.number, at.text)} The handout has no such line."
    # From where the item starts to the end of the real line, which may run on into the next item.
    found = reading.lines[at.number - 1][at.offset :]
    laid_out = _in_our_layout(wording, item)
    if found == laid_out:
        return f"{on_line(at.number)}, {quote(found)} should start on a line of its own."
    return describe_line_difference(at.number, laid_out, found, reading.lines[at.number - 1][: at.offset])


def _in_our_layout(wording: DiceWording, item: Item) -> str:
    """The student's own values in the handout's layout, so that a wrong value does not hide the difference."""
    if isinstance(item.value, Combination):
        return wording.combination_line(item.value)
    assert isinstance(item.role, Role) and item.value
    if item.role is Role.TOTAL:
        return wording.total_line(item.value[0])
    return wording.columns_line(item.role.criterion, item.value)
