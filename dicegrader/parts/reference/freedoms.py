"""Lines that the lab file leaves to the student: their words, or their order."""

from __future__ import annotations

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from dicegrader.judging.fair.tokens import TokenKind, tokens_of
from dicegrader.judging.lines import lines_of
from dicegrader.model.origins import OF_A_LITERAL, Origins
from dicegrader.model.runs import Outcome

_MOST_LINES, _SEARCHED_CHARACTERS = 2_000, 1_000


class _Line(NamedTuple):
    data: bytes
    marks: str
    turn: int
    """How many reads came before it."""

    @property
    def text(self) -> str:
        return self.data.decode(errors="replace").strip()

    def is_picked_by(self, pattern: re.Pattern[str]) -> bool:
        return bool(self.text and pattern.search(self.text[:_SEARCHED_CHARACTERS]))

    @property
    def gist(self) -> tuple[str, ...]:
        """Its values, or its words if it has none."""
        computed = bytes(32 if mark in OF_A_LITERAL else byte for byte, mark in zip(self.data, self.marks, strict=True))
        return _tokens(computed.decode(errors="replace")) or _tokens(self.text)


def with_free_lines(right: Outcome, outcome: Outcome, pattern: re.Pattern[str]) -> Outcome:
    """With the reference's free lines in place of the student's own, where the student has written any."""
    ours, theirs = _lines(right), _lines(outcome)
    if max(len(ours), len(theirs)) > _MOST_LINES:
        return outcome
    # A free line matches nothing, so that one which happens to be the reference's does not split the student's verse.
    keys = [None if each.is_picked_by(pattern) else _tokens(each.text) for each in ours]
    matcher = SequenceMatcher(None, keys, [_tokens(each.text) for each in theirs], autojunk=False)
    for kind, start, end, first, last in reversed(matcher.get_opcodes()):
        if kind == "replace" and None in keys[start:end]:
            theirs[first:last] = _freed(ours[start:end], [key is None for key in keys[start:end]], theirs[first:last])
    return _rebuilt(outcome, theirs)


def _freed(ours: Sequence[_Line], free: Sequence[bool], theirs: Sequence[_Line]) -> list[_Line]:
    before, after = free.index(True), free[::-1].index(True)
    own = theirs[before : len(theirs) - after]
    if all(free[before : len(free) - after]) and len(theirs) > before + after and any(each.text for each in own):
        standing_in = (each._replace(turn=own[0].turn) for each in ours[before : len(ours) - after])
        return [*theirs[:before], *standing_in, *theirs[len(theirs) - after :]]
    if len(ours) != len(theirs):
        return list(theirs)
    pairs = zip(ours, free, theirs, strict=True)
    return [our._replace(turn=their.turn) if is_free and their.text else their for our, is_free, their in pairs]


def in_the_references_order(right: Outcome, outcome: Outcome, pattern: re.Pattern[str]) -> Outcome:
    """A line of the student's stands for one of the reference's that has the same values, between the same reads."""
    theirs = _lines(outcome)
    ranks: dict[tuple[int, tuple[str, ...]], list[int]] = {}
    for at, line in enumerate(_lines(right)):
        if line.is_picked_by(pattern) and line.data.endswith(b"\n"):
            for key in dict.fromkeys((line.gist, _tokens(line.text))):
                ranks.setdefault((line.turn, key), []).append(at)
    found = {}
    for at, line in enumerate(theirs):
        if line.text and (left := ranks.get((line.turn, _tokens(line.text))) or ranks.get((line.turn, line.gist))):
            found[at] = left.pop(0)
    moved = [theirs[at] for at in sorted(found, key=found.__getitem__)]
    for at, line in zip(found, moved, strict=True):
        theirs[at] = (
            line if line.data.endswith(b"\n") else line._replace(data=line.data + b"\n", marks=line.marks + "l")
        )
    return _rebuilt(outcome, theirs)


def _tokens(text: str) -> tuple[str, ...]:
    found = (each for each in tokens_of(text) if each.kind in (TokenKind.NUMBER, TokenKind.WORD))
    return tuple(sorted(f"{each.magnitude:.6g}" if each.magnitude is not None else str(each.key) for each in found))


def _lines(outcome: Outcome) -> list[_Line]:
    origins, lines = Origins(outcome.origins), lines_of(outcome)
    ends = [*(each.start for each in lines[1:]), len(outcome.stdout)][: len(lines)]
    return [
        _Line(outcome.stdout[line.start : end], origins.marks(line.start, end), line.turn)
        for line, end in zip(lines, ends, strict=True)
    ]


def _rebuilt(outcome: Outcome, lines: Sequence[_Line]) -> Outcome:
    stdout = b"".join(each.data for each in lines)
    if stdout == outcome.stdout:
        return outcome
    moved = {at: sum(len(each.data) for each in lines if each.turn <= turn) for turn, at in enumerate(outcome.reads)}
    return outcome._replace(
        stdout=stdout,
        reads=tuple(dict.fromkeys(moved.values())),
        typed_at=tuple(moved.get(at, at) for at in outcome.typed_at),
        origins="".join(each.marks for each in lines).encode("latin-1"),
    )
