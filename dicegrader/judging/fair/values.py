"""From paired slots to findings: values that are wrong, missing, misplaced or one too many."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from functools import cache, cached_property
from itertools import combinations, groupby

from dicegrader.judging.fair.findings import Doubt, Finding
from dicegrader.judging.fair.key import AnswerKey
from dicegrader.judging.fair.pairing import Pair, Pairing, is_in_the_same_sentence
from dicegrader.judging.fair.slots import Slot, find_slots
from dicegrader.judging.fair.tokens import TokenKind, phrase_of
from dicegrader.judging.fair.transcript import Piece, Run, line_of, place_of
from dicegrader.judging.lines import Line
from dicegrader.judging.templates import Use
from dicegrader.model.results import FaultKind

# Two right programs round a value that ends in 5 differently now and then. One that truncates differs half the time.
_SHARE_OF_ROUNDING_TIES = 0.06
_PADDED = re.compile(r"0[0-9]{3,}")


class ValueCheck:
    def __init__(self, key: AnswerKey, runs: Mapping[int, Run]) -> None:
        """`runs` are the student's, by the number of the reference's."""
        self._key, self._runs = key, runs
        numbers = list(runs)
        self._slots = find_slots(list(runs.values()))
        for slot in self._slots:
            slot.pieces = {numbers[at]: pieces for at, pieces in slot.pieces.items()}
        self._pairing = pairing = Pairing(key, self._slots, numbers)
        pairing.pair_up()
        self._required = set(key.required)
        self._title_and_farewell = cache(self._find_title_and_farewell)
        self._in_place_of = self._wrong_values()
        self._forgive_rounding_ties()
        self._answers = pairing.taken | set(self._in_place_of.values())
        """The student's pieces that stand for one of the reference's, rightly or not."""
        self.attempts = any(ours in self._required for ours, _ in pairing.pairs)
        self._mislabelled = _mislabelled(pairing.pairs)
        self._rivals = self._rivals_by_label()
        self._answering = self._answering_slots()

    @property
    def accounted_for(self) -> set[Piece]:
        """The student's values that cannot also be words for an outcome, as the 3 of "3 of a kind" can."""
        slots = (slot for slot in self._slots if slot.use is Use.ECHO or slot.is_numbering or slot in self._answering)
        return self._answers | {
            piece
            for slot in slots
            for piece in slot.all_pieces()
            if piece.token.kind is TokenKind.NUMBER or slot.use is Use.ECHO
        }

    def findings(self, at: int) -> Iterator[Finding]:
        out_of_order = self._out_of_order(at)
        for slot in (*self._key.required, *self._key.optional):
            subject, name, is_required = slot.label or slot.setting, _name(slot), self._is_required(slot)
            replies = [
                each.token.key
                for each in slot.pieces.get(at, ())
                if slot.is_listed and self._names_what_was_typed(each, at)
            ]
            named = set(replies)
            for place, wanted in enumerate(slot.pieces.get(at, ())):
                kind, found = self._fault(slot, wanted, wanted in out_of_order)
                if kind == "missing" and wanted.token.key in replies:
                    replies.remove(wanted.token.key)
                    continue
                # Which of its like answers the command cannot be told. The values beside it keep the order.
                kind = None if kind == "out-of-order" and wanted.token.key in named else kind
                if is_required or kind not in (None, "missing"):
                    if found and kind == "wrong":
                        found = self._in_the_same_row(wanted, found, at, place)
                    is_objection = kind in ("mislabelled", "out-of-order")
                    yield Finding(wanted.line.text, subject, kind, wanted, found, name, is_objection=is_objection)
        for theirs, ours in self._answering.items():
            for piece in theirs.pieces.get(at, ()):
                if piece not in self._answers and not self._is_harmless(piece, ours, at):
                    line, subject, is_rival = ours.first.line.text, ours.label or ours.setting, theirs in self._rivals
                    yield Finding(line, subject, "surplus", None, piece, _name(ours), is_objection=is_rival)

    def doubts(self) -> Iterator[Doubt]:
        bare: dict[object, dict[Slot, Slot]] = {}
        for ours, theirs in self._pairing.pairs:
            at = next(iter(theirs.pieces))
            if (
                len(theirs.names) == 1
                and theirs.label
                and (forms := _singular_and_plural(ours.names))
                and "(s)" not in theirs.first.line.text
            ):
                yield Doubt("plural", '" or "'.join(forms), theirs.name, theirs.first.line.text, at)
            for at, pieces in ours.pieces.items() if ours in self._required else ():
                found = self._pairing.matches.get(pieces[0])
                if found and _PADDED.fullmatch(pieces[0].token.text) and not found.token.text.startswith("0"):
                    yield Doubt("leading-zeros", pieces[0].token.text, found.token.text, found.line.text, at)
                    break
            if ours in self._required and not ours.is_listed and theirs.label and theirs.label != ours.label:
                bare.setdefault((ours.setting, ours.label), {}).setdefault(ours, theirs)
        for slots in (list(partners.values()) for partners in bare.values()):
            if len({slot.label for slot in slots}) > 1:
                labels = ", ".join(slot.name for slot in sorted(slots, key=lambda slot: slot.first.place))
                yield Doubt("own-labels", "", labels, slots[0].first.line.text, next(iter(slots[0].pieces)))
        for theirs, ours in self._rivals.items():
            if theirs not in self._answering:
                yield Doubt("second-answer", ours.name, theirs.name, theirs.first.line.text, next(iter(theirs.pieces)))

    def _names_what_was_typed(self, wanted: Piece, at: int) -> bool:
        """As in the reply `fig: 7` to "add fig 7", where the same words elsewhere are the rows of a list."""
        run = self._key.runs[at]
        if wanted.token.kind is not TokenKind.WORD or not 0 < wanted.line.turn < run.reads:
            return False
        beside = [each for each in run.values if each.line.turn == wanted.line.turn]
        is_a_reply = len(beside) > 1 and all(each.line == wanted.line for each in beside)
        return is_a_reply and wanted.token.key in run.typed[: wanted.typed][-3:]

    def _is_required(self, slot: Slot) -> bool:
        return slot in self._required or slot in self._unread

    @cached_property
    def _unread(self) -> set[Slot]:
        """An echo may be left out, but not by a program that never takes that input."""
        return {
            slot
            for slot in self._key.optional
            if slot.use is Use.ECHO
            and not slot.first.in_prompt
            and all(
                slot.pieces[at][-1].token.key in run.typed[run.taken : self._key.runs[at].taken]
                for at, run in self._runs.items()
                if at in slot.pieces
            )
        }

    def _fault(self, slot: Slot, wanted: Piece, is_out_of_order: bool) -> tuple[FaultKind | None, Piece | None]:
        if found := self._pairing.matches.get(wanted):
            if slot in self._required and (slot, self._pairing.slot_of[found]) in self._mislabelled:
                return "mislabelled", found
            return "out-of-order" if is_out_of_order else None, found
        if found := self._in_place_of.get(wanted):
            # A list is matched in order, which leaves over a value that has moved.
            return "out-of-order" if self._pairing.are_equal(wanted, found) else "wrong", found
        return "missing", None

    def _in_the_same_row(self, wanted: Piece, found: Piece, at: int, place: int) -> Piece:
        """Matching leaves over a value of any row. Of two equally long lists, a reader compares row with row."""
        ours, theirs = (self._pairing.slot_of[each].pieces[at] for each in (wanted, found))
        is_better = len(ours) == len(theirs) and not self._pairing.are_equal(wanted, theirs[place])
        return theirs[place] if is_better else found

    def _rivals_by_label(self) -> dict[Slot, Slot]:
        """The student's slots that have an answer's label, where the right values stand under another."""
        paired = {theirs for _, theirs in self._pairing.pairs}
        labelled = {ours for ours, theirs in self._pairing.pairs if ours.label & theirs.label}
        return {
            rival: ours
            for ours, _ in self._pairing.pairs
            if ours in self._required and ours.label and ours not in labelled and not ours.is_listed
            for rival in self._slots
            if rival.label == ours.label and rival not in paired and rival.use is Use.VALUE and not rival.is_listed
        }

    def _wrong_values(self) -> dict[Piece, Piece]:
        """For each value that the student lacks, what stands in its place."""
        pairing = self._pairing
        in_place_of: dict[Piece, Piece] = {}
        used = set(pairing.taken)
        for ours, theirs in pairing.pairs:
            is_restated = (ours.label & theirs.label and theirs.use is not Use.ECHO) or is_in_the_same_sentence(
                ours, theirs
            )
            if ours not in self._required and not is_restated:
                continue
            for at, given in theirs.pieces.items():
                due = ours.pieces.get(at, ())
                if ours not in self._required and len(due) != len(given):
                    continue
                lacking = [piece for piece in due if piece not in pairing.matches and piece not in in_place_of]
                for wanted, found in zip(lacking, [piece for piece in given if piece not in used], strict=False):
                    in_place_of[wanted] = found
                    used.add(found)
        return in_place_of

    def _forgive_rounding_ties(self) -> None:
        slot_of = self._pairing.slot_of
        ties: dict[Slot, list[Piece]] = {}
        for wanted, found in self._in_place_of.items():
            ours, right, given = slot_of[wanted], wanted.token.key, found.token.key
            if isinstance(right, Decimal) and isinstance(given, Decimal) and ours.places == slot_of[found].places > 0:
                last_place = Decimal(1).scaleb(-ours.places)
                if abs(right - given) == last_place and abs(right) >= 50 * last_place:
                    ties.setdefault(ours, []).append(wanted)
        for slot, pieces in ties.items():
            if len(pieces) <= _SHARE_OF_ROUNDING_TIES * sum(len(slot.pieces.get(at, ())) for at in self._runs):
                for wanted in pieces:
                    self._pairing.matches[wanted] = self._in_place_of.pop(wanted)
                    self._pairing.taken.add(self._pairing.matches[wanted])

    def _out_of_order(self, at: int) -> set[Piece]:
        """Order matters wherever the labels, the reference's or the student's, do not tell values apart."""
        if self._is_all_in_order(at):
            return set()
        matches, slot_of = self._matches_in_order(at), self._pairing.slot_of
        lists: dict[object, list[Piece]] = {}
        for wanted, found in matches.items():
            ours, theirs = slot_of[wanted], slot_of[found]
            if ours not in self._key.unordered:
                for side, slot in (("ours", ours), ("theirs", theirs)):
                    # A column of words cannot be taken for one of numbers.
                    kind = None if slot.column is None else wanted.token.kind
                    lists.setdefault((side, slot.name if slot.label else slot.setting, kind), []).append(wanted)
        misplaced = set()
        for pieces in lists.values():
            if len(pieces) > 1:
                as_due = sorted(pieces, key=place_of)
                as_given = sorted(pieces, key=lambda piece: matches[piece].place)
                misplaced |= {
                    given for due, given in zip(as_due, as_given, strict=True) if not _alike(due, given, matches)
                }
        return misplaced

    def _is_all_in_order(self, at: int) -> bool:
        matches = self._pairing.matches
        places = [matches[piece].place for piece in self._key.runs[at].values if piece in matches]
        return places == sorted(places)

    def _matches_in_order(self, at: int) -> dict[Piece, Piece]:
        """Equal values of one list, ours or theirs, can stand for each other, so the first goes with the first."""
        slot_of = self._pairing.slot_of
        matches = {
            wanted: self._pairing.matches[wanted]
            for slot in self._key.required
            for wanted in slot.pieces.get(at, ())
            if wanted in self._pairing.matches
        }
        for is_ours in (True, False):
            equal: dict[object, list[Piece]] = {}
            for wanted in sorted(matches, key=place_of):
                equal.setdefault((slot_of[wanted if is_ours else matches[wanted]], wanted.token.key), []).append(wanted)
            for pieces in equal.values():
                matches.update(zip(pieces, sorted(map(matches.__getitem__, pieces), key=place_of), strict=True))
        return matches

    def _answering_slots(self) -> dict[Slot, Slot]:
        """The student's slots in which every value is taken as an answer, each with the slot that it answers."""
        partners: dict[Slot, Slot] = {}
        for ours, theirs in self._pairing.pairs:
            answered = sum(piece in self._answers or not piece.token.key for piece in theirs.all_pieces())
            if ours in self._required and (2 * answered >= theirs.size or ours.label & theirs.label):
                partners.setdefault(theirs, ours)
        paired = {theirs for _, theirs in self._pairing.pairs}
        extensions = {
            slot: extended for slot in self._slots if slot not in paired and (extended := _extended_by(slot, partners))
        }
        # The last word counts: what comes before the right value may be a step towards it.
        last = {ours: theirs.first.place for ours, theirs in self._pairing.pairs}
        rivals = {theirs: ours for theirs, ours in self._rivals.items() if theirs.first.place > last[ours]}
        return partners | extensions | rivals

    def _is_harmless(self, piece: Piece, ours: Slot, at: int) -> bool:
        """Whether a surplus value claims nothing new: a repeat, an echo, a banner, or a 0 for what does not apply."""
        key, due, run = piece.token.key, ours.pieces.get(at, ()), self._runs[at]
        if piece.token.kind is TokenKind.PICTURE:
            return key in self._banners
        if self._key.is_all_required and piece.line in self._title_and_farewell(at):
            return True
        if not ours.is_listed and any(self._pairing.are_equal(each, piece) for each in due):
            return True
        if ours.is_listed and (at, key) in self._unmatched_echoes:
            return True
        if (
            piece.token.kind is TokenKind.WORD
            and ours.first.token.kind is TokenKind.NUMBER
            and key in run.typed[: piece.typed][-1:]
        ):
            return True
        if key == 0 and not due:
            return ours not in self._with_zeros
        follows_typing = (
            piece.typed and run.typed[piece.typed - 1] == key and piece.line.text.strip() == piece.token.text
        )
        opens_its_turn = piece.line.turn > (run.pieces[piece.place - 1].line.turn if piece.place else 0)
        return bool(follows_typing) and opens_its_turn

    def _find_title_and_farewell(self, at: int) -> list[Line]:
        """The first line and the last, if they are mostly of words that the reference lacks."""
        run, words = self._runs[at], {piece.token.key for piece in self._key.runs[at].values}
        lines = [(line, {piece.token.key for piece in pieces}) for line, pieces in groupby(run.pieces, line_of)]
        return [line for line, keys in (*lines[:1], *lines[-1:]) if len(keys & words) <= len(keys - words)]

    @cached_property
    def _unmatched_echoes(self) -> set[tuple[int, object]]:
        own = (slot.pieces.items() for slot in self._key.optional if not slot.is_numbering)
        matches = self._pairing.matches
        return {(at, each.token.key) for runs in own for at, pieces in runs for each in pieces if each not in matches}

    @cached_property
    def _with_zeros(self) -> set[Slot]:
        return {slot for slot in self._required if any(each.token.key == 0 for each in slot.all_pieces())}

    @cached_property
    def _banners(self) -> set[object]:
        """The pictures that every run has, and the reference never."""
        in_runs = [{piece.token.key for piece in run.values} for run in self._runs.values()]
        ours = {piece.token.key for slot in self._key.required for piece in slot.all_pieces()}
        return set.intersection(*in_runs) - ours if len(in_runs) > 1 else set()


def _extended_by(slot: Slot, partners: Mapping[Slot, Slot]) -> Slot | None:
    """The reference's slot to which an unpaired one of the student's adds a row, a list's item or a second answer."""
    if slot.use is Use.WORDING:
        return None
    for theirs, ours in partners.items():
        pairs = zip(slot.setting[:2], theirs.setting[:2], strict=True)
        is_worded_alike = any(own and own == other for own, other in pairs) and slot.label <= theirs.label
        is_another_row = (slot.setting, slot.column) == (theirs.setting, theirs.column)
        is_second_answer = slot.column == theirs.column and slot.label & ours.label and not ours.is_listed
        if is_worded_alike and (is_another_row or is_second_answer):
            return ours
    beside = {
        theirs: ours
        for theirs, ours in partners.items()
        if (theirs.setting, theirs.label) == (slot.setting, slot.label)
    }
    above = next((ours for theirs, ours in beside.items() if theirs.column == slot.column and ours.is_listed), None)
    is_one_row = (
        len(beside) > 2
        and slot.places == next(iter(beside)).places
        and len({(ours.setting, ours.label, ours.is_listed) for ours in beside.values()}) == 1
    )
    row = next((ours for ours in beside.values() if is_one_row and not ours.is_listed), None)
    return (above or row) if slot.use is Use.VALUE else None


def _singular_and_plural(names: Iterable[str]) -> list[str]:
    forms: dict[object, dict[str, str]] = {}
    for name in names:
        forms.setdefault(phrase_of(*name.split()).key, {}).setdefault(name.casefold().replace("an", "a"), name)
    return next((sorted(each.values()) for each in forms.values() if len(each) > 1), [])


def _name(slot: Slot) -> str:
    return slot.name if slot.label and len(slot.name) < 40 else ""


def _alike(one: Piece, other: Piece, matches: Mapping[Piece, Piece]) -> bool:
    return one.token.key == other.token.key or matches[one].token.key == matches[other].token.key


def _mislabelled(pairs: Sequence[Pair]) -> set[Pair]:
    """The pairs in which the student's slot has another's label, while that other lacks its own."""
    by_labels: dict[tuple[frozenset[str], frozenset[str]], list[Pair]] = {}
    for ours, theirs in pairs:
        by_labels.setdefault((ours.label, theirs.label), []).append((ours, theirs))
    borrows: dict[tuple[frozenset[str], frozenset[str]], set[frozenset[str]]] = {}
    for one, other in combinations(by_labels, 2):
        for (own, given), (foreign, _) in ((one, other), (other, one)):
            if given & (foreign - own) and not given & (own - foreign):
                borrows.setdefault((own, given), set()).add(foreign)
    # Only a ring of borrowers is a swap. Any other shared word is chance.
    for _ in range(len(borrows)):
        borrowers = {own for own, _ in borrows}
        borrows = {labels: lenders for labels, lenders in borrows.items() if lenders & borrowers}
    return {pair for labels in borrows for pair in by_labels[labels]}
