"""Runs whose typed lines and files are made up as the reference reads them, through Conversation.java."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import NamedTuple

from dicegrader.cases.blocks import Block, Given
from dicegrader.cases.proposing.names import Names
from dicegrader.cases.proposing.number_slots import NumberSlot
from dicegrader.cases.proposing.rows import text_columns
from dicegrader.cases.proposing.slots import EMPTY, END, END_OF_INPUT, Slot
from dicegrader.cases.proposing.text_slots import TextSlot
from dicegrader.cases.search.probe import End, Probe, Sight
from dicegrader.cases.search.subjects import Found
from dicegrader.cases.templates import Answer, Answers, Draw, Question
from dicegrader.model.runs import Case
from dicegrader.mutation.runner import Mode

_FIELD, _ENTRY = "\1", "\2"
_SPARES = 12
# Slow inputs make poor cases, so a run gets more fuel only if none ends without it.
_FIRST_FUEL, _MOST_FUEL, _FEW_PLANS = 60_000, 50_000_000, 8
_READING = re.compile(r"\b(next(?:Int|Long|Short|Byte|Double|Float|Boolean|Line)?|readLine)\s*\(")
_WHOLE = re.compile(r"(?:Integer|Long)\.(?:parse\w+|valueOf)\(\s*\w+\.(?:next|read)\w*\(\)(?:\.trim\(\))?\s*\)")
_DECIMAL = re.compile(r"(?:Double|Float)\.(?:parse\w+|valueOf)\(\s*\w+\.(?:next|read)\w*\(\)(?:\.trim\(\))?\s*\)")
_PLAIN_FILE_NAME = re.compile(r"(?:\w[\w .-]*/)*\w[\w .-]{0,60}")


@dataclass(eq=False)
class Place:
    """Where the reference reads."""

    key: str
    slot: Slot
    prompt: str
    reads_a_token: bool
    may_end: bool
    """Whether the program looks to see if there is more."""
    ender: str | None = None
    """An answer that has ended its loop, and that its slot would not give."""
    closers: dict[str, None] = field(default_factory=dict)
    """The keys that have been its last answer in a run that ended well."""


class Read(NamedTuple):
    place: Place
    answer: str
    file: str
    """Empty for what is typed."""
    is_joined: bool
    """Whether a person would put it on the line of the one before."""


@dataclass
class Places:
    """Those of one reference. `samples` are the lines of data files that lie beside it."""

    probe: Probe
    names: Names
    literals: Sequence[str]
    samples: Sequence[str] = ()
    known: dict[str, Place] = field(default_factory=dict)
    file_names: int = 0

    def add(self, key: str, method: str, where: str, prompt: str, sample: Sequence[str]) -> None:
        owner, _, number = where.rpartition(":")
        source = next((each.source for each in self.probe.solution.build.classes if each.name == owner), None)
        lines = source.text.split("\n")[int(number) - 1 :][:6] if source and number.isdigit() else [""]
        if method in ("hasNext", "hasNextLine") and (later := next(filter(None, map(_READING.search, lines)), None)):
            lines, reading = [later.string], later[1]
        else:
            reading = method.replace("hasNext", "next")
        named = re.findall(r"(\w+)\s*(?:\[.*\]\s*)?=[^=;]*?(?:next|read)", lines[0] if lines else "")
        hint = named[0] if len(named) == 1 else "".join(re.findall(r"[A-Za-z]{3,}", prompt)[-1:]).lower() or "value"
        line, is_token = "".join(lines[:1]), reading.startswith("next") and reading != "nextLine"
        slot: Slot
        if re.search("Double|Float|Decimal", reading) or _DECIMAL.search(line):
            slot = NumberSlot(self.names, hint, prompt, is_decimal=True)
        elif re.search("Int|Long|Short|Byte", reading) or _WHOLE.search(line):
            slot = NumberSlot(self.names, hint, prompt, largest=10**15 if "Long" in reading + line else 2**31 - 1)
            slot.is_seed |= bool(re.search(r"new [\w.]*Random\(.*next", line))
        else:
            slot = TextSlot(self.names, hint, prompt, "word" if is_token else "line", self.literals)
            slot.lessons.keys = dict.fromkeys(("true", "false") if "Boolean" in reading else ())
            slot.good = [each for each in sample if slot.accepted(each) == each][:20]
            slot.rows = () if is_token else sample
            slot.columns = [] if sample else text_columns(self.samples)
            if slot.good and not is_token and re.match(r"\s*\w+\.\w+\(\);", line):
                # A heading, which the reference passes over.
                slot.fix(sample[0])
        may_end = method not in ("next", "nextLine") and not re.fullmatch("next[A-Z].*", method)
        self.known[key] = Place(key, slot, prompt.strip().rpartition("\n")[2], is_token, may_end)


class _Extent(Question):
    """How much was read of one file, or typed. Its answers say only that, and how the reading ended."""

    def __init__(self, is_typed: bool) -> None:
        self._is_typed, self.least, self.most = is_typed, 10**6, 0

    def changed(self, answer: str, random: Random) -> str:
        return answer

    def size_of(self, answer: str) -> int:
        return 0

    def oddities(self, answer: str) -> tuple[str, ...]:
        count, ending = answer[1:].split(" ")
        is_empty = ending != "value" and int(count) <= self.least <= self.most - 3
        return (EMPTY,) * is_empty + (END_OF_INPUT,) * (ending == "end" and self._is_typed)


class Dialogue:
    """A subject. `block` has its call or its arguments, if it has any."""

    def __init__(self, block: Block, places: Places) -> None:
        self.block, self._places, self._probe = block, places, places.probe
        self.random = Random(block.name)
        self._own: dict[Question, Place] = {}
        self._extents: dict[str, _Extent] = {}
        self._fuel, self._has_ended = _FIRST_FUEL, False
        self.ends_typing = True
        """Whether what is typed may simply end."""

    def fresh_plan(self) -> Draw:
        answers = Answers((), lambda question: question.fresh(self.random))
        self.block.case(answers, 0)
        turns = self.random.randint(1, 8)
        planned = [(slot, slot.fresh(self.random)) for slot in self._own for _ in range(turns)]
        return Draw((*answers.given, *planned), self.random.getrandbits(47))

    def tried(self, plans: Sequence[Draw], *, with_pairs: bool = False, is_steady: bool = False) -> list[Found]:
        """If it `is_steady`, what a plan leaves open depends on its pin alone."""
        started = [self._started(plan, Random(plan.pin) if is_steady else self.random) for plan in plans]
        if started and self._own:
            spares = self._spares(Random(0) if is_steady else self.random)
            started[0] = started[0][0], replace(started[0][1], stdin=started[0][1].stdin + spares.encode())
        sights = self._probe.watch(
            [case for _, case in started], Mode.CONVERSES | Mode.LOGS_PAIRS * with_pairs, self._fuel
        )
        self._has_ended |= any(each.end is not End.STOPPED or bool(each.conversation) for each in sights)
        if plans and not self._has_ended and self._fuel < _MOST_FUEL:
            self._fuel *= 30
            return self.tried(plans[:_FEW_PLANS], with_pairs=with_pairs)
        return [self._found(given, case, sight) for (given, case), sight in zip(started, sights, strict=True)]

    def _started(self, plan: Draw, random: Random) -> tuple[list[Answer], Case]:
        answers = Answers(plan.answers, lambda question: question.fresh(random))
        case = self.block.case(answers, plan.pin or self.random.getrandbits(47))
        waiting: dict[str, list[str]] = {}
        for question, answer in plan.answers if self._own else ():
            if place := self._own.get(question):
                waiting.setdefault(place.key, []).append(answer)
        entries = (_FIELD.join(("=", key, *own)) for key, own in waiting.items())
        return answers.given, replace(case, stdin=_ENTRY.join((str(case.pin), *entries)).encode())

    def _spares(self, random: Random) -> str:
        entries = ""
        for place in self._own.values():
            slot = place.slot
            enders = [
                *[END] * (place.may_end and (self.ends_typing or place.ender == END)),
                *filter(None, [place.ender]),
            ]
            keys = [each for each in slot.lessons.keys if slot.accepted(each) == each] if not slot.is_fixed else []
            keys = list(place.closers) or keys
            # Enough of them to end a loop soon, even where the slot is fitted to what goes round it.
            closing = [*enders * 2, *(keys * (1 + 2 // len(keys)) if keys and len(keys) < _SPARES else ())]
            entries += _ENTRY + _FIELD.join(("+", place.key, *(slot.fresh(random) for _ in range(_SPARES)), *closing))
        return entries

    def _found(self, given: list[Answer], case: Case, sight: Sight) -> Found:
        if not sight.conversation:
            return Found(Draw(tuple(given), case.pin), replace(case, stdin=b""), sight)
        reads, written = self.reads_in(sight)
        answers = [*given, *((each.place.slot, each.answer) for each in reads)]
        texts: dict[str, str] = {}
        for read in reads:
            before = texts.get(read.file, "")
            texts[read.file] = (
                before if read.answer == END else (before[:-1] + " " if read.is_joined else before) + read.answer + "\n"
            )
        for name in texts:
            own = [each for each in reads if each.file == name]
            last, extent = own[-1], self._extents.setdefault("file" * bool(name), _Extent(not name))
            is_closing = last.answer in last.place.slot.lessons.keys or last.place.slot.oddities(last.answer)
            answers.append((extent, f"#{len(own)} {'end' if last.answer == END else 'key' if is_closing else 'value'}"))
            if not sight.end:
                extent.least, extent.most = min(extent.least, len(own)), max(extent.most, len(own))
        for place, answer in {each.place: each.answer for each in reads if not sight.end}.items():
            place.closers.update({answer: None} if answer in place.slot.lessons.keys else {})
        self._fix_file_names([name for name in texts if name], written, answers)
        files = tuple((name, text) for name, text in texts.items() if name)
        if not all(_PLAIN_FILE_NAME.fullmatch(name) for name in (*dict(files), *written)):
            sight = Sight(conversation=sight.conversation)
        whole = Given(texts.get("") or None, case.arguments, files, case.call, case.pin)
        return Found(Draw(tuple(answers), case.pin), whole.case(self.block.name, written), sight)

    def reads_in(self, sight: Sight) -> tuple[list[Read], tuple[str, ...]]:
        """And the files that the run wrote."""
        reads: list[Read] = []
        written: dict[str, None] = {}
        is_prompted = False
        for entry in sight.conversation.split(_ENTRY)[:-1]:
            key, *fields = entry.split(_FIELD)
            if not key:
                written[fields[0].removeprefix("./")] = None
                continue
            answer, file, flags = fields[:3]
            if key not in self._places.known:
                earlier = sum(each.file == file for each in reads)
                method, where, prompt = fields[3:6]
                self._places.add(
                    key, method, where, prompt * (not file), self._places.samples[earlier:] if file else ()
                )
            place = self._places.known[key]
            self._own.setdefault(place.slot, place)
            last = reads[-1] if reads and reads[-1].file == file.removeprefix("./") and answer != END else None
            is_joined = bool(
                last and (file or is_prompted) and _share_a_line(last, place, flags.replace("p", "" if file else "p"))
            )
            is_prompted = "p" in flags or is_joined
            reads.append(Read(place, answer, file.removeprefix("./"), is_joined))
        return reads, tuple(written)

    def _fix_file_names(self, read: Sequence[str], written: Sequence[str], answers: Sequence[Answer]) -> None:
        """An answer that names a file is always the same."""
        for name in (each for each in (*read, *written) if each not in self._places.literals):
            for slot, answer in answers:
                is_named = answer and (answer == name or re.fullmatch(re.escape(answer) + r"\.[a-z]+", name))
                if (
                    isinstance(slot, TextSlot)
                    and is_named
                    and not slot.is_fixed
                    and not any(it == answer and each is not slot for each, it in answers)
                ):
                    self._places.file_names += 1
                    number = str(self._places.file_names) if self._places.file_names > 2 else ""
                    stem = ("data" if self._places.file_names == 1 else "input") if name in read else "output"
                    slot.fix(stem + number + ".txt" * (answer == name))

    @property
    def places(self) -> Mapping[Question, Place]:
        return self._own


def _share_a_line(last: Read, place: Place, flags: str) -> bool:
    """`flags` say what came between: printing, a loop's turn, or a loop's end."""
    if not (last.place.reads_a_token and place.reads_a_token):
        return False
    if place.may_end and place is not last.place:
        # A loop's test asks for it. That starts a new record, unless numbers follow a name.
        return not flags.strip("t") and isinstance(last.place.slot, TextSlot) and isinstance(place.slot, NumberSlot)
    if place is last.place:
        return last.is_joined and not flags.strip("t")
    # A value that the loop's test has asked for comes before the turn that it belongs to.
    return not (flags.strip("t") if last.place.may_end else flags)
