"""Dropping debug lines before they are read, since dozens in each of 7,790 runs would take half a minute."""

from __future__ import annotations

import re
from collections.abc import Mapping
from itertools import accumulate, islice, pairwise

from dicegrader.model.runs import Case, Outcome
from dicegrader.parts.dice.cases import dice_cases
from dicegrader.parts.dice.items import Other
from dicegrader.parts.dice.reader import SAMPLE_RUNS, Reader
from dicegrader.parts.dice.verdict import JudgedCase, KnownLines, judge_case

_LINES_OF_A_QUIET_RUN = 10
_DIGITS = b"0123456789"


def without_chatter(reader: Reader, outcomes: Mapping[Case, Outcome]) -> Mapping[Case, Outcome]:
    """The first runs hold every hand, and stay whole. The rest lose the kinds of line that answered nothing in those.

    If dropping them would change any verdict on the first runs, nothing is dropped.
    """
    sample = dict(islice(outcomes.items(), SAMPLE_RUNS))
    lines = sum(outcome.stdout.count(b"\n") for outcome in sample.values())
    if len(outcomes) <= 2 * SAMPLE_RUNS or lines <= _LINES_OF_A_QUIET_RUN * SAMPLE_RUNS:
        return outcomes

    def judged(case: Case, outcome: Outcome) -> JudgedCase:
        found = judge_case(reader.read(case, outcome), outcome.ending, dice_cases().dice[case], KnownLines())
        return found._replace(verdict=found.verdict._replace(remarks=frozenset()))

    whole = {case: judged(case, outcome) for case, outcome in sample.items()}
    idle: set[bytes] = set()
    telling: set[bytes] = set()
    for case, outcome in sample.items():
        answers = {item for items in whole[case].answers.values() for item in items}
        unreadable = {text for _, text in whole[case].verdict.unreadable}
        shapes = _shapes(outcome)
        items = reader.read(case, outcome).items
        # An item's values may go on over the lines before the next item.
        for item, end in zip(items, [*(each.at.number for each in items[1:]), len(shapes) + 1], strict=False):
            tells = item in answers or item.role is Other.SEED or item.at.text.strip() in unreadable
            (telling if tells else idle).update(shapes[item.at.number - 1 : max(item.at.number, end - 1)])
    chatter = frozenset(idle - telling)
    if any(judged(case, _without(chatter, outcome))[:2] != whole[case][:2] for case, outcome in sample.items()):
        return outcomes
    return {case: outcome if case in sample else _without(chatter, outcome) for case, outcome in outcomes.items()}


def _shapes(outcome: Outcome) -> list[bytes]:
    """Each line without its digits, and without a prompt in front."""
    first_read = outcome.reads[0] if outcome.reads else 0
    earlier = [b""] * outcome.stdout.count(b"\n", 0, first_read)
    return earlier + outcome.stdout[first_read:].translate(None, _DIGITS).split(b"\n")


def _without(chatter: frozenset[bytes], outcome: Outcome) -> Outcome:
    """One such line stays, to cost `format`. Its numbers become 0, so that more runs come out alike."""
    ends = (*outcome.reads, len(outcome.stdout))
    pieces = [outcome.stdout[: ends[0]]] if outcome.reads else []
    is_first = True
    for start, end in pairwise(ends if outcome.reads else (0, *ends)):
        text = outcome.stdout[start:end]
        *lines, unfinished = text.split(b"\n")
        kept = []
        for line, shape in zip(lines, text.translate(None, _DIGITS).split(b"\n"), strict=False):
            if shape not in chatter:
                kept.append(line)
            elif is_first:
                kept.append(re.sub(rb"\d+", b"0", line))
                is_first = False
        pieces.append(b"\n".join([*kept, unfinished]))
    return outcome._replace(stdout=b"".join(pieces), reads=tuple(accumulate(map(len, pieces[:-1]))))
