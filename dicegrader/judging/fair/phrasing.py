"""Finding a student's words for each of the reference's outcomes: those that come exactly when the outcome does."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from itertools import pairwise, permutations
from os.path import commonprefix
from typing import NamedTuple

import numpy as np

from dicegrader.judging.fair.findings import Doubt, Finding
from dicegrader.judging.fair.key import AnswerKey
from dicegrader.judging.fair.outcomes import Counts, OutcomePhrase, Words, counts_of
from dicegrader.judging.fair.tokens import TokenKind
from dicegrader.judging.fair.transcript import Piece, Run, place_of
from dicegrader.judging.fair.words import DENIED, VERDICTS, is_negation, meanings, stem
from dicegrader.model.results import FaultKind, Wording

_VALUE, _START, _END = "\0", "\1", "\2"
_SIGNS = (_VALUE, _START, _END)
_LONGEST_FEATURE = 3
_MAX_CLAUSE_WORDS = 400
_MAX_SPELLED_NUMBER = 12
# Where several texts share an outcome, a rarer one than this is more likely a branch gone wrong.
_LEAST_SHARE = 0.15
_LEAST_RUNS = 3


@dataclass(eq=False)
class _Clause:
    """All the clauses of one wording."""

    words: Words
    borders: tuple[int, ...]
    """Where each piece starts among the words."""
    sightings: dict[int, list[Sequence[Piece]]] = field(default_factory=dict)
    """By run: the piece that each word belongs to."""


@dataclass(eq=False)
class _Feature:
    """Some words in a row, wherever they stand."""

    words: Words
    is_phrase: bool
    counts: Counts
    spots: list[tuple[_Clause, int]] = field(default_factory=list)

    @cached_property
    def meanings(self) -> frozenset[str]:
        return meanings(word for word in self.words if word not in _SIGNS)

    def covered(self) -> set[tuple[_Clause, int]]:
        spelled = [at for at, word in enumerate(self.words) if word not in _SIGNS]
        return {(clause, start + at) for clause, start in self.spots for at in spelled}

    def pieces(self, at: int) -> list[Piece]:
        found = (pieces[start] for clause, start in self.spots for pieces in clause.sightings.get(at, ()))
        return sorted(found, key=place_of)


class _Claim(NamedTuple):
    topic: frozenset[str]
    affirms: bool
    is_bare: bool
    """Whether it ends in a mere yes or no."""


class PhraseCheck:
    def __init__(
        self,
        key: AnswerKey,
        runs: Mapping[int, Run],
        masked: Collection[Piece],
        known_right: Collection[int],
        refused: Collection[Wording],
    ) -> None:
        """`masked` are the student's values that are accounted for. Any other could be a word for an outcome.

        `known_right` are the runs whose text is the reference's own.
        """
        self._key, self._runs = key, runs
        self._ran = np.zeros(len(key.runs), np.int64)
        self._ran[list(runs)] = 1
        self._known_right = list(known_right)
        clauses = _clauses(runs, masked) if key.outcomes else []
        # A legend that names every outcome in every run says nothing.
        self._constant = [each for each in clauses if _is_constant(each, self._ran)]
        self._features = _features([each for each in clauses if each not in self._constant], self._ran)
        self._wordings = [each.words for each in clauses]
        self._in_every_run = {word for each in self._features if self._is_usual(each) for word in each.words}
        self._always_said = self._in_every_run | {word for each in self._constant for word in each.words}
        self._covered: set[tuple[_Clause, int]] = set()
        self._told_by: dict[OutcomePhrase, list[_Feature]] = {}
        self._pooled: set[OutcomePhrase] = set()
        self.own_words: list[Doubt] = []
        self._vetoed: dict[OutcomePhrase, FaultKind] = {}
        self._assign()
        self._drop_what_goes_without_saying()
        self._veto(refused)
        self.attempts = any(self._told_by.values()) or any(
            piece.token.words == outcome.words
            for outcome in key.outcomes
            for run in runs.values()
            for clause in run.clauses
            for piece in clause
        )

    def findings(self, at: int) -> Iterator[Finding]:
        missing: list[tuple[OutcomePhrase, Piece]] = []
        surplus: list[tuple[OutcomePhrase, Piece]] = []
        right: list[tuple[OutcomePhrase, Piece, Piece]] = []
        for outcome, features in self._told_by.items():
            due = outcome.pieces.get(at, [])
            given = sorted((piece for each in features for piece in each.pieces(at)), key=place_of)
            if outcome in self._pooled:
                alike = sorted(
                    (piece for other in self._namesakes(outcome) for piece in other.pieces.get(at, ())),
                    key=place_of,
                )
                given = [found for wanted, found in zip(alike, given, strict=True) if wanted in due]
            if outcome in self._vetoed and given:
                kind = self._vetoed[outcome]
                yield from (_finding(outcome, kind, each, given[0], is_objection=kind != "refused") for each in due)
            elif outcome.is_required:
                right += [(outcome, wanted, found) for wanted, found in zip(due, given, strict=False)]
                missing += [(outcome, piece) for piece in due[len(given) :]]
                # The one right answer, said twice, is only untidy.
                surplus += [(outcome, piece) for piece in given[len(due) :] if not due or outcome.counts.max() > 1]
        yield from self._in_order(right)
        for outcome, wanted in missing:
            near = surplus[:_MAX_CLAUSE_WORDS]
            instead = next((entry for entry in near if entry[0].label == outcome.label), near[0] if near else None)
            if instead:
                surplus.remove(instead)
            yield _finding(outcome, "wrong" if instead else "missing", wanted, instead[1] if instead else None)
        yield from (_finding(outcome, "surplus", None, found) for outcome, found in surplus)

    def _in_order(self, right: Sequence[tuple[OutcomePhrase, Piece, Piece]]) -> Iterator[Finding]:
        """Outcomes that come several to a run must come in the reference's order."""
        lists: dict[object, list[tuple[OutcomePhrase, Piece, Piece]]] = {}
        for entry in right:
            outcome = entry[0]
            which = (
                "pooled"
                if outcome in self._pooled
                else outcome.label
                if outcome.counts.max() > 1 and not outcome.has_values
                else outcome
            )
            lists.setdefault(which, []).append(entry)
        for entries in lists.values():
            as_due, as_given = (sorted(entries, key=lambda entry, side=side: entry[side].place) for side in (1, 2))  # type: ignore[misc]
            for (outcome, wanted, _), (other, _, found) in zip(as_due, as_given, strict=True):
                is_moved = outcome.words != other.words
                yield _finding(outcome, "out-of-order" if is_moved else None, wanted, found, is_objection=is_moved)

    def _is_usual(self, feature: _Feature) -> bool:
        return len(self._runs) > 1 and len(feature.words) == 1 and bool((feature.counts >= self._ran).all())

    def _namesakes(self, outcome: OutcomePhrase) -> list[OutcomePhrase]:
        return [other for other in self._key.outcomes if other.words == outcome.words]

    def _due(self, outcome: OutcomePhrase) -> Counts:
        return outcome.counts * self._ran

    def _as_counted(self, outcome: OutcomePhrase, counts: Counts) -> Counts:
        return np.minimum(counts, 1) if outcome.counts.max() == 1 else counts

    def _is_free(self, outcome: OutcomePhrase, feature: _Feature) -> bool:
        """A label with nothing after it is no outcome, and no word tells two."""
        distinctive = set(feature.words) - self._in_every_run - set(_SIGNS)
        is_bare_label = (
            not distinctive
            and not feature.is_phrase
            and all(self._has_a_blank(clause.words) for clause, _ in feature.spots)
        )
        covered = feature.covered()
        says_something = outcome.has_values or (
            covered and (not is_bare_label or (outcome.distinctive & feature.meanings))
        )
        return bool(says_something) and self._covered.isdisjoint(covered)

    def _has_a_blank(self, words: Words) -> bool:
        """Whether another clause is this one with something filled in."""
        return any(
            len(other) > len(words) and other[cut - len(words) :] == words[cut:]
            for other in self._wordings
            for cut in [min(len(commonprefix([words, other])), len(words) - 1)]
        )

    def _assign(self) -> None:
        outcomes = [outcome for outcome in self._key.outcomes if self._due(outcome).any() or outcome.is_required]
        exact: dict[bytes, list[_Feature]] = {}
        for feature in self._features:
            for form in {feature.counts.tobytes(), np.minimum(feature.counts, 1).tobytes() + b"at all"}:
                exact.setdefault(form, []).append(feature)
        choices = [
            (
                not outcome.is_required,
                not (outcome.distinctive & feature.meanings),
                len(feature.words),
                order,
                outcome,
                feature,
            )
            for order, outcome in enumerate(outcomes)
            for feature in exact.get(
                self._due(outcome).tobytes() + (b"at all" if outcome.counts.max() == 1 else b""), ()
            )
        ]
        for *_, outcome, feature in sorted(choices, key=lambda choice: choice[:4]):
            if outcome not in self._told_by and self._is_free(outcome, feature):
                self._take(outcome, [feature])
        for outcome in (outcome for outcome in outcomes if outcome.is_required and outcome not in self._told_by):
            namesakes = self._namesakes(outcome)
            together = sum(map(self._due, namesakes), np.zeros_like(self._ran))
            pooled = [
                each
                for each in exact.get(together.tobytes(), ())
                if len(namesakes) > 1 and self._is_free(outcome, each)
            ]
            if pooled:
                for namesake in namesakes:
                    self._take(namesake, pooled[:1])
                self._pooled.update(namesakes)
        for needs_our_words in (True, False):
            for outcome in (outcome for outcome in outcomes if outcome.is_required and not self._told_by.get(outcome)):
                self._take(
                    outcome, self._several_texts(outcome) or self._nearest(outcome, self._features, needs_our_words)
                )
        # With an `else` missing, one outcome is printed in every run.
        for outcome in (outcome for outcome in outcomes if outcome.is_required and not self._told_by[outcome]):
            self._take(outcome, self._nearest(outcome, _features(self._constant, self._ran), needs_our_words=True))

    def _drop_what_goes_without_saying(self) -> None:
        """A claim that is printed in every run, and denied for one of two outcomes, tells the other too."""
        for outcome, other in permutations(list(self._told_by), 2):
            if self._told_by.get(outcome) == [] and len(told := self._told_by.get(other, [])) == 1:
                is_the_rest = np.array_equal(self._due(outcome), self._ran - told[0].counts)
                topic, affirms, _ = self._claim_of(told[0])
                if is_the_rest and not affirms and topic & meanings(self._always_said):
                    del self._told_by[outcome]

    def _claim_of(self, feature: _Feature) -> _Claim:
        at, (pieces, *_) = next(iter(feature.spots[0][0].sightings.items()))
        return _claim(self._runs[at], pieces[0])

    def _take(self, outcome: OutcomePhrase, features: list[_Feature]) -> None:
        self._told_by[outcome] = features
        for feature in features:
            self._covered |= feature.covered()

    def _several_texts(self, outcome: OutcomePhrase) -> list[_Feature]:
        """Own words that tell more than the reference does: "Too small" and "Too large" for its one "Invalid"."""
        left = self._due(outcome)
        least = max(_LEAST_RUNS, _LEAST_SHARE * left.sum())
        chosen = []
        for feature in sorted(self._features, key=lambda feature: -feature.counts.sum()):
            is_whole = feature.words[0] == _START and feature.words[-1] == _END
            if (
                is_whole
                and feature.counts.sum() >= least
                and (feature.counts <= left).all()
                and self._is_free(outcome, feature)
            ):
                chosen.append(feature)
                left = left - feature.counts
        return [] if left.any() or any(outcome.meanings <= each.meanings for each in chosen) else chosen

    def _nearest(self, outcome: OutcomePhrase, features: Sequence[_Feature], needs_our_words: bool) -> list[_Feature]:
        """The words that agree best. The reference's own are held to, however badly they agree."""
        due, known = self._due(outcome), self._known_right
        best, least = [], (np.inf if needs_our_words else due.sum() / 2, 0)
        for feature in features:
            if needs_our_words and not (outcome.distinctive and outcome.distinctive <= feature.meanings):
                continue
            counts = self._as_counted(outcome, feature.counts)
            merit = (np.abs(counts - due).sum(), len(feature.words))
            if merit < least and np.array_equal(counts[known], due[known]) and self._is_free(outcome, feature):
                best, least = [feature], merit
        return best

    def _veto(self, refused: Collection[Wording]) -> None:
        """Own words stand unless they are the reference's for another outcome, or the instructor has refused them."""
        by_meaning: dict[frozenset[str], Counts] = {}
        for feature in self._features:
            if len(feature.words) == 1 and feature.words != (_VALUE,) and not feature.is_phrase:
                by_meaning[meanings(feature.words)] = (
                    by_meaning.get(meanings(feature.words), 0 * self._ran) + feature.counts
                )
        told_by = [(outcome, feature) for outcome, features in self._told_by.items() for feature in features]
        reversed_topics = {
            self._claim_of(each[1])._replace(affirms=True) for each in told_by if self._says_the_opposite(*each)
        }
        for outcome, features in self._told_by.items():
            due = self._due(outcome)
            agreeing = {
                word
                for (word,), counts in ((tuple(words), counts) for words, counts in by_meaning.items())
                if _agree(self._as_counted(outcome, counts), due)
            }
            # The label of a value is no outcome's rival.
            rivals = (other for other in self._key.outcomes if other.is_required == outcome.is_required)
            others = [other for other in rivals if not _agree(self._due(other), due)]
            theirs = {
                word
                for other in others
                for word in other.meanings - outcome.meanings
                if (self._due(other) > due).any() and not (self._due(other) >= due).all()
            }
            if agreeing & theirs and not agreeing & outcome.meanings:
                self._vetoed[outcome] = "wrong"
            if any(self._claim_of(feature)._replace(affirms=True) in reversed_topics for feature in features):
                self._vetoed[outcome] = "wrong"
            told = sum((each.counts for each in features), 0 * self._ran)
            is_accepted = (
                outcome.is_required
                and outcome not in self._vetoed
                and (outcome in self._pooled or _agree(self._as_counted(outcome, told), due))
            )
            for feature in features if is_accepted else ():
                self._note_own_words(outcome, feature, refused)

    def _says_the_opposite(self, outcome: OutcomePhrase, feature: _Feature) -> bool:
        """As "Leap year: false" does to "is a leap year". One of the two must answer with a bare yes or no."""
        ours, theirs = _claim(self._key.runs[next(iter(outcome.pieces))], outcome.first), self._claim_of(feature)
        own = {word.lstrip(DENIED) for word in outcome.distinctive} - VERDICTS or ours.topic
        has_a_denial = any(any(map(is_negation, each.words)) or "false" in each.words for each in self._key.outcomes)
        is_one_topic = (own and theirs.topic >= own) or (
            theirs.topic <= ours.topic and (has_a_denial or theirs.topic & own)
        )
        return (
            bool(is_one_topic and (theirs.is_bare or (ours.is_bare and theirs.topic)))
            and theirs.affirms != ours.affirms
        )

    def _note_own_words(self, outcome: OutcomePhrase, feature: _Feature, refused: Collection[Wording]) -> None:
        at = next((at for at in outcome.pieces if at in self._runs and feature.pieces(at)), None)
        if at is None:
            return
        clause, start = next(spot for spot in feature.spots if at in spot[0].sightings)
        pieces = clause.sightings[at][0]
        spelled = [place for place in range(start, start + len(feature.words)) if clause.words[place] not in _SIGNS]
        text = " ".join(piece.token.text for piece in dict.fromkeys(pieces[place] for place in spelled))
        if (
            not text
            or _same(text, outcome.text)
            or (outcome.distinctive or outcome.meanings) <= meanings(clause.words[1:-1])
        ):
            return
        if any(_same(outcome.text, ours) and _same(text, each) for ours, each in refused):
            self._vetoed[outcome] = "refused"
        else:
            self.own_words.append(Doubt("own-words", outcome.text, text, pieces[start].line.text, at))


def _finding(
    outcome: OutcomePhrase,
    kind: FaultKind | None,
    wanted: Piece | None,
    found: Piece | None,
    is_objection: bool = False,
) -> Finding:
    return Finding(
        (wanted or outcome.first).line.text, outcome.label, kind, wanted, found, outcome.text, True, is_objection
    )


def _claim(run: Run, piece: Piece) -> _Claim:
    """That of the piece's clause. One that says no more than yes or no is about the clause before it."""
    at = bisect_right(run.clauses, piece.place, key=lambda clause: clause[0].place) - 1
    words: list[str] = []
    for clause in run.clauses[max(0, at - 1) : at + 1][::-1]:
        if clause[0].line == piece.line and not _topic(words):
            words = [word.lstrip(DENIED) for each in clause for word in each.token.words] + words
    denials = sum(is_negation(word) or word == "false" for word in words)
    return _Claim(_topic(words), denials % 2 == 0, bool(words) and words[-1] in VERDICTS)


def _topic(words: Sequence[str]) -> frozenset[str]:
    return meanings([*(word for word in words if word not in VERDICTS), "is", "is"])


def _same(one: str, other: str) -> bool:
    return one.casefold().split() == other.casefold().split()


def _agree(counts: Counts, due: Counts) -> bool:
    """Closely enough that a rare second mistake does not hide the first."""
    return bool(due.any() and np.abs(counts - due).sum() <= due.sum() / 10)


def _clauses(runs: Mapping[int, Run], masked: Collection[Piece]) -> list[_Clause]:
    clauses: dict[object, _Clause] = {}
    for at, run in runs.items():
        for pieces in run.clauses:
            spelled = [(word, piece) for piece in pieces for word in _spelled(piece, piece in masked)][
                :_MAX_CLAUSE_WORDS
            ]
            spelled = [
                entry
                for place, entry in enumerate(spelled)
                if not (place > 1 and entry[0] == spelled[place - 1][0] == spelled[place - 2][0] == _VALUE)
            ]
            words, owners = zip((_START, pieces[0]), *spelled, (_END, pieces[-1]), strict=True)
            borders = (
                *(at for at in range(1, len(words) - 1) if at == 1 or owners[at] is not owners[at - 1]),
                len(words) - 1,
            )
            clauses.setdefault((words, borders), _Clause(words, borders)).sightings.setdefault(at, []).append(owners)
    return list(clauses.values())


def _spelled(piece: Piece, is_masked: bool) -> Words:
    token = piece.token
    if token.kind is TokenKind.PHRASE:
        return token.words
    if token.kind is TokenKind.WORD and not is_masked and token.key != "null":
        return (stem(token.text),)
    is_small = isinstance(token.key, Decimal) and 0 <= token.key <= _MAX_SPELLED_NUMBER and token.key % 1 == 0
    return (str(int(token.key)),) if is_small and not is_masked else (_VALUE,)  # type: ignore[call-overload]


def _is_constant(clause: _Clause, ran: Counts) -> bool:
    counts = counts_of(clause.sightings, len(ran))
    return bool(ran.sum() > 1 and np.array_equal(counts, ran * counts.max()))


def _features(clauses: Sequence[_Clause], ran: Counts) -> list[_Feature]:
    features: dict[object, _Feature] = {}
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
            if words not in ((_START,), (_END,)):
                feature = features.setdefault((words, is_phrase), _Feature(words, is_phrase, np.zeros_like(ran)))
                feature.counts += counts
                feature.spots.append((clause, start))
    return list(features.values())
