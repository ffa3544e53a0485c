"""The whole search of one reference: for what it reaches, then for the options that suit it, then on from there."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from dicegrader.cases.blocks import Block
from dicegrader.cases.proposing.arguments import Arguments
from dicegrader.cases.proposing.calls import Calls, Target
from dicegrader.cases.proposing.dialogue import Dialogue, Places
from dicegrader.cases.proposing.explored import Explored
from dicegrader.cases.proposing.fitting import fit_slots
from dicegrader.cases.proposing.grids import size_rows
from dicegrader.cases.proposing.learning import Teacher
from dicegrader.cases.proposing.names import Names
from dicegrader.cases.proposing.number_slots import NumberSlot
from dicegrader.cases.proposing.odd_inputs import mixed_plans, odd_plans, shifted_plans
from dicegrader.cases.proposing.signatures import Api, Signature
from dicegrader.cases.proposing.slots import EMPTY, END, END_OF_INPUT, NEGATIVE, NULL, OTHER, ZERO, Slot
from dicegrader.cases.proposing.targets import Main, targets_of
from dicegrader.cases.proposing.text_slots import TextSlot
from dicegrader.cases.search.features import OUTCOME, RAN, Use, anywhere, feature_at, kind_of, site_of
from dicegrader.cases.search.probe import End, Probe
from dicegrader.cases.search.search import Search, cost_of
from dicegrader.cases.search.subjects import Found
from dicegrader.java.literals import literals_of

_FIRST_WORK, _FITTING_WORK, _SECOND_WORK, _SIMPLIFYING_WORK = 16_000, 12_000, 8_000, 3_000
_LEAST_WORK = 250
_USUAL_RUNS = 240
_LONGEST_LITERAL = 16
_TESTS_FOR_A_NUMBER = re.compile(
    r"NumberFormatException|catch \((Runtime)?Exception|matche[sr]|isDigit|isLetter|hasNextInt|'[0-9]'"
)
_DATES_AND_TIMES = ("2024-02-29", "2019-11-05", "09:30", "2024-02-29T09:30:00")
_PARSED_FIELD = re.compile(r"(\w+)\s*=\s*\w+\.(?:parse\w+|valueOf)\(\s*\w+\[([0-9])\]")
_MOST_ODD_RUNS = 1200
_TRIALS_OF_SIZES, _TOO_MANY_CRASHES = 30, 0.25

Tell = Callable[[str], object]


class Exploration:
    """`samples` are the lines of a data file that shows the form of those to make up."""

    def __init__(self, probe: Probe, samples: Sequence[str] = ()) -> None:
        numbers = sorted(literals_of(probe.solution.build.sources).numbers)
        self.probe, self.names, self._teacher = probe, Names([f"{each:f}" for each in numbers]), Teacher(probe)
        self._literals = [
            each for each in self._teacher.texts if 0 < len(each) <= _LONGEST_LITERAL or re.fullmatch(r"\S+\.\w+", each)
        ]
        if any(re.search(r"Local(Date|Time)\w*\.parse", each.text) for each in probe.code.roots.values()):
            self._literals += _DATES_AND_TIMES
        elif ":" in self._literals and 60 in numbers:
            self._literals.append(_DATES_AND_TIMES[2])
        self._places = Places(probe, self.names, self._literals, samples)
        self.subjects: list[Explored] = []
        self._covered: set[tuple[object, str]] = set()

    def add_main(self, main: Main) -> None:
        self.subjects += map(self._subject, targets_of(main, self.names, self._literals))

    def add_calls(self, is_wanted: Callable[[Signature], bool] = lambda _: True) -> None:
        api = Api(self.probe.code)
        free, tied = (
            Calls(api, self.names, Arguments(api, self.names, self._literals, ties_sizes=ties)).targets(is_wanted)
            for ties in (False, True)
        )
        for one, other in zip(map(self._subject, free), map(self._subject, tied), strict=True):
            crashes = self._crashes(one)
            # Two arrays that must be as long as each other, or a grid that must be square.
            is_tied = crashes > _TOO_MANY_CRASHES and self._crashes(other) < crashes - _TOO_MANY_CRASHES
            self.subjects.append(other if is_tied else one)

    def _crashes(self, subject: Explored) -> float:
        runs = subject.dialogue.tried([subject.dialogue.fresh_plan() for _ in range(_TRIALS_OF_SIZES)])
        return sum(each.sight.end is End.CRASHED for each in runs) / len(runs)

    def _subject(self, target: Target) -> Explored:
        call = self.names.parse(target.call) if target.call else None
        block = Block(target.name, "", call=call, arguments=tuple(map(self.names.parse, target.arguments)))
        dialogue = Dialogue(block, self._places)
        return Explored(target, dialogue, Search(self.probe, dialogue, self._teacher.learn))

    def run(self, tell: Tell) -> None:
        tell("Searching for inputs that reach each branch")
        self._search(_FIRST_WORK, patience=6)
        # A hash function, say, overflows on purpose.
        self.probe.minds_shakiness = any(each.is_sound for it in self.subjects for each in it.search.kept)
        tell("Fitting ranges and forms to them")
        self._fit()
        known = self._statements_reached()
        self._search(_SECOND_WORK, patience=3)
        if any(isinstance(each, TextSlot) for each in self._slots()) and self._statements_reached() - known:
            # A form that has only now been found belongs in the templates too.
            self._fit()
            self._search(_SECOND_WORK / 2, patience=2)
        self._note_rules()
        for subject in self.subjects:
            subject.shifted = subject.dialogue.tried([*shifted_plans(subject), *mixed_plans(subject)])
            plans = list(dict.fromkeys(odd_plans(subject)))
            subject.odd = subject.dialogue.tried(plans[:: len(plans) * len(self.subjects) // _MOST_ODD_RUNS + 1])
            subject.search.add(subject.odd)
        self._note_rules()
        self._covered = {
            way
            for it in self.subjects
            for each in it.ruling
            for way in _beyond_its_keys(each)
            if way[1] not in (NULL, END_OF_INPUT)
        }
        # A test such as `amount > 0` is a rule for what lies below zero too.
        self._covered |= {
            (slot, NEGATIVE)
            for slot, way in self._covered
            if way == ZERO and isinstance(slot, NumberSlot) and {"0", "1"} & slot.lessons.limits.keys()
        }
        for subject in self.subjects:
            # What every run has is the form of the input, as with a negative number that ends it.
            if runs := [each.oddities for each in subject.search.kept if each.is_sound]:
                self._covered |= frozenset.intersection(*runs)
        for subject in self.subjects:
            search = subject.search
            found = (*search.kept, *search.near.values(), *subject.usual, *subject.odd, *search.sample)
            sound = {each.case.input: each for each in found if each.is_sound}
            subject.pool = sorted(sound.values(), key=lambda each: (len(self.doubts(each)), cost_of(each)))

    def _fit(self) -> None:
        self._offer_shapes()
        known = {it.dialogue: list(filter(lambda each: each.is_sound, it.search.kept)) for it in self.subjects}
        for subject in self.subjects:
            _note_endings(subject)
            size_rows(subject)
        fit_slots(self.probe, {dialogue: runs for dialogue, runs in known.items() if runs}, _FITTING_WORK)
        for subject in self.subjects:
            _note_endings(subject)
            size = max(30, _USUAL_RUNS // len(self.subjects))
            subject.usual = subject.dialogue.tried([subject.dialogue.fresh_plan() for _ in range(size)])
            oddities = [each.oddities for each in subject.usual if each.ends_well]
            subject.forms = frozenset.intersection(*oddities) if oddities else frozenset()
            subject.search.reconsider()
            subject.search.add(subject.usual)
        for slot in self._slots():
            slot.is_exploring = True

    def _search(self, work: float, patience: int) -> None:
        for at, subject in enumerate(self.subjects):
            before = self.probe.work
            subject.search.run(max(_LEAST_WORK, work / (len(self.subjects) - at)), patience, self._has_reached_all)
            work -= self.probe.work - before
            subject.search.simplify(max(_LEAST_WORK, _SIMPLIFYING_WORK / len(self.subjects)))

    def _statements_reached(self) -> set[int]:
        seen = (feature for it in self.subjects for feature, each in it.search.plainest.items() if each.is_sound)
        return {site_of(feature) for feature in seen if kind_of(feature) == RAN}

    def _has_reached_all(self) -> bool:
        seen = {
            anywhere(feature) for it in self.subjects for feature, each in it.search.plainest.items() if each.is_sound
        }
        sites = self.probe.watched.sites.items()
        wanted = [feature_at(number) for number, site in sites if site.use is Use.STATEMENT]
        wanted += [
            feature_at(number, OUTCOME, holds) for number, site in sites if site.use is Use.TEST for holds in (0, 1)
        ]
        return seen.issuperset(wanted)

    def _slots(self) -> list[Slot]:
        asked = (question for it in self.subjects for each in it.search.kept for question, _ in each.draw.answers)
        return [each for each in dict.fromkeys(asked) if isinstance(each, Slot)]

    def _offer_shapes(self) -> None:
        for slot in (each for each in self._slots() if not each.is_fixed):
            slot.fitted = None
            slot.reconsider()
        for subject in self.subjects:
            subject.search.reconsider()
            subject.search.simplify(max(_LEAST_WORK, _SIMPLIFYING_WORK / len(self.subjects)))
        has_decimals = any(
            re.search(r"(Double|Float)\.(parse|valueOf)", each.text) for each in self.probe.code.roots.values()
        )
        parsed = (_PARSED_FIELD.findall(each.text) for each in self.probe.code.roots.values())
        tells_them_apart = any(_TESTS_FOR_A_NUMBER.search(each.text) for each in self.probe.code.roots.values())
        field_names = {int(place): name for found in parsed for name, place in found}
        for subject in self.subjects:
            plainest = [
                each
                for feature, each in subject.search.plainest.items()
                if self.probe.is_rule(feature) and each.sight.end is End.ENDED and not each.sight.is_shaky
            ]
            # Those that get furthest first.
            for found in sorted(
                {id(each): each for each in plainest}.values(), key=lambda each: -len(each.sight.features)
            ):
                for text, answer in found.draw.answers:
                    if isinstance(text, TextSlot) and answer != END and not text.oddities(answer):
                        text.shapes.samples.append(answer)
                        text.shapes.tells_numbers_from_words = tells_them_apart
                        text.shapes.may_hold_decimals, text.shapes.field_names = has_decimals, field_names
        for slot in self._slots():
            slot.reconsider()

    def _note_rules(self) -> None:
        rules = {
            subject: {
                feature: each
                for feature, each in subject.search.plainest.items()
                if self.probe.is_rule(feature) and each.is_sound
            }
            for subject in self.subjects
        }
        plain = {
            (subject, feature)
            for subject, own in rules.items()
            for feature, each in own.items()
            if each.oddities <= subject.forms
        }
        plain_anywhere = {anywhere(feature) for _, feature in plain}
        for subject, own in rules.items():
            needed = (
                each
                for feature, each in own.items()
                if (subject, feature) in plain or anywhere(feature) not in plain_anywhere
            )
            subject.ruling = sorted({id(each): each for each in needed}.values(), key=cost_of)

    def doubts(self, found: Found, *, is_ruling: bool = False) -> list[str]:
        """What is odd about an input, and is not the subject of any rule of the reference's."""
        # That the reference has a rule for one malformed input says nothing of others.
        is_strict = not is_ruling and found.case.call is None
        return sorted(
            {
                way
                for question, way in _beyond_its_keys(found)
                if (question, way) not in self._covered
                or (is_strict and way != EMPTY and (way == OTHER or isinstance(question, TextSlot)))
            }
        )


def _beyond_its_keys(found: Found) -> set[tuple[object, str]]:
    """Its oddities. That -1 ends the input is no rule for other negative numbers."""
    answers = found.draw.answers
    others = (
        (asked, it)
        for asked, it in answers
        if not (isinstance(asked, NumberSlot) and it[0] == "-" and it in asked.lessons.keys)
    )
    return {(question, way) for question, answer in others for way in question.oddities(answer)}


def _note_endings(subject: Explored) -> None:
    """How the plainest runs bring each loop to its end."""
    runs = sorted((each for each in subject.search.kept if each.ends_well), key=cost_of)
    subject.dialogue.ends_typing = False
    for slot, place in subject.dialogue.places.items():
        own = ([answer for question, answer in each.draw.answers if question is slot] for each in runs)
        last = next((answers[-1] for answers in own if len(answers) > 1), None)
        if last == "" and isinstance(slot, TextSlot):
            # An empty line that ends a loop is one of its commands.
            slot.lessons.keys[last] = place.closers[last] = None
            slot.reconsider()
        place.ender = last if last is not None and (last == END or slot.oddities(last)) else None
