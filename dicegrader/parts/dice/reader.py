"""Taking one run's output apart into the prompt, report lines and everything else. It never sees the right answer."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice, pairwise

from dicegrader.judging.difference import split_lines
from dicegrader.judging.lines import Line, lines_of
from dicegrader.judging.templates import Row, Template, Templates, Use
from dicegrader.model.runs import Case, Ending, Outcome
from dicegrader.parts.dice.cases import as_java_int, seed_of
from dicegrader.parts.dice.hands import Combination
from dicegrader.parts.dice.items import Item, Other, Reading, plain
from dicegrader.parts.dice.layouts import Layouts, Role
from dicegrader.parts.dice.series import row_of, split_run_on
from dicegrader.parts.dice.sorter import Filled, Sorter

_MAX_FAILED_BREAKS = 10
_LINES_AT_EACH_END = 40
# The quick cases come first, and hold every hand.
SAMPLE_RUNS = 266
_MIN_SIGHTINGS = 5
# A lone carriage return or a mistyped \n is wrong, but what stands on each side of it can still be read.
_FAILED_LINE_BREAK = re.compile(r"\r|(?<![yY])[/\\]n(?![a-z]|/)")


class Reader:
    """Reads the runs of one program."""

    def __init__(self, layouts: Layouts, outcomes: Mapping[Case, Outcome]) -> None:
        self._layouts = layouts
        self._roles: dict[tuple[Template, ...], Role] = {}
        self._sample = dict(islice(outcomes.items(), SAMPLE_RUNS))
        self._sample_readings: dict[Case, Reading] = {}

    def read(self, case: Case, outcome: Outcome) -> Reading:
        if self._sample.get(case) is not outcome:
            return self._read(case, outcome)
        if case not in self._sample_readings:
            self._sample_readings[case] = self._read(case, outcome)
        return self._sample_readings[case]

    def _read(self, case: Case, outcome: Outcome) -> Reading:
        reading, lines = self._open(case, outcome)
        matches = [self._layouts.match(at.text) for at in lines]
        laid_out = [Item(at, *match, laid_out_right=True) for at, match in zip(lines, matches, strict=True) if match]
        if len(laid_out) == len(lines):
            reading.items += laid_out
        else:
            templates = dict(zip(lines, self._templates.of(_rows(lines)), strict=True))
            reading.items += Sorter(self._layouts, self._roles).sort([Filled.of(*entry) for entry in templates.items()])
            _set_aside_last_prompt(reading, templates)
        crowded = {one.number for one, other in pairwise(lines) if one.number == other.number and not one.asks}
        reading.items = [
            item._replace(laid_out_right=False) if item.at.number in crowded else item for item in reading.items
        ]
        _settle_tentative_claims(reading)
        if outcome.ending is not Ending.FINISHED and not outcome.stdout.rstrip(b" ").endswith(b"\n"):
            _excuse_cut_off_line(reading, self._layouts, outcome.ending)
        return reading

    @cached_property
    def _templates(self) -> Templates:
        runs = [(_forms_of_seed(case), _rows(self._open(case, outcome)[1])) for case, outcome in self._sample.items()]
        templates = Templates(runs, _MIN_SIGHTINGS)
        if any(Use.VALUE in template.slots for _, rows in runs for template in templates.of(rows)):
            return templates
        # The dice never change, and are still dice.
        return Templates(runs, len(runs) + 1)

    def _open(self, case: Case, outcome: Outcome) -> tuple[Reading, list[Line]]:
        """A reading of what was shown before the seed was read, and the lines that follow the prompt and the echo."""
        reading = Reading(split_lines(outcome.stdout.decode("utf-8", "replace")))
        prompt = self._layouts.wording.prompt
        shown = [
            at._replace(text=at.text.rstrip(" \t\r\n")) for at in lines_of(outcome) if at.number <= len(reading.lines)
        ]
        lines = [part for at in _worth_reading(shown, self._layouts) for part in _parts(at, self._layouts)]
        if lines and (reading.lines[0].startswith(prompt) or reading.lines[0] == prompt.rstrip()):
            # A program that buffers its output shows the prompt only after it has read.
            reading.prompt_is_right = True
            lines = [at.after(max(0, len(prompt) - at.offset)) if at.number == 1 else at for at in lines]
            lines = [at for at in lines if at.text or at.number > 1 or not prompt]
            is_echoed = lines and lines[0].text in (case.input, str(as_java_int(seed_of(case))))
            return reading, lines[1:] if is_echoed else lines
        opening = next((index + 1 for index, at in enumerate(lines) if at.asks), 0)
        # With nothing printed after it, the first read is a last question instead.
        if opening < len(lines) and outcome.reads[:1] != (0,):
            reading.items, lines = [Item(at, Other.UNKNOWN) for at in lines[:opening]], lines[opening:]
        return reading, lines


def _forms_of_seed(case: Case) -> tuple[int, int]:
    return seed_of(case), abs(as_java_int(seed_of(case)))


def _rows(lines: Sequence[Line]) -> list[Row]:
    return [row_of(plain(at.text)) for at in lines]


def _worth_reading(lines: list[Line], layouts: Layouts) -> list[Line]:
    """In a flood, only the two ends are read closely; between them, only lines in our own layout."""
    if len(lines) <= 2 * _LINES_AT_EACH_END:
        return lines
    distinct = {at.text: at for at in reversed(lines[_LINES_AT_EACH_END:-_LINES_AT_EACH_END])}
    middle = sorted(at for at in distinct.values() if layouts.match(at.text))[:_LINES_AT_EACH_END]
    return [*lines[:_LINES_AT_EACH_END], *middle, *lines[-_LINES_AT_EACH_END:]]


def _parts(line: Line, layouts: Layouts) -> Iterator[Line]:
    """The report lines in a line whose breaks are mistyped or missing."""
    start = 0
    for text in _FAILED_LINE_BREAK.split(line.text, _MAX_FAILED_BREAKS):
        pieces = () if layouts.match(text) else split_run_on(plain(text))
        for piece in pieces if len(pieces) > 1 else (text,):
            start = max(start, line.text.find(piece, start))
            yield line._replace(offset=line.offset + start, text=piece)
            start += len(piece)


def _settle_tentative_claims(reading: Reading) -> None:
    """A line such as "No pairs" is the claim where it stands alone, and a mere remark beside a plainer one."""
    plainly_given = {item.role for item in reading.items if not item.tentative}
    with_faces = {item.value.kind for item in reading.items if isinstance(item.value, Combination) and item.value.faces}

    def is_remark(item: Item) -> bool:
        claim = item.value
        if not isinstance(claim, Combination):
            return False
        # "fullHouse = true" beside the full house's own line adds no claim.
        return (item.tentative and item.role in plainly_given) or (not claim.faces and claim.kind in with_faces)

    reading.items = [Item(item.at, Other.REMARK) if is_remark(item) else item for item in reading.items]


def _set_aside_last_prompt(reading: Reading, templates: Mapping[Line, Template]) -> None:
    items = reading.items
    first_of_role = {item.role: at for at, item in reversed(list(enumerate(items))) if isinstance(item.role, Role)}
    # A program that gets no answer may print the report, or a complaint, over and over until it is stopped.
    after_report = range(max(first_of_role.values(), default=len(items)) + 1, len(items))
    if (asked := next((index for index in after_report if items[index].at.asks), None)) is None:
        return
    reading.unanswered = items[asked].at
    # A menu belongs to the question.
    while asked > after_report.start and templates[items[asked - 1].at].is_usual:
        asked -= 1
    del items[asked:]


def _excuse_cut_off_line(reading: Reading, layouts: Layouts, ending: Ending) -> None:
    """A line that a crash or a limit cut short is not in a wrong layout."""
    if not reading.items or reading.unanswered:
        return
    last = reading.items[-1]
    if ending is Ending.OUTPUT_LIMIT or layouts.starts_a_line(last.at.text):
        is_report = isinstance(last.role, Role)
        reading.items[-1] = last._replace(laid_out_right=True) if is_report else Item(last.at, Other.CUT_OFF)
