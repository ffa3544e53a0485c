"""Pairing a student's slots with the reference's, by how well their values agree over all runs."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from operator import itemgetter
from typing import NamedTuple

from dicegrader.judging.fair.equality import LOOKING_AHEAD, Equality, align, drawn, equality
from dicegrader.judging.fair.key import AnswerKey
from dicegrader.judging.fair.slots import Slot, pieces_in_run
from dicegrader.judging.fair.tokens import TokenKind
from dicegrader.judging.fair.transcript import Piece
from dicegrader.judging.templates import Use

Pair = tuple[Slot, Slot]

_NEARLY_ALL = 0.9
_HALF = 0.5
_WIDEST_ROUNDING = 0.1001
_RUNS_FOR_ORDER = 4


class _FreeMatches(NamedTuple):
    """Among the pieces of two slots that are not yet matched."""

    equal: list[tuple[Piece, Piece]]
    possible: int
    of_the_student: int


class Pairing:
    """The student's slots are keyed by the reference's run numbers. `runs` are those that the student has."""

    def __init__(self, key: AnswerKey, slots: Sequence[Slot], runs: Sequence[int]) -> None:
        self._key, self._slots, self._runs = key, slots, runs
        self.slot_of = {piece: slot for slot in (*key.required, *key.optional, *slots) for piece in slot.all_pieces()}
        self.pairs: list[Pair] = []
        self.matches: dict[Piece, Piece] = {}
        """From the reference's pieces to equal ones of the student's."""
        self.taken: set[Piece] = set()
        self.equality = cache(self._equality)
        self._sizes = {
            slot: sum(len(slot.pieces.get(at, ())) for at in runs) for slot in (*key.required, *key.optional, *slots)
        }
        self._free: dict[Pair, _FreeMatches] = {}
        self._hits, self._in_order = self._count_agreement()

    def pair_up(self) -> None:
        ranked = sorted(self._hits, key=self._merit, reverse=True)
        required = set(self._key.required)
        explained = Counter({slot: sum(not piece.token.key for piece in slot.all_pieces()) for slot in self._slots})
        for (ours, theirs), hits in self._hits.items():
            explained[theirs] += hits * (ours in required)
        candidates = [pair for pair in ranked if pair[0] in required]
        self._pair_split_columns()
        self._pair_by_agreement(candidates, explained, _NEARLY_ALL)
        # Short of that, the reference's own words say more than agreement does: zeros often agree by chance.
        settled = self._pair_the_rest(self._key.required, _are_worded_alike)
        self._pair_by_agreement([pair for pair in candidates if settled.isdisjoint(pair)], explained, _HALF)
        for pair in (pair for pair in ranked if pair[0] not in required):
            if self._hits[pair] >= _NEARLY_ALL * self._sizes[pair[1]] and (found := self._free_matches(pair).equal):
                self._accept(pair, found)
        # A value that is mostly wrong agrees with nothing, and must still be shown in the student's own line.
        self._pair_the_rest(self._key.required, _share_a_label)
        self._pair_the_rest(self._key.optional, _restates)
        self._pair_the_rest(self._key.required, self._come_together)

    def _pair_by_agreement(self, candidates: Sequence[Pair], explained: Counter[Slot], least: float) -> None:
        # What is left of a slot may be explained only once the other slots have taken their share.
        for pair in (*candidates, *candidates):
            self._try(pair, explained[pair[1]], least)

    def _pair_split_columns(self) -> None:
        """Where the word beside a value changes, as in `5 Clubs`, one column lies in several of the student's slots."""
        columns: dict[object, list[Slot]] = {}
        for slot in self._key.required:
            columns.setdefault((slot.setting, slot.column), []).append(slot)
        for rows in (rows for rows in columns.values() if len(rows) > 1):
            parts = [
                theirs
                for theirs in self._slots
                if theirs.is_listed
                and theirs.use is Use.VALUE
                and self.taken.isdisjoint(theirs.all_pieces())
                and sum(self._hits[ours, theirs] for ours in rows) >= _NEARLY_ALL * self._sizes[theirs]
            ]
            if len(parts) < 2:
                continue
            found: dict[Pair, list[tuple[Piece, Piece]]] = {}
            for at in self._runs:
                for wanted, given in align(pieces_in_run(rows, at), pieces_in_run(parts, at), self.are_equal):
                    found.setdefault((self.slot_of[wanted], self.slot_of[given]), []).append((wanted, given))
            most = max(sum(map(self._sizes.__getitem__, slots)) for slots in (rows, parts))
            if sum(map(len, found.values())) >= _NEARLY_ALL * most:
                for pair, pieces in found.items():
                    self._accept(pair, pieces)

    def are_equal(self, wanted: Piece, found: Piece) -> bool:
        return self.equality(self.slot_of[wanted], self.slot_of[found])(wanted.token, found.token)

    def _come_together(self, ours: Slot, theirs: Slot) -> bool:
        runs = ours.pieces.keys() & self._runs
        is_in_step = len(runs & theirs.pieces.keys()) >= _HALF * len(runs | theirs.pieces.keys())
        is_computed = theirs.use is not Use.ECHO and not theirs.first.token.is_literal and not theirs.is_numbering
        return is_in_step and is_computed

    def _equality(self, ours: Slot, theirs: Slot) -> Equality:
        return equality(ours, theirs, self._key.tolerance, is_exact_text=ours in self._key.exact_text)

    def _count_agreement(self) -> tuple[Counter[Pair], Counter[Pair]]:
        """For each two slots, how many equal values they have, and how many of those also line up in a few runs."""
        hits: Counter[Pair] = Counter()
        in_order: Counter[Pair] = Counter()
        slot_of, our_slots = self.slot_of, (*self._key.required, *self._key.optional)
        for turn, at in enumerate(self._runs):
            ours, theirs = pieces_in_run(our_slots, at), pieces_in_run(self._slots, at)
            # One piece stands for all its equals in a slot, or a column of one value would cost its length squared.
            our_copies, their_copies = self._copies(ours), self._copies(theirs)
            equal: dict[Pair, tuple[dict[Piece, int], dict[Piece, int]]] = {}
            for wanted, found in _near_pairs(list(our_copies), list(their_copies), self._key.tolerance):
                if self.are_equal(wanted, found):
                    sides = equal.setdefault((slot_of[wanted], slot_of[found]), ({}, {}))
                    sides[0][wanted], sides[1][found] = our_copies[wanted], their_copies[found]
            for pair, sides in equal.items():
                hits[pair] += min(sum(sides[0].values()), sum(sides[1].values()))
            if turn < _RUNS_FOR_ORDER:
                in_order.update((slot_of[one], slot_of[other]) for one, other in align(ours, theirs, self.are_equal))
        return hits, in_order

    def _copies(self, pieces: Sequence[Piece]) -> Counter[Piece]:
        firsts: dict[tuple[Slot, str], Piece] = {}
        return Counter([firsts.setdefault((self.slot_of[piece], piece.token.text), piece) for piece in pieces])

    def _agreement(self, pair: Pair) -> float:
        return 2 * self._hits[pair] / (self._sizes[pair[0]] + self._sizes[pair[1]])

    def _merit(self, pair: Pair) -> tuple[float, bool, int, int]:
        ours, theirs = pair
        return self._agreement(pair), not theirs.first.in_prompt, len(ours.label & theirs.label), self._in_order[pair]

    def _free_matches(self, pair: Pair) -> _FreeMatches:
        if pair not in self._free:
            self._free[pair] = self._match_free_pieces(*pair)
        return self._free[pair]

    def _match_free_pieces(self, ours: Slot, theirs: Slot) -> _FreeMatches:
        are_equal = self.equality(ours, theirs)
        found: list[tuple[Piece, Piece]] = []
        possible = free = 0
        for at, pieces in theirs.pieces.items():
            given = [piece for piece in pieces if piece not in self.taken]
            wanted = [piece for piece in ours.pieces.get(at, ()) if piece not in self.matches] if given else []
            free, possible = free + len(given), possible + min(len(given), len(wanted))
            if wanted:
                found += align(wanted, given, lambda one, other: are_equal(one.token, other.token))
        return _FreeMatches(found, possible, free)

    def _try(self, pair: Pair, explained: int, least: float) -> None:
        """`explained` counts the values of the student's slot that some slot of the reference's could account for."""
        ours, theirs = pair
        if self._is_done(ours) or self._is_done(theirs):
            return
        found, possible, free = self._free_matches(pair)
        is_first = not any(ours is paired for paired, _ in self.pairs)
        if theirs.use is not Use.VALUE:
            # An echo holds the largest of its numbers too, and is no answer.
            is_all_explained = theirs.is_listed and ours.is_listed and explained >= _NEARLY_ALL * self._sizes[theirs]
            is_accepted = len(found) >= _NEARLY_ALL * (possible if is_all_explained else free)
        else:
            is_explained = explained >= (_HALF if is_first else _NEARLY_ALL) * self._sizes[theirs]
            is_accepted = len(found) >= least * free or (len(found) >= _NEARLY_ALL * possible and is_explained)
        if found and is_accepted:
            self._accept(pair, found)

    def _is_done(self, slot: Slot) -> bool:
        return all(piece in self.matches or piece in self.taken for piece in slot.all_pieces())

    def _accept(self, pair: Pair, found: Sequence[tuple[Piece, Piece]]) -> None:
        if pair not in self.pairs:
            self.pairs.append(pair)
        self._free = {other: free for other, free in self._free.items() if set(other).isdisjoint(pair)}
        self.matches.update(found)
        self.taken.update(piece for _, piece in found)

    def _pair_the_rest(self, slots: Sequence[Slot], fits: Callable[[Slot, Slot], bool]) -> set[Slot]:
        before = {slot for pair in self.pairs for slot in pair}
        paired = set(before)
        candidates = [
            (ours, theirs)
            for ours in slots
            if ours not in paired
            for theirs in self._slots
            if theirs not in paired and _could_stand_for(ours, theirs) and fits(ours, theirs)
        ]
        for ours, theirs in sorted(
            candidates, key=lambda pair: -len(pair[0].label & pair[1].label) - self._agreement(pair)
        ):
            # The right value somewhere in a longer list is no answer.
            is_one_for_one = self._sizes[theirs] <= 2 * self._sizes[ours] or _share_a_label(ours, theirs)
            if is_one_for_one and paired.isdisjoint((ours, theirs)):
                paired.update((ours, theirs))
                self._accept((ours, theirs), self._free_matches((ours, theirs)).equal)
        return paired - before


def _could_stand_for(ours: Slot, theirs: Slot) -> bool:
    is_same_kind = ours.setting.kind is theirs.setting.kind
    return is_same_kind and not theirs.first.in_prompt and not ours.pieces.keys().isdisjoint(theirs.pieces)


def _are_worded_alike(ours: Slot, theirs: Slot) -> bool:
    is_same_place = (ours.setting, ours.column, ours.row, ours.width) == (
        theirs.setting,
        theirs.column,
        theirs.row,
        theirs.width,
    )
    return is_same_place and bool(ours.label)


def is_in_the_same_sentence(ours: Slot, theirs: Slot) -> bool:
    """Whether it stands just where the reference repeats a word of the input."""
    is_a_word = ours.use is Use.ECHO and ours.first.token.kind is TokenKind.WORD and not ours.first.in_prompt
    is_same_place = (ours.setting, ours.column, ours.width) == (theirs.setting, theirs.column, theirs.width)
    return is_a_word and is_same_place and bool(ours.setting.before or ours.setting.after)


def _share_a_label(ours: Slot, theirs: Slot) -> bool:
    return (
        bool(ours.label & theirs.label)
        and (theirs.use is Use.VALUE or ours.label == theirs.label)
        and not theirs.is_numbering
    )


def _restates(ours: Slot, theirs: Slot) -> bool:
    """Whether the student's slot is meant to be the reference's echo or constant, though it is not."""
    wanted, found = ours.first, theirs.first
    if is_in_the_same_sentence(ours, theirs):
        return True
    # A fixed number where the reference repeats the input is wrong, but one in a title is wording.
    is_in_its_place = ours.use is Use.ECHO and ours.setting.after == theirs.setting.after and not theirs.is_listed
    is_candidate = (
        theirs.use is not Use.ECHO and (is_in_its_place or not found.token.is_literal) and not wanted.in_prompt
    )
    return is_candidate and bool(ours.label & theirs.label) and found.token.kind is wanted.token.kind


def _near_pairs(ours: Sequence[Piece], theirs: Sequence[Piece], tolerance: float) -> Iterator[tuple[Piece, Piece]]:
    """Those that may be equal, found without trying every two."""
    numbers: list[tuple[float, Piece]] = []
    texts: dict[object, list[Piece]] = {}
    for piece in theirs:
        if piece.token.magnitude is None:
            texts.setdefault(_rough_text(piece), []).append(piece)
        else:
            numbers.append((piece.token.magnitude, piece))
    numbers.sort(key=itemgetter(0))
    has_exponents = any(piece.token.rounding for piece in (*ours, *theirs))
    magnitudes, by_magnitude = zip(*numbers, strict=True) if numbers else ((), ())
    for wanted in ours:
        if (value := wanted.token.magnitude) is None:
            near: Sequence[Piece] = texts.get(_rough_text(wanted), ())
        else:
            reach = _WIDEST_ROUNDING + (_WIDEST_ROUNDING if has_exponents else tolerance) * min(abs(value), 1e300)
            near = by_magnitude[bisect_left(magnitudes, value - reach) : bisect_right(magnitudes, value + reach)]
        for found in near[:LOOKING_AHEAD]:
            yield wanted, found


def _rough_text(piece: Piece) -> object:
    return drawn(piece.token, False) if piece.token.kind is TokenKind.PICTURE else piece.token.key
