"""What a clause says yes or no to."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from dicegrader.judging.fair.transcript import Piece, Run
from dicegrader.judging.fair.words import DENIED, VERDICTS, is_negation, meanings


class Claim(NamedTuple):
    topic: frozenset[str]
    affirms: bool
    is_bare: bool
    """Whether it ends in a mere yes or no."""


def claim_at(run: Run, piece: Piece) -> Claim:
    """That of the piece's clause. One that says no more than yes or no is about the clause before it."""
    at = bisect_right(run.clauses, piece.place, key=lambda clause: clause[0].place) - 1
    words: list[str] = []
    for clause in run.clauses[max(0, at - 1) : at + 1][::-1]:
        if clause[0].line == piece.line and not _topic(words):
            words = [word.lstrip(DENIED) for each in clause for word in each.token.words] + words
    denials = sum(is_negation(word) or word == "false" for word in words)
    return Claim(_topic(words), denials % 2 == 0, bool(words) and words[-1] in VERDICTS)


def _topic(words: Sequence[str]) -> frozenset[str]:
    return meanings([*(word for word in words if word not in VERDICTS), "is", "is"])
