"""One program's runs as clauses of values and phrases, each knowing where it stood and what had been typed."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, groupby
from typing import NamedTuple

from dicegrader.judging.fair.tidying import respaced, tidied
from dicegrader.judging.fair.tokens import Kind, Token, Vocabulary, tokens_of, visible
from dicegrader.judging.fair.words import DENIED, is_negation
from dicegrader.judging.lines import Line, lines_of
from dicegrader.model.runs import Case, Outcome

_MAX_PIECES = 20_000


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


def place_of(piece: Piece) -> int:
    return piece.place


class Run(NamedTuple):
    case: Case
    clauses: list[list[Piece]]
    typed: tuple[object, ...]
    """The keys of the input's values."""
    reads: int
    values: list[Piece]


def read_runs(
    vocabulary: Vocabulary,
    outcomes: Sequence[tuple[Case, Outcome]],
    expected: Sequence[Run] | None = None,
) -> list[Run]:
    """`expected` are the reference's runs, whose computed words a student may have spelled out."""
    inputs = [_input_by_line(case) for case, _ in outcomes]
    borrowable = [{key for line in by_line for key in line} for by_line in inputs]
    limits = [_MAX_PIECES] * len(outcomes)
    for at, run in enumerate(expected or ()):
        borrowable[at].update(piece.token.key for piece in run.values)
        # A flood of output tells nothing new, and takes long to read.
        limits[at] = 300 + 4 * sum(map(len, run.clauses))
    texts = [list(_cut_lines(outcome, vocabulary, limit)) for (_, outcome), limit in zip(outcomes, limits, strict=True)]
    for at, run in enumerate(expected or ()):
        shown = groupby((piece for clause in run.clauses for piece in clause), lambda piece: piece.line)
        texts[at] = respaced(texts[at], [[piece.token for piece in pieces] for _, pieces in shown])
    texts = tidied(texts, borrowable)
    runs = []
    for (case, outcome), lines, by_line in zip(outcomes, texts, inputs, strict=True):
        typed = tuple(key for line in by_line for key in line)
        so_far = list(accumulate(map(len, by_line)))
        clauses: list[list[Piece]] = []
        place = 0
        for line, tokens in lines:
            lines_typed = bisect_right(outcome.typed_at, outcome.reads[line.turn - 1]) if line.turn else 0
            for clause in _clauses(tokens):
                given = so_far[min(lines_typed, len(so_far) - 1)]
                clauses.append(
                    [
                        Piece(token, line, at, given, token.kind is not Kind.PHRASE)
                        for at, token in enumerate(clause, place)
                    ]
                )
                place += len(clause)
            if clauses and clauses[-1][0].line is line and _is_prompt(line, clauses[-1]):
                for piece in clauses[-1]:
                    piece.in_prompt = True
        values = [piece for clause in clauses for piece in clause if piece.is_value]
        runs.append(Run(case, clauses, typed, len(outcome.reads), values))
    return runs


@lru_cache(maxsize=4096)
def _input_by_line(case: Case) -> list[list[object]]:
    """The values given at the start, then those of each typed line."""
    given = " ".join([*case.arguments, *(content.decode(errors="replace") for _, content in case.files)])
    lines = [given, *case.stdin.decode(errors="replace").split("\n")]
    return [[token.key for token in tokens_of(line) if token.key is not None] for line in lines]


def _cut_lines(outcome: Outcome, vocabulary: Vocabulary, limit: int) -> Iterator[tuple[Line, Sequence[Token]]]:
    for line in lines_of(outcome):
        tokens = vocabulary.cut(line.text)[:limit]
        limit -= len(tokens)
        if tokens:
            yield line, tokens
        if limit <= 0:
            return


def _clauses(tokens: Sequence[Token]) -> Iterator[list[Token]]:
    """Punctuation ends a clause, unless it stands inside a list of values or between a label and its value."""
    clause: list[Token] = []
    has_words = has_values = is_denied = False
    for at, token in enumerate(tokens):
        if token.kind is Kind.BREAK:
            continue
        is_phrase = token.kind is Kind.PHRASE
        if at and tokens[at - 1].kind is Kind.BREAK and has_words and (is_phrase or (has_values and clause[-1].words)):
            yield clause
            clause, has_words, has_values, is_denied = [], False, False, False
        if is_phrase and (is_denied or any(map(is_negation, token.words))):
            words = []
            for word in token.words:
                words.append(DENIED + word if is_denied else word)
                is_denied |= is_negation(word)
            token = token._replace(key=tuple(words))
        clause.append(token)
        has_words, has_values = has_words or is_phrase, has_values or not is_phrase
    if clause:
        yield clause


def _is_prompt(line: Line, last_clause: Sequence[Piece]) -> bool:
    """A line that is shown before a read may as well be the answer to the read before."""
    is_open = not line.text.endswith("\n") and not last_clause[-1].is_value
    return line.asks and (is_open or visible(line.text).endswith((":", "?", ">", "=")))
