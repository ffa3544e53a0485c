"""Taking one run's output apart into the prompt, report lines and everything else. It never sees the right answer."""

from __future__ import annotations

import re
from itertools import islice

from dicegrader.labs.dice.cases import as_java_int
from dicegrader.labs.dice.items import MAX_READ_CHARS, QUESTION, SOME_PROMPT, Item, Other, Reading, Text, plain
from dicegrader.labs.dice.layouts import Layouts, Role
from dicegrader.labs.dice.sorter import Sorter
from dicegrader.labs.difference import split_lines
from dicegrader.labs.hands import DICE_COUNT, Combination
from dicegrader.records import Ending, Outcome

_MAX_FAILED_BREAKS = 10
_LINES_AT_EACH_END = 40
# A lone carriage return or a mistyped \n is wrong, but what stands on each side of it can still be read.
_FAILED_LINE_BREAK = re.compile(r"\r|(?<![yY])[/\\]n(?![a-z]|/)")
_ASKS_FOR_INPUT = re.compile(
    r"(?i)\b(?:again|another|more|continue|quit|exit|menu|choice|seed|enter|press|type|hit|choose|select|y|yes)\b"
)


def read_output(outcome: Outcome, seed: int, layouts: Layouts) -> Reading:
    output = outcome.stdout.decode("utf-8", "replace")
    reading = Reading(split_lines(output))
    texts = _after_prompt(reading, layouts, seed)
    banner = 0 if reading.prompt_is_right else _banner_length(texts, layouts.wording.prompt)
    reading.items += [Item(at, Other.UNKNOWN) for at in texts[:banner]]
    Sorter(reading, layouts, seed).sort(texts[banner:])
    _settle_tentative_claims(reading)
    _set_aside_last_prompt(reading, layouts.wording.prompt, outcome.ending)
    if outcome.ending is not Ending.FINISHED and not output.rstrip(" ").endswith("\n"):
        _excuse_cut_off_line(reading, layouts, outcome.ending)
    return reading


def _lines_worth_reading(lines: list[str], layouts: Layouts) -> list[tuple[int, str]]:
    """Numbered lines. In a flood, only the two ends are read closely; between them, only lines in our own layout."""
    if len(lines) <= 2 * _LINES_AT_EACH_END:
        return list(enumerate(lines, 1))
    middle = lines[_LINES_AT_EACH_END:-_LINES_AT_EACH_END]
    laid_out = (line for line in dict.fromkeys(middle) if len(line) <= MAX_READ_CHARS and layouts.match(line))
    kept = {_LINES_AT_EACH_END + middle.index(line) for line in islice(laid_out, _LINES_AT_EACH_END)}
    kept.update(range(_LINES_AT_EACH_END), range(len(lines) - _LINES_AT_EACH_END, len(lines)))
    return [(index + 1, lines[index]) for index in sorted(kept)]


def _after_prompt(reading: Reading, layouts: Layouts, seed: int) -> list[Text]:
    """The lines without the prompt and the echoed seed. On a pipe, the report can start on the prompt's own line."""
    prompt = layouts.wording.prompt
    texts = []
    for number, line in _lines_worth_reading(reading.lines, layouts):
        offset = 0
        for failed_break in (*islice(_FAILED_LINE_BREAK.finditer(line), _MAX_FAILED_BREAKS), None):
            end = failed_break.start() if failed_break else len(line)
            texts.append(Text(number, offset, line[offset:end]))
            offset = failed_break.end() if failed_break else end
    if texts and (texts[0].text.startswith(prompt) or texts[0].text == prompt.rstrip()):
        reading.prompt_is_right = True
        texts[0] = Text(1, len(prompt), texts[0].text[len(prompt) :])
        if not texts[0].text and prompt:
            del texts[0]
        if texts and texts[0].text in (str(seed), str(as_java_int(seed))):
            del texts[0]
    return texts


def _banner_length(texts: list[Text], prompt: str) -> int:
    """How many lines come before the prompt. The seed was not read yet, so whatever they say reports nothing."""
    wanted = prompt.strip().lower()
    exact = (index for index, at in enumerate(texts) if wanted and wanted in at.text.lower())
    similar = (index for index, at in enumerate(texts) if SOME_PROMPT.match(plain(at.text)))
    for index in (next(exact, None), next(similar, None)):
        # A prompt with no report after it is a last question instead.
        if index is not None and sum(len(re.findall(r"\d", at.text)) for at in texts[index:]) > 2 * DICE_COUNT:
            return index
    return 0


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


def _set_aside_last_prompt(reading: Reading, prompt: str, ending: Ending) -> None:
    def asks(item: Item) -> bool:
        text = plain(item.at.text)
        if item.role is not Other.UNKNOWN:
            return bool(text) and text == prompt.strip()
        # After a clean end, "Wasn't that fun?" is only a remark, and so is "Come again!".
        signs = bool(QUESTION.search(text) or text.endswith((":", ">"))) + bool(_ASKS_FOR_INPUT.search(text))
        return text == prompt.strip() or signs >= (2 if ending is Ending.FINISHED else 1)

    items = reading.items
    first_of_role = {
        item.role: index for index, item in reversed(list(enumerate(items))) if isinstance(item.role, Role)
    }
    if not first_of_role:
        return
    # A program that gets no answer may print the report, or a complaint, over and over until it is stopped.
    after_report = range(max(first_of_role.values()) + 1, len(items))
    asked = next((index for index in after_report if asks(items[index])), None)
    if asked is None or (ending is Ending.FINISHED and not all(map(asks, items[asked:]))):
        return
    reading.unanswered = items[asked].at
    while items[asked - 1].role is Other.BLANK:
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
