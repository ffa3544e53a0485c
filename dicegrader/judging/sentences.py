"""Faults in words. Each sentence says only what its record shows."""

from __future__ import annotations

import os
import re
import unicodedata
from collections.abc import Iterator

from dicegrader.model.results import Fault
from dicegrader.model.runs import Ending
from dicegrader.text.display import printable, quote

_MAX_LINE_CHARS = 160
_WORD = re.compile(r"[0-9]+(?:\.[0-9]+)?|[^\W\d]+| +|.", re.DOTALL)
_LAST_WORDS = re.compile(r"(?:^|(?<= )).{0,40}$|.{40}$", re.DOTALL)
_NUMBER = re.compile(r"-?[0-9][0-9.,]*(?:[eE][-+]?[0-9]+)?")
_NAMES = {
    " ": "a space",
    "\t": "a tab",
    "\r": "a carriage return",
    "\n": "a line break",
    "\x1b": "an escape character (a colour code?)",
    "\ufeff": "a byte-order mark (U+FEFF)",
    "\ufffd": "a byte that is not UTF-8",
}


def described(fault: Fault) -> str:
    """A sentence, and under it the two lines."""
    return "\n".join([sentence(fault), *_lines(fault)])


def sentence(fault: Fault) -> str:
    expected, actual = _value(fault.expected), _value(fault.actual)
    answer = f"the answer for {quote(fault.subject)}" if fault.subject else "the answer"
    match fault.kind:
        case "wrong" if expected and actual:
            text = f"{answer} should be {expected}, but your program gives {actual}."
        case "wrong":
            text = "your program gives the wrong answer."
        case "missing":
            text = f"{answer} should be {expected}, but it is missing." if expected else "this answer is missing."
        case "misplaced":
            text = f"{answer} should be {expected}. Your output has that too, but not as this answer."
            text = text if expected else "this answer is not in its place in your output."
        case "surplus":
            text = f"{actual} is an answer too many." if actual else "this answer should not be there."
        case "out-of-order":
            text = f"{actual or 'this answer'} is out of order."
        case "mislabelled":
            text = f"{actual} is {answer}, but your program gives it another label."
        case "refused":
            text = f"your instructor does not accept {actual} in place of {expected}."
        case "invalid":
            return f"The lab's checker does not accept this output: {printable(fault.subject[: _MAX_LINE_CHARS * 3])}"
        case "no-file":
            return f"The file {fault.file} was not written."
        case "ending":
            ending = Ending[fault.subject].value
            return f"The program {ending.replace('exception', fault.actual or 'exception')}."
        case "wording" if fault.subject:
            text = "whatever its values, no expected line is worded and laid out like this one of yours."
        case "wording":
            text = _wording(fault.expected_line, fault.actual_line)
            text = f"after {quote(fault.expected.strip())}, {text}" if fault.expected.strip() else text
    return f"In {fault.file}, {text}" if fault.file else text[0].upper() + text[1:]


def _value(text: str) -> str:
    return text if not text or _NUMBER.fullmatch(text) else quote(text)


def _wording(expected: str | None, actual: str | None) -> str:
    if actual is None:
        return "this line is missing." if (expected or "").strip() else "a blank line is missing."
    if expected is None:
        return "this line should not be there." if actual.strip() else "there is a blank line too many."
    if expected.rstrip() != actual.rstrip():
        expected, actual = expected.rstrip(), actual.rstrip()
    wanted, found = _WORD.findall(expected), _WORD.findall(actual)
    head = len(os.path.commonprefix([wanted, found]))
    tail = len(os.path.commonprefix([wanted[head:][::-1], found[head:][::-1]]))
    lacking, extra = ("".join(words[head : len(words) - tail]) for words in (wanted, found))
    firsts = [words[head] if head < len(words) else "" for words in (wanted, found)]
    if lacking and extra and any(map(_is_unseen, firsts)):
        # It would be lost in a longer stretch.
        lacking, extra = (first * _is_unseen(first) for first in firsts)
        tail = 1
    place = (
        f"after {quote(_LAST_WORDS.findall(before)[0])}"
        if (before := "".join(found[:head]).strip())
        else "at the start of the line"
    )
    if not lacking and not extra:
        return "this line is not in its place."
    if not head and not tail and lacking and extra:
        return f"{named(extra)} should be {named(lacking)}."
    if not extra:
        return f"{place}, {named(lacking)} is missing."
    if not lacking:
        return f"{place}, {named(extra)} should not be there."
    return f"{place}, {named(extra)} should be {named(lacking)}."


def _is_unseen(text: str) -> bool:
    return text.isspace() or not text.isprintable() or text == "\ufffd"


def named(text: str) -> str:
    """In words where the eye would miss it."""
    if text in _NAMES:
        return _NAMES[text]
    if text and not text.strip(" "):
        return f"a gap of {len(text)} spaces"
    if len(text) == 1 and not (text.isascii() and text.isprintable()):
        return f"{unicodedata.name(text, 'a control character').lower()} (U+{ord(text):04X})"
    return quote(text)


def _lines(fault: Fault) -> Iterator[str]:
    both = [(line or "").rstrip("\r\n") for line in (fault.expected_line, fault.actual_line)]
    same = len(os.path.commonprefix(both))
    start = same - _MAX_LINE_CHARS // 2 if same >= _MAX_LINE_CHARS else 0
    expected, actual = (
        "..." * bool(start) + printable(line[start:][:_MAX_LINE_CHARS]) + "..." * (len(line) > start + _MAX_LINE_CHARS)
        for line in both
    )
    file, _, number = fault.site.rpartition(":")
    if expected.strip() and expected != actual:
        yield f"    expected:  {expected}"
    if actual.strip():
        yield f"    yours:     {actual}" + (f"    (printed by {printable(file)}, line {number})" if file else "")
