"""The runs of words in a program's output, each with how often it comes in each run."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from itertools import pairwise

import numpy as np

from dicegrader.judging.fair.outcomes import Counts, Words, counts_of
from dicegrader.judging.fair.tokens import TokenKind
from dicegrader.judging.fair.transcript import Piece, Run, place_of
from dicegrader.judging.fair.words import meanings, stem

VALUE, START, END = "\0", "\1", "\2"
SIGNS = (VALUE, START, END)
_LONGEST_FEATURE = 3
_MAX_SPELLED_NUMBER = 12


@dataclass(eq=False)
class Clause:
    """All the clauses of one wording."""

    words: Words
    borders: tuple[int, ...]
    """Where each piece starts among the words."""
    sightings: dict[int, list[Sequence[Piece]]] = field(default_factory=dict)
    """By run: the piece that each word belongs to."""


@dataclass(eq=False)
class Feature:
    """Some words in a row, wherever they stand."""

    words: Words
    is_phrase: bool
    counts: Counts
    spots: list[tuple[Clause, int]] = field(default_factory=list)

    @cached_property
    def meanings(self) -> frozenset[str]:
        return meanings(word for word in self.words if word not in SIGNS)

    def covered(self) -> set[tuple[Clause, int]]:
        spelled = [at for at, word in enumerate(self.words) if word not in SIGNS]
        return {(clause, start + at) for clause, start in self.spots for at in spelled}

    def pieces(self, at: int) -> list[Piece]:
        found = (pieces[start] for clause, start in self.spots for pieces in clause.sightings.get(at, ()))
        return sorted(found, key=place_of)


def clauses_of(runs: Mapping[int, Run], masked: Collection[Piece]) -> list[Clause]:
    clauses: dict[object, Clause] = {}
    for at, run in runs.items():
        for pieces in run.clauses:
            spelled = [(word, piece) for piece in pieces for word in _spelled(piece, piece in masked)]
            spelled = [
                entry
                for place, entry in enumerate(spelled)
                if not (place > 1 and entry[0] == spelled[place - 1][0] == spelled[place - 2][0] == VALUE)
            ]
            words, owners = zip((START, pieces[0]), *spelled, (END, pieces[-1]), strict=True)
            borders = (
                *(at for at in range(1, len(words) - 1) if at == 1 or owners[at] is not owners[at - 1]),
                len(words) - 1,
            )
            clauses.setdefault((words, borders), Clause(words, borders)).sightings.setdefault(at, []).append(owners)
    return list(clauses.values())


def _spelled(piece: Piece, is_masked: bool) -> Words:
    token = piece.token
    if token.kind is TokenKind.PHRASE:
        return token.words
    if token.kind is TokenKind.PICTURE and not is_masked and not token.text.isascii():
        return (token.text.strip(),)
    if token.kind is TokenKind.WORD and not is_masked and token.key != "null":
        return (stem(token.text),)
    is_small = isinstance(token.key, Decimal) and 0 <= token.key <= _MAX_SPELLED_NUMBER and token.key % 1 == 0
    return (str(int(token.key)),) if is_small and not is_masked else (VALUE,)  # type: ignore[call-overload]


def is_constant(clause: Clause, ran: Counts) -> bool:
    counts = counts_of(clause.sightings, len(ran))
    return bool(ran.sum() > 1 and np.array_equal(counts, ran * counts.max()))


def features_of(clauses: Sequence[Clause], ran: Counts) -> list[Feature]:
    features: dict[object, Feature] = {}
    for clause in clauses:
        counts = counts_of(clause.sightings, len(ran))
        size = len(clause.words)
        spans = {
            (start, start + length) for length in range(1, _LONGEST_FEATURE + 1) for start in range(size - length + 1)
        }
        # "Fizz" as a whole phrase is not the first word of "Fizz-Buzz".
        phrases = [(start, end, True) for start, end in pairwise(clause.borders)]
        for start, end, is_phrase in (*((*span, False) for span in sorted(spans | {(0, size)})), *phrases):
            words = clause.words[start:end]
            if words not in ((START,), (END,)):
                feature = features.setdefault((words, is_phrase), Feature(words, is_phrase, np.zeros_like(ran)))
                feature.counts += counts
                feature.spots.append((clause, start))
    return list(features.values())
