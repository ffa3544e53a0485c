"""Freeing the order of what the reference takes from a hash table."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from dicegrader.judging.fair.tokens import TokenKind, tokens_of
from dicegrader.model.origins import COMPUTED, OF_A_LITERAL, Origins
from dicegrader.model.runs import Case, Outcome

_ITEM_SIZES = (3, 2, 1)


class _Line(NamedTuple):
    text: bytes
    marks: str
    site: str

    @property
    def values(self) -> list[object]:
        computed = bytes(32 if mark in OF_A_LITERAL else byte for byte, mark in zip(self.text, self.marks, strict=True))
        tokens = tokens_of(computed.decode(errors="replace"))
        return [token.key for token in tokens if token.kind in (TokenKind.NUMBER, TokenKind.WORD)]

    def items(self, size: int) -> Counter[frozenset[object]]:
        """Its values, taken so many at a time, as a key and its count are."""
        values = self.values
        return Counter(frozenset(values[at : at + size]) for at in range(0, len(values), size))


class OpenOrder:
    """What moves when the reference's tables have other orders, known by the source lines that print it."""

    def __init__(self, reference: Mapping[Case, Outcome], others: Sequence[Mapping[Case, Outcome]]) -> None:
        self._reference = reference
        self._moving: set[str] = set()
        self._item_sizes: dict[str, set[int]] = {}
        for case, right in reference.items():
            for ours, other in (
                (_lines(right), _lines(each[case])) for each in others if each[case].stdout != right.stdout
            ):
                is_permuted = sorted(line.text for line in ours) == sorted(line.text for line in other)
                for line, twin in (pair for pair in zip(ours, other, strict=False) if pair[0].text != pair[1].text):
                    if is_permuted:
                        self._moving.add(line.site)
                    else:
                        fitting = {size for size in _ITEM_SIZES if line.items(size) == twin.items(size)}
                        self._item_sizes[line.site] = self._item_sizes.get(line.site, fitting) & fitting

    def applied_to(self, case: Case, outcome: Outcome) -> Outcome:
        """The student's run in the reference's order. A line stands for one of the reference's with the same values."""
        ours, theirs = _lines(self._reference[case]), _lines(outcome)
        ranks = {
            frozenset(line.values): at for at, line in enumerate(ours) if line.site in self._moving and line.values
        }
        free = [at for at, line in enumerate(theirs) if frozenset(line.values) in ranks] if ranks else []
        for at, line in zip(
            free, sorted((theirs[at] for at in free), key=lambda each: ranks[frozenset(each.values)]), strict=True
        ):
            theirs[at] = line
        for line in (line for line in ours if self._item_sizes.get(line.site) and line.values):
            size = max(self._item_sizes[line.site])
            items = line.items(size)
            theirs = [line if each.items(size) == items else each for each in theirs]
        marks = COMPUTED.join(line.marks for line in theirs).encode("latin-1")
        return outcome._replace(stdout=b"\n".join(line.text for line in theirs), origins=marks)


def _lines(outcome: Outcome) -> list[_Line]:
    origins, lines, start = Origins(outcome.origins), [], 0
    for text in outcome.stdout.split(b"\n"):
        end = start + len(text)
        lines.append(_Line(text, origins.marks(start, end), origins.site_before(end - 1)))
        start = end + 1
    return lines
