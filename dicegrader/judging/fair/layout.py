"""Whether a text is laid out and worded as the reference's is."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from difflib import get_close_matches

from dicegrader.judging.difference import first_difference, split_lines
from dicegrader.judging.fair.equality import are_close
from dicegrader.judging.fair.tokens import TokenKind
from dicegrader.judging.fair.vocabulary import Vocabulary
from dicegrader.judging.lines import lines_of
from dicegrader.model.results import Fault
from dicegrader.model.runs import Ending, Outcome

_DECIMAL = re.compile(r"([0-9]+\.[0-9]+(?:E-?[0-9]{1,3})?)")
_LINE_END = re.compile(r"[ \t\r]*\n")
_NUMBER = re.compile(r" *-?(?:[0-9]+(?:\.[0-9]+(?:E-?[0-9]+)?)?|NaN|Infinity) *")


def layout_difference(expected: Outcome, actual: Outcome, tolerance: float, is_shown: bool) -> Fault | None:
    """For output whose values are right. Line ends, blanks at the ends and the last digits of a decimal are free.

    One that `is_shown` speaks of the lines of a terminal, where typing parts a prompt from what follows.
    """

    def are_alike(wanted: str, found: str) -> bool:
        ours, theirs = (_DECIMAL.split(_LINE_END.sub("\n", line)) for line in (wanted, found))
        # 2.50 for 2.5 is another spelling. 2.5000001 is another result, as is 2.6 where the value is on the brink.
        return ours[::2] == theirs[::2] and all(
            len(one.partition(".")[2]) == len(other.partition(".")[2])
            or (float(one) != float(other) and are_close(float(one), float(other), tolerance, 1))
            for one, other in zip(ours[1::2], theirs[1::2], strict=True)
        )

    ours, theirs = (split_lines(each.stdout.decode(errors="replace")) for each in (expected, actual))
    if (
        not (difference := first_difference(ours, theirs, are_alike))
        or not is_shown
        or (0 in actual.reads) != (0 in expected.reads)
    ):
        return difference
    ended = (each._replace(stdout=each.stdout.rstrip() + b"\n") for each in (expected, actual))
    ours, theirs = ([line.text for line in lines_of(each)] for each in ended)
    return first_difference(ours, theirs, are_alike) or difference


def outlines(outcomes: Iterable[Outcome], vocabulary: Vocabulary) -> set[str]:
    """The lines without their values, both whole and as typing parts them."""
    lines = {line for each in outcomes for line in (*_parted(each), *split_lines(each.stdout.decode(errors="replace")))}
    return {_outline(line, vocabulary) for line in lines}


def first_foreign_line(
    expected: Outcome, actual: Outcome, vocabulary: Vocabulary, known: Collection[str]
) -> Fault | None:
    """For output whose values are wrong: the first line that the reference never prints, whatever its values."""
    for line in _parted(actual)[:500]:
        if _outline(line, vocabulary) not in known:
            nearest = get_close_matches(line[:200], [each for each in _parted(expected)[:100] if len(each) < 200], 1)
            return Fault(
                "wording", "layout" * bool(line), expected_line=next(iter(nearest), None) or None, actual_line=line
            )
    return None


def _parted(outcome: Outcome) -> list[str]:
    """Without a last line that a crash has cut short."""
    whole = outcome.stdout if outcome.ending is Ending.FINISHED else outcome.stdout.rpartition(b"\n")[0]
    return [line.text.rstrip() for line in lines_of(outcome._replace(stdout=whole.rstrip()))]


def _outline(line: str, vocabulary: Vocabulary) -> str:
    for token in vocabulary.cut(line):
        if token.kind in (TokenKind.WORD, TokenKind.BAR, TokenKind.PICTURE):
            line = re.sub(rf"(?<![^\W\d]){re.escape(token.text)}(?![^\W\d])", "0", line, count=1)
    return re.sub(r"#(?:\W{0,2}#)+", "#", _NUMBER.sub("#", line))
