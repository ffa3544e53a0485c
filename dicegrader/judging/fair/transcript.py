"""One program's runs as clauses of values and phrases, each knowing where it stood and what had been typed."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import accumulate, groupby
from operator import attrgetter

from dicegrader.judging.fair.tidying import Spacing, Text, tidied
from dicegrader.judging.fair.tokens import Token, Tokens, Vocabulary, tokens_of, visible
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


place_of: Callable[[Piece], int] = attrgetter("place")
line_of: Callable[[Piece], Line] = attrgetter("line")


@dataclass(eq=False)
class Run:
    case: Case
    clauses: list[list[Piece]]
    typed: tuple[object, ...]
    """The keys of the input's values."""
    reads: int
    pieces: list[Piece]
    values: list[Piece]

    @cached_property
    def spacing(self) -> Spacing:
        return Spacing([tuple(piece.token for piece in line) for _, line in groupby(self.pieces, line_of)])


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
        borrowable[at].update([piece.token.key for piece in run.values])
        # A flood of output tells nothing new, and takes long to read.
        limits[at] = 300 + 4 * len(run.pieces)
    texts = [list(_cut_lines(outcome, vocabulary, limit)) for (_, outcome), limit in zip(outcomes, limits, strict=True)]
    for at, run in enumerate(expected or ()):
        texts[at] = run.spacing.applied_to(texts[at])
    return [_run_of(*each, text) for each, text in zip(outcomes, tidied(texts, borrowable), strict=True)]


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
        given, clause = given_by_turn[line.turn], []
        for part in _clauses(tokens):
            clause = [Piece(token, line, at, given, not token.words) for at, token in enumerate(part, len(pieces))]
            clauses.append(clause)
            pieces += clause
        if line.asks and clause and _is_prompt(line, clause):
            for piece in clause:
                piece.in_prompt = True
    typed = tuple(key for line in by_line for key in line)
    return Run(case, clauses, typed, len(outcome.reads), pieces, [piece for piece in pieces if piece.is_value])


@lru_cache(maxsize=4096)
def _input_by_line(case: Case) -> list[list[object]]:
    """The values given at the start, then those of each typed line."""
    given = " ".join([*case.arguments, *(content.decode(errors="replace") for _, content in case.files)])
    lines = [given, *case.stdin.decode(errors="replace").split("\n")]
    return [[token.key for token in tokens_of(line) if token.key is not None] for line in lines]


def _cut_lines(outcome: Outcome, vocabulary: Vocabulary, limit: int) -> Iterator[tuple[Line, Tokens]]:
    for line in lines_of(outcome):
        tokens = vocabulary.cut(line.text)[:limit]
        limit -= len(tokens)
        if tokens:
            yield line, tokens
        if limit <= 0:
            return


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
    return is_open or visible(asking.text).endswith((":", "?", ">", "="))
