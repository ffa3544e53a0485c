"""Freeing the order of lines that the reference takes from a hash table."""

from __future__ import annotations

from collections.abc import Sequence

from dicegrader.judging.fair.tokens import TokenKind, tokens_of
from dicegrader.model.origins import COMPUTED, OF_A_LITERAL, Origins
from dicegrader.model.runs import Outcome


def in_the_references_order(outcome: Outcome, right: Outcome, others: Sequence[Outcome]) -> Outcome:
    """`others` are the reference's runs with its tables in other orders. The lines that move in those may come in any.

    A line of the student's stands for one of them if it has the same values.
    """
    lines = right.stdout.split(b"\n")
    permuted = [each.stdout.split(b"\n") for each in others if sorted(each.stdout.split(b"\n")) == sorted(lines)]
    moved = [at for each in permuted for at, line in enumerate(each) if line != lines[at]]
    if not moved:
        return outcome
    # With few keys, a line stays in its place by chance. It is printed by the same call as those that move.
    ours = _lines(right)
    sites = {ours[at][2] for at in moved}
    ranks = {_values(text, marks): at for at, (text, marks, site) in enumerate(ours) if site in sites and text}
    theirs = _lines(outcome)
    free = [at for at, (text, marks, _) in enumerate(theirs) if text and _values(text, marks) in ranks]
    arranged = list(theirs)
    for at, line in zip(
        free, sorted((theirs[at] for at in free), key=lambda line: ranks[_values(*line[:2])]), strict=True
    ):
        arranged[at] = line
    marks = COMPUTED.join(marks for _, marks, _ in arranged).encode("latin-1")
    return outcome._replace(stdout=b"\n".join(text for text, _, _ in arranged), origins=marks)


def _lines(outcome: Outcome) -> list[tuple[bytes, str, str]]:
    """Each with its marks and its site."""
    origins, lines, start = Origins(outcome.origins), [], 0
    for text in outcome.stdout.split(b"\n"):
        end = start + len(text)
        lines.append((text, origins.marks(start, end), origins.site_before(end - 1)))
        start = end + 1
    return lines


def _values(text: bytes, marks: str) -> frozenset[object]:
    computed = bytes(byte if mark not in OF_A_LITERAL else 32 for byte, mark in zip(text, marks, strict=True))
    tokens = tokens_of(computed.decode(errors="replace"))
    return frozenset(token.key for token in tokens if token.kind in (TokenKind.NUMBER, TokenKind.WORD))
