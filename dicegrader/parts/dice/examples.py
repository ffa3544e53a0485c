"""Explaining one failing case to the student."""

from __future__ import annotations

import os

from dicegrader.judging.difference import ending_fault, first_byte_difference, first_difference
from dicegrader.judging.lines import lines_of
from dicegrader.judging.showing import shown_output
from dicegrader.judging.suite import Explanation
from dicegrader.model.results import Fault
from dicegrader.model.runs import Case, Ending, Outcome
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
    if criterion == "finishes" or (not reading.has_report and outcome.ending is not Ending.FINISHED):
        explanation = _explain_ending(reading, outcome)
    elif criterion == "format" and strict:
        candidates = map(bytes.decode, examiner.exact_outputs(case))
        expected = max(candidates, key=lambda candidate: len(os.path.commonprefix([candidate, actual])))
        explanation = Explanation(first_byte_difference(expected, actual) or Fault("wording"))
    elif criterion == "format":
        explanation = _explain_format(wording, outcome, reading, judged)
    else:
        explanation = _explain_content(Role[criterion.upper()], wording.report_lines(dice), reading, judged, outcome)
    typed_at = outcome.typed_at[:1]
    if not typed_at or not expected.encode().startswith(outcome.stdout[: typed_at[0]]) or not reading.prompt_is_right:
        typed_at = (len(wording.prompt.encode()),)
    return explanation._replace(expected=Outcome(expected.encode(), typed_at=typed_at))


def _explain_ending(reading: Reading, outcome: Outcome) -> Explanation:
    asked = reading.unanswered
    advice = f"{quote(asked.text)} asks for more, but the seed is the only input." if asked else ""
    if outcome.ending is not Ending.FINISHED:
        return Explanation(ending_fault(outcome), advice=advice)
    if asked:
        return Explanation(Fault("surplus", actual_line=asked.text), advice=advice)
    return Explanation(Fault("missing"), advice="These points come only with a line of the report that can be read.")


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


def _explain_content(
    role: Role, right_lines: list[str], reading: Reading, judged: JudgedCase, outcome: Outcome
) -> Explanation:
    wanted = dict(zip(Role, right_lines, strict=False)).get(role)
    answers = judged.answers[role]
    gist = tuple(repr(item.value) for item in answers)
    if unreadable := dict(judged.verdict.unreadable).get(role):
        advice = "Your line could not be read as an answer. Use the handout's words, or other clear ones."
        return Explanation(Fault("missing", expected_line=wanted, actual_line=unreadable), "unreadable", advice)
    if not answers and outcome.ending is not Ending.FINISHED:
        return _explain_ending(reading, outcome)
    if role in judged.verdict.right:
        return Explanation(
            Fault("wrong"), advice="This case is right only by chance, or because it needs no such line."
        )
    if not answers:
        return Explanation(Fault("missing", expected_line=wanted))
    if wanted is None:
        return Explanation(Fault("surplus", actual_line=answers[0].at.text), gist, "This roll has no straight.")
    if len(answers) > 1:
        surplus = next((item for item in answers if item.at.text != wanted), answers[-1])
        advice = f"Your output makes {len(answers)} such claims. Report only the best one."
        return Explanation(Fault("surplus", expected_line=wanted, actual_line=surplus.at.text), gist, advice)
    is_carried = role is not Role.ROLLED and role in judged.verdict.right_for_printed
    advice = "That is right for the dice that the program printed, but those are not this seed's dice." * is_carried
    return Explanation(Fault("wrong", expected_line=wanted, actual_line=answers[0].at.text), gist, advice)


def _explain_format(wording: DiceWording, outcome: Outcome, reading: Reading, judged: JudgedCase) -> Explanation:
    item = judged.fault.item if judged.fault else None
    if judged.fault is None or item is None:
        shown = [line.text for line in lines_of(outcome) if not line.turn]
        difference = first_difference([wording.prompt], shown if outcome.reads else reading.lines[:1])
        return Explanation(difference or _wording(wording.prompt, reading.lines[0]))
    at = item.at
    if judged.fault.problem == "order":
        return Explanation(_wording(at.text, at.text), advice=_ORDER)
    if judged.fault.problem == "extra":
        return Explanation(_wording(None, at.text))
    # From where the item starts to the end of the real line, which may run on into the next item.
    found = reading.lines[at.number - 1][at.offset :]
    laid_out = _in_our_layout(wording, item)
    return Explanation(_wording(laid_out, found), advice="It should start on a line of its own." * (found == laid_out))


def _wording(expected: str | None, actual: str | None) -> Fault:
    return Fault("wording", expected_line=expected, actual_line=actual)


def _in_our_layout(wording: DiceWording, item: Item) -> str:
    """The student's own values in the handout's layout, so that a wrong value does not hide the difference."""
    if isinstance(item.value, Combination):
        return wording.combination_line(item.value)
    assert isinstance(item.role, Role) and item.value
    if item.role is Role.TOTAL:
        return wording.total_line(item.value[0])
    return wording.columns_line(item.role.criterion, item.value)
