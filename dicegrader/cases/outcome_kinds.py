"""Sorting a reference's runs by kind of outcome, quickly enough for hundreds of thousands."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from dicegrader.judging.fair.vocabulary import Vocabulary
from dicegrader.model.runs import Outcome

OutcomeKind = frozenset[tuple[str, ...]]
"""The phrases that a run prints."""

_DIGITS = re.compile(rb"[0-9]+")
_WELL_SEEN = 3
# Where every outcome is common, wording that never comes up is more likely a message for bad input.
_RARE_ODDS = 50


class Kinds:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._by_text: dict[bytes, OutcomeKind] = {}
        self.counts: Counter[OutcomeKind] = Counter()

    def add(self, outcome: Outcome) -> OutcomeKind:
        text = _DIGITS.sub(b"0", whole_text(outcome))
        if text not in self._by_text:
            self._by_text[text] = self.phrases_in(text.decode(errors="replace").split("\n"))
        self.counts[self._by_text[text]] += 1
        return self._by_text[text]

    def phrases_in(self, lines: Iterable[str]) -> OutcomeKind:
        return frozenset(token.words for line in set(lines) for token in self._vocabulary.cut(line) if token.words)

    def may_lack_some(self) -> bool:
        """Whether the reference has wording that has hardly come up, if at all."""
        seen: Counter[str] = Counter()
        for kind, count in self.counts.items():
            seen.update(dict.fromkeys({word for phrase in kind for word in phrase}, count))
        return any(seen[word] < _WELL_SEEN for word in self._printable_words)

    @cached_property
    def _printable_words(self) -> set[str]:
        literals = self._vocabulary.literals
        printed = Vocabulary(literals._replace(texts=literals.texts - literals.unprinted))
        return {word for word in printed.words if len(word) > 2 and word != "and"}

    def has_a_long_tail(self) -> bool:
        return any(count * _RARE_ODDS < self.counts.total() for count in self.counts.values())


def whole_text(outcome: Outcome) -> bytes:
    return b"\n".join([outcome.stdout, *filter(None, outcome.written)]) if outcome.written else outcome.stdout
