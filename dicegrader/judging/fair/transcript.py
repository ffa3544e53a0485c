"""One program's runs as clauses of values and phrases, each knowing where it stood and what had been typed."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import accumulate, groupby
from operator import attrgetter

from dicegrader.judging.fair.tidying import Spelling, Text, tidied
from dicegrader.judging.fair.tokens import Token, TokenKind, Tokens, tokens_of
from dicegrader.judging.fair.vocabulary import Known, Vocabulary
from dicegrader.judging.fair.words import DENIED, is_negation
from dicegrader.judging.lines import Line, lines_of
from dicegrader.model.origins import Origins
from dicegrader.model.runs import Case, Outcome

ENOUGH = 3
"""What has been seen this often is taken for a rule, and not for chance."""
_SENTENCE_END = re.compile(r"[.!?|;] *[^\W\d]{2}")
_COLOUR_AT_END = re.compile(r"(?:\x1b\[[0-9;]*m|\s)+$")


@dataclass(slots=True, eq=False)
class Piece:
    token: Token
    line: Line
    place: int
    """Among the pieces of its run."""
    typed: int
    """How many of the input's values the program had been given."""
    is_value: bool
    in_prompt: bool = False


place_of: Callable[[Piece], int] = attrgetter("place")
line_of: Callable[[Piece], Line] = attrgetter("line")


@dataclass(eq=False)
class Run:
    case: Case
    clauses: list[list[Piece]]
    typed: tuple[object, ...]
    """The keys of the input's values."""
    taken: int
    """How many of them the program was given."""
    reads: int
    pieces: list[Piece]
    values: list[Piece]

    @cached_property
    def spelling(self) -> Spelling:
        return Spelling([tuple(piece.token for piece in line) for _, line in groupby(self.pieces, line_of)])


def read_runs(
    vocabulary: Vocabulary,
    outcomes: Sequence[tuple[Case, Outcome]],
    expected: Sequence[Run] | None = None,
) -> list[Run]:
    """`expected` are the reference's runs, whose computed words a student may have spelled out."""
    inputs = [_input_by_line(case) for case, _ in outcomes]
    typed = [{key for line in by_line for key in line} for by_line in inputs]
    computed: list[set[object]] = [set() for _ in outcomes]
    signs: list[set[object]] = [set() for _ in outcomes]
    for at, run in enumerate(expected or ()):
        computed[at].update([piece.token.key for piece in run.values])
        signs[at] = {
            each.token.key for each in run.values if each.token.kind is TokenKind.WORD and len(each.token.text) == 1
        }
    texts = [
        list(_cut_lines(outcome, vocabulary, Known(given_text(case).casefold(), wanted)))
        for (case, outcome), wanted in zip(outcomes, signs, strict=True)
    ]
    for at, run in enumerate(expected or ()):
        texts[at] = run.spelling.applied_to(texts[at])
    return [_run_of(*each, text) for each, text in zip(outcomes, tidied(texts, typed, computed), strict=True)]


def _run_of(case: Case, outcome: Outcome, text: Text) -> Run:
    by_line = _input_by_line(case)
    so_far = list(accumulate(map(len, by_line)))
    given_by_turn = [
        so_far[0],
        *(so_far[min(bisect_right(outcome.typed_at, read), len(so_far) - 1)] for read in outcome.reads),
    ]
    clauses: list[list[Piece]] = []
    pieces: list[Piece] = []
    for line, tokens in text:
        given, clause, first = given_by_turn[line.turn], [], len(pieces)
        for part in _clauses(tokens):
            clause = [Piece(token, line, at, given, not token.words) for at, token in enumerate(part, len(pieces))]
            clauses.append(clause)
            pieces += clause
        if line.asks and clause and _is_prompt(line, clause):
            has_sentences = _SENTENCE_END.search(line.text)
            for piece in clause if has_sentences else pieces[first:]:
                piece.in_prompt = True
    typed, taken = tuple(key for line in by_line for key in line), so_far[min(len(outcome.typed_at), len(so_far) - 1)]
    return Run(case, clauses, typed, taken, len(outcome.reads), pieces, [piece for piece in pieces if piece.is_value])


@lru_cache(maxsize=4096)
def _input_by_line(case: Case) -> list[list[object]]:
    """The values given at the start, then those of each typed line."""
    given = " ".join([*case.arguments, *(content.decode(errors="replace") for _, content in case.files)])
    lines = [given, *case.stdin.decode(errors="replace").split("\n")]
    return [[token.key for token in tokens_of(line) if token.key is not None] for line in lines]


@lru_cache(maxsize=4096)
def given_text(case: Case) -> str:
    data = (case.stdin, *(content for _, content in case.files))
    return " ".join([*case.arguments, *(each.decode(errors="replace") for each in data)])


def _cut_lines(outcome: Outcome, vocabulary: Vocabulary, known: Known) -> Iterator[tuple[Line, Tokens]]:
    origins = Origins(outcome.origins)
    for line in lines_of(outcome):
        offsets: Sequence[int] = range(line.start, line.start + len(line.text) + 1)
        if not line.text.isascii():
            offsets = list(accumulate((len(each.encode()) for each in line.text), initial=line.start))
        marks = origins.marks(line.start, offsets[-1])
        if len(marks) > len(line.text):
            marks = "".join(marks[offset - line.start] for offset in offsets[:-1])
        if tokens := vocabulary.cut(line.text, marks, known, lambda at, own=offsets: origins.number_at(own[at])):  # type: ignore[misc]
            yield line, tokens


@lru_cache(maxsize=256)
def _clauses(tokens: Tokens) -> list[list[Token]]:
    """Punctuation ends a clause, unless it stands inside a list of values or between a label and its value."""
    clauses: list[list[Token]] = []
    has_words = has_values = is_denied = after_a_break = False
    for token in tokens:
        if token.key is None:
            after_a_break = True
            continue
        if not clauses or (after_a_break and has_words and (token.words or (has_values and clauses[-1][-1].words))):
            clauses.append([])
            has_words = has_values = is_denied = False
        if token.words and (is_denied or any(map(is_negation, token.words))):
            words = []
            for word in token.words:
                words.append(DENIED + word if is_denied else word)
                is_denied |= is_negation(word)
            token = replace(token, key=tuple(words))
        clauses[-1].append(token)
        has_words, has_values, after_a_break = has_words or bool(token.words), has_values or not token.words, False
    return clauses


def _is_prompt(asking: Line, last_clause: Sequence[Piece]) -> bool:
    """A line that is shown before a read may as well be the answer to the read before."""
    is_open = not asking.text.endswith("\n") and not last_clause[-1].is_value
    return is_open or _COLOUR_AT_END.sub("", asking.text).endswith((":", "?", ">", "="))
