"""The reference's outcomes: the phrases that it prints in some runs and not in others, such as `Too low`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence, Sized
from dataclasses import dataclass
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from dicegrader.judging.fair.slots import Slot
from dicegrader.judging.fair.transcript import ENOUGH, Piece, Run, line_of
from dicegrader.judging.fair.words import CHOOSING, COURTESIES, meanings

Counts = NDArray[np.int64]
"""How often something is printed in each run."""
Words = tuple[str, ...]


@dataclass(eq=False)
class OutcomePhrase:
    """A phrase, under the label that tells it from the same phrase elsewhere."""

    label: Words
    words: Words
    text: str
    pieces: dict[int, list[Piece]]
    counts: Counts
    is_required: bool = True
    has_values: bool = False
    """It comes with values, so that a student can tell it by where those are put."""
    distinctive: frozenset[str] = frozenset()
    """Its words that no other outcome has, or else those that not all the others have."""

    @property
    def meanings(self) -> frozenset[str]:
        return meanings(self.words)

    @property
    def first(self) -> Piece:
        return next(iter(self.pieces.values()))[0]


def find_outcomes(
    runs: Sequence[Run], required: Sequence[Slot], optional: Sequence[Slot], has_menu: bool = True
) -> list[OutcomePhrase]:
    phrases = _phrases(runs)
    varying = [
        outcome for outcome in phrases if (outcome.counts.max() > 1 if len(runs) == 1 else np.ptp(outcome.counts))
    ]
    in_prompts = [outcome for outcome in varying if outcome.first.in_prompt]
    turns = [outcome.counts for outcome in in_prompts] + [np.array([run.reads for run in runs])]
    for outcome in in_prompts:
        outcome.is_required = False
    # A menu comes with every prompt.
    varying = [
        outcome
        for outcome in varying
        if outcome in in_prompts
        or not (has_menu and (_follows(outcome.counts, turns) or _is_shown_before_asking(outcome, runs)))
    ]
    outcomes = _joined(_without_labels(varying, runs))
    _settle_labels_of_values(outcomes, runs, required, optional)
    usual = _in_every_run(runs)
    for outcome in outcomes:
        rivals = [other.meanings for other in outcomes if other.words != outcome.words and other.is_required]
        own = outcome.meanings.difference(*rivals)
        outcome.distinctive = (
            own - usual or own or outcome.meanings - outcome.meanings.intersection(*rivals) or outcome.meanings
        )
    return outcomes


def _in_every_run(runs: Sequence[Run]) -> frozenset[str]:
    """The words of the answers, not of the prompts, that come whatever the outcome."""
    answers = ((piece for piece in run.pieces if not piece.in_prompt) for run in runs)
    return frozenset.intersection(*(meanings(word for piece in each for word in piece.token.words) for each in answers))


def counts_of(by_run: Mapping[int, Sized], size: int) -> Counts:
    counts = np.zeros(size, np.int64)
    counts[list(by_run)] = [len(pieces) for pieces in by_run.values()]
    return counts


def _phrases(runs: Sequence[Run]) -> list[OutcomePhrase]:
    in_runs = Counter(words for run in runs for words in {piece.token.words for piece in run.pieces})
    lines = [Counter(line.text for line in {clause[0].line for clause in run.clauses}) for run in runs]
    # A title that speaks of "rows" has nothing to do with the label "Row".
    fixed = (
        {text for text, count in lines[0].items() if all(each[text] == count for each in lines)}
        if len(runs) > 1
        else set()
    )
    # But "Divisor 1" is one of a list, though every run has it.
    shapes = {
        line.text: tuple(each.token.words for each in own) for run in runs for line, own in groupby(run.pieces, line_of)
    }
    changing = {shape for text, shape in shapes.items() if text not in fixed}
    fixed = {text for text in fixed if shapes[text] not in changing}
    found: dict[tuple[Words, Words, bool], dict[int, list[Piece]]] = {}
    for at, run in enumerate(runs):
        for clause in run.clauses:
            label: Words = ()
            for piece in (piece for piece in clause if not piece.is_value and piece.line.text not in fixed):
                is_usual = in_runs[piece.token.words] == len(runs) > 1
                found.setdefault((() if is_usual else label, piece.token.words, piece.in_prompt), {}).setdefault(
                    at, []
                ).append(piece)
                label = piece.token.words if is_usual and piece is clause[0] else label
    return [
        OutcomePhrase(label, words, next(iter(by_run.values()))[0].token.text, by_run, counts_of(by_run, len(runs)))
        for (label, words, _), by_run in found.items()
    ]


def _follows(counts: Counts, others: Sequence[Counts]) -> bool:
    return counts.min() > 0 and any(np.ptp(other) and not np.ptp(counts - other) for other in others)


def _is_shown_before_asking(outcome: OutcomePhrase, runs: Sequence[Run]) -> bool:
    """In every run before anything is typed, and never after the last read."""
    turns = ([piece.line.turn for piece in outcome.pieces.get(at, ())] for at in range(len(runs)))
    return all(own and own[0] == 0 and own[-1] < run.reads for own, run in zip(turns, runs, strict=True))


def _without_labels(phrases: Sequence[OutcomePhrase], runs: Sequence[Run]) -> list[OutcomePhrase]:
    """Leave out what only accompanies rarer phrases: the "of a kind" after "Three", a "Try again" after any hint."""
    owner = {piece: outcome for outcome in phrases for pieces in outcome.pieces.values() for piece in pieces}
    totals = {outcome: int(outcome.counts.sum()) for outcome in phrases}
    stands_alone: set[OutcomePhrase] = set()
    for run in runs:
        for at, clause in enumerate(run.clauses):
            for outcome in (owner[piece] for piece in clause if piece in owner):
                near = run.clauses[max(0, at - 1) : at + 2] if outcome.meanings <= COURTESIES else [clause]
                others = (owner[piece] for each in near for piece in each if piece in owner)
                is_list = sum(owner.get(piece) is outcome for piece in clause) > 1
                if is_list or not any(totals[other] < totals[outcome] for other in others):
                    stands_alone.add(outcome)
    return [outcome for outcome in phrases if outcome in stands_alone]


def _joined(phrases: Sequence[OutcomePhrase]) -> list[OutcomePhrase]:
    """Phrases that always come together, with no other wording between them, tell one outcome."""
    joined: list[OutcomePhrase] = []
    by_counts: dict[bytes, OutcomePhrase] = {}
    for outcome in sorted(phrases, key=lambda outcome: (min(outcome.pieces), outcome.first.place)):
        earlier = by_counts.get(outcome.counts.tobytes())
        if earlier and earlier.is_required == outcome.is_required and outcome.label in ((), earlier.label):
            earlier.words, earlier.text = earlier.words + outcome.words, f"{earlier.text} {outcome.text}"
        else:
            by_counts[outcome.counts.tobytes()] = outcome
            joined.append(outcome)
    return joined


def _settle_labels_of_values(
    outcomes: list[OutcomePhrase], runs: Sequence[Run], required: Sequence[Slot], optional: Sequence[Slot]
) -> None:
    """A phrase that comes whenever some values do is their label, unless it tells `Profit: 5` from `Loss: 5`."""
    presences = [counts for slot in required for counts in _presences(slot, len(runs))]
    entries = [np.array([(run.case.call and run.case.group) == entry for run in runs]) for entry in _entries(runs)]
    value_lines = {(at, piece.line) for slot in required for at, pieces in slot.pieces.items() for piece in pieces}
    echo_lines = {(at, piece.line) for slot in optional for at, pieces in slot.pieces.items() for piece in pieces}
    rivals = []
    for outcome in outcomes:
        lines = {(at, piece.line) for at, pieces in outcome.pieces.items() for piece in pieces}
        outcome.has_values = any(_is_multiple(outcome.counts, counts) for counts in presences)
        could_be_echo = (
            outcome.has_values or (lines <= echo_lines and outcome.counts.max() > 1) or CHOOSING & set(outcome.label)
        )
        if (could_be_echo and _repeats_input(outcome, runs)) or (
            lines <= value_lines and _is_a_unit(outcome, required)
        ):
            outcome.is_required = False
        elif outcome.has_values and outcome.is_required:
            outcome.is_required = False
            if lines <= value_lines and (len(runs) == 1 or any(np.ptp(outcome.counts[entry]) for entry in entries)):
                rivals.append(outcome)
    if any(not _is_multiple(outcome.counts, rivals[0].counts) for outcome in rivals):
        for outcome in rivals:
            outcome.is_required = True


def _is_a_unit(outcome: OutcomePhrase, required: Sequence[Slot]) -> bool:
    """As "min" is after each flight's time and after their average. No other word ever stands in its place."""
    labels = {slot.setting.before for slot in required if slot.setting.after == outcome.words}
    others = (slot.setting.after for slot in required if slot.setting.before in labels)
    return len(labels) > 1 and all(words == outcome.words for words in others)


def _entries(runs: Sequence[Run]) -> set[str | None]:
    """The ways into the program: `main`, and each block of calls."""
    return {run.case.call and run.case.group for run in runs}


def _presences(slot: Slot, size: int) -> Iterator[Counts]:
    counts = counts_of(slot.pieces, size)
    yield counts
    if size > 1:
        yield np.minimum(counts, 1)
    yield counts_of(
        {at: list({piece.line: piece for piece in pieces}.values()) for at, pieces in slot.pieces.items()}, size
    )


def _is_multiple(counts: Counts, other: Counts) -> bool:
    if len(counts) == 1:
        return bool(counts[0] == other[0])
    return bool(np.array_equal(counts * other.sum(), other * counts.sum()))


def _repeats_input(outcome: OutcomePhrase, runs: Sequence[Run]) -> bool:
    """Whether it is only printed after one and the same thing has been typed, as the name of a menu's choice is."""
    typed = [runs[at].typed[: piece.typed] for at, pieces in outcome.pieces.items() for piece in pieces]
    if len(typed) < ENOUGH:
        return False
    for place in (0, 1, 2, -1, -2, -3):
        choices = {each[place : place + 1 or None] for each in typed}
        # What is typed in every run chooses nothing.
        is_a_choice = any(run.typed[place : place + 1 or None] not in choices for run in runs)
        if len(choices) == 1 and () not in choices and is_a_choice:
            return True
    return False
