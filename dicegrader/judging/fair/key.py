"""The answer key: which of the reference's values a student must give, and which are checked only if given."""

from __future__ import annotations

import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import permutations

import numpy as np

from dicegrader.judging.fair.outcomes import find_outcomes
from dicegrader.judging.fair.slots import Slot, find_slots
from dicegrader.judging.fair.tokens import TokenKind, is_rule
from dicegrader.judging.fair.transcript import Run, given_text, read_runs
from dicegrader.judging.fair.vocabulary import Vocabulary
from dicegrader.judging.templates import Use
from dicegrader.model.runs import Case, Outcome

_SPEAKS_OF_ORDER = re.compile(r"(?i)order|sort|cending|creasing|swap|range|between")


class AnswerKey:
    """For one text of a lab: its output, or one file that it writes."""

    def __init__(self, vocabulary: Vocabulary, outcomes: Sequence[tuple[Case, Outcome]], tolerance: float) -> None:
        self.tolerance, self.is_all_required = tolerance, False
        self.runs = read_runs(vocabulary, outcomes)
        self.index = {run.case: at for at, run in enumerate(self.runs)}
        self._slots = slots = find_slots(self.runs)
        self.required: list[Slot] = []
        self.optional: list[Slot] = []
        for slot in slots:
            is_required = self._is_required(slot, vocabulary)
            if is_required is not None:
                (self.required if is_required else self.optional).append(slot)
        self.outcomes = find_outcomes(self.runs, self.required, self.optional)
        self.exact_text = {slot for slot in slots if _is_exact_text(slot, self.runs)}
        self.unordered = _unordered_pairs(self.required)

    @property
    def is_empty(self) -> bool:
        return not self.required and not any(each.is_required and np.ptp(each.counts) for each in self.outcomes)

    def require_messages(self) -> None:
        """For a reference that only answers each input with one and the same message."""
        self.outcomes = find_outcomes(self.runs, self.required, self.optional, has_menu=False)

    def require_echoes(self) -> None:
        """For a reference that only repeats its input."""
        self._require([slot for slot in self.optional if slot.use is not Use.WORDING and not slot.first.in_prompt])

    def require_everything(self) -> None:
        """For a reference that always prints the same."""
        self.is_all_required = True
        self._require([slot for slot in self._slots if not slot.first.in_prompt])

    def _require(self, slots: list[Slot]) -> None:
        self.required, self.optional = slots, [slot for slot in self.optional if slot not in slots]

    def _is_required(self, slot: Slot, vocabulary: Vocabulary) -> bool | None:
        """None for wording."""
        pieces = list(slot.all_pieces())
        keys = {piece.token.key for piece in pieces}
        if slot.setting.kind is TokenKind.PICTURE:
            is_decoration = all(is_rule(str(key)) for key in keys) or (slot.setting.is_typed and len(keys) == 1)
            return None if is_decoration or slot.use is Use.WORDING else True
        is_fixed = slot.use is Use.WORDING
        is_spelled = slot.setting.kind is TokenKind.BAR or all(piece.token.is_literal for piece in pieces)
        if (len(keys) == 1 and is_spelled) or (is_fixed and slot.is_numbering):
            return None
        if slot.is_numbering or slot.use is Use.ECHO or all(piece.in_prompt for piece in pieces):
            return False
        if all(self.runs[at].case.call for at in slot.pieces) or len(self.runs) == 1:
            return True
        # A number that comes once may be a named constant in a message: "It must be from 0 to " + MAX.
        is_constant = is_fixed or (len(keys) == len(pieces) == 1 and keys <= vocabulary.literals.numbers)
        stands_alone = not slot.setting.before and not slot.setting.after and len(slot.pieces) < len(self.runs)
        return not is_constant or stands_alone


def _unordered_pairs(slots: Sequence[Slot]) -> set[Slot]:
    """Two of one kind, as in "Two pair with 5s and 3s": the reference sorts them only because it must pick an order."""
    unordered = set()
    for one, other in permutations(slots, 2):
        is_a_pair = (one.setting, one.row, one.column, other.column) == (
            other.setting,
            other.row,
            0,
            1,
        ) and one.width == 2
        line = one.first.line.text
        if is_a_pair and line.count(" and ") == 1 and not _SPEAKS_OF_ORDER.search(line):
            keys = [(a.token.key, b.token.key) for a, b in zip(one.all_pieces(), other.all_pieces(), strict=True)]
            numbers = [(a, b) for a, b in keys if isinstance(a, Decimal) and isinstance(b, Decimal)]
            if len(numbers) == len(keys) and (all(a <= b for a, b in numbers) or all(a >= b for a, b in numbers)):
                unordered |= {one, other}
    return unordered


def _is_exact_text(slot: Slot, runs: Sequence[Run]) -> bool:
    """Whether the spacing of a picture, or the case of a word, is something that the program works out."""
    if slot.setting.kind is TokenKind.PICTURE:
        texts = [piece.token.text for piece in slot.all_pieces()]
        return any(text.startswith(" ") or "  " in text for text in texts)
    for at, pieces in slot.pieces.items():
        words = [piece.token.text for piece in pieces if piece.token.kind is TokenKind.WORD]
        is_changed = any(word not in given_text(runs[at].case) for word in words)
        if is_changed and any(isinstance(key, str) for key in runs[at].typed):
            return True
    return False
