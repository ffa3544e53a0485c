"""A brace too many or too few. javac reports it far from its place, which the indentation shows."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from dicegrader.java.editing import Splice
from dicegrader.mutation.changes import Change, Mistake, change
from dicegrader.repair.slips.punctuation import tokens_in

_FOR_A_MISFIT = 0.4
_FOR_AN_ODD_PLACE = 0.3


class _Brace(NamedTuple):
    offset: int
    mark: str
    indent: int
    """Of its line."""


class _Line(NamedTuple):
    """From its first token to its last."""

    start: int
    end: int
    indent: str


def brace_changes(file: str, text: str) -> Iterator[Change]:
    lines: dict[int, _Line] = {}
    braces = []
    for token in tokens_in(text):
        start = text.rfind("\n", 0, token.start()) + 1
        indent = re.sub(r"[^ \t].*", "", text[start : token.start()])
        line = lines[start] = lines.get(start, _Line(token.start(), 0, indent))._replace(end=token.end())
        if token[0] in ("{", "}"):
            braces.append(_Brace(token.start(), token[0], _width(line.indent)))
    surplus = sum(1 if brace.mark == "{" else -1 for brace in braces)
    if not surplus:
        return
    extra, missing = ("{", "}") if surplus > 0 else ("}", "{")
    options = [
        (0.1, [each for each in braces if each != brace], f"{extra} is taken out", brace.offset, brace.offset + 1, "")
        for brace in braces
        if brace.mark == extra
    ]
    for odd, at, indent, new in (_closings if surplus > 0 else _openings)(text, list(lines.values())):
        with_it = sorted([*braces, _Brace(at - (text[at : at + 1] in "{}"), missing, _width(indent))], key=_place)
        options.append((odd, with_it, f"{missing} is added", at, at, new))
    misfits = [_misfits(option[1]) for option in options]
    for misfit, (odd, _, brief, start, end, new) in zip(misfits, options, strict=True):
        cost = 0.9 + odd + _FOR_A_MISFIT * (misfit - min(misfits))
        yield change(cost, Mistake.PUNCTUATION, brief, Splice(file, start, end, new))


def _place(brace: _Brace) -> int:
    return brace.offset


def _width(indent: str) -> int:
    return len(indent.expandtabs(4))


def _closings(text: str, lines: list[_Line]) -> Iterator[tuple[float, int, str, str]]:
    """After each line, for each block that the indentation has open there. The latest place is the likeliest."""
    indents: list[str] = []
    for line, following in zip(lines, [*lines[1:], None], strict=True):
        indents = [each for each in indents if _width(each) < _width(line.indent)]
        code = text[line.start : line.end]
        if not code.endswith((";", "}")):
            indents.append(line.indent)
            continue
        if code.count("{") > code.count("}"):
            at = line.end - code.endswith(";") * ("= {" in code or "]{" in code or "] {" in code)
            yield 0, at, line.indent, "}" if at < line.end else " }"
        if following and text.startswith(("else", "catch", "while"), following.start):
            yield -0.05, following.start, following.indent, "} "
        line_end = len(text) if (found := text.find("\n", line.end)) < 0 else found
        for indent in indents[-1:] or [""]:
            is_odd = following is not None and _width(following.indent) > _width(indent)
            yield _FOR_AN_ODD_PLACE * is_odd - line.end / 1e7, line_end, indent, f"\n{indent}}}"


def _openings(text: str, lines: list[_Line]) -> Iterator[tuple[float, int, str, str]]:
    for line, following in pairwise(lines):
        code = text[line.start : line.end]
        if not code.endswith((";", "{", "}")):
            yield _FOR_AN_ODD_PLACE * (_width(following.indent) <= _width(line.indent)), line.end, line.indent, " {"
        elif code.count("}") > code.count("{") and (head := re.search(r"= |\) ", code)):
            yield 0, line.start + head.end(), line.indent, "{"


def _misfits(braces: list[_Brace]) -> int:
    """The pairs whose lines are indented differently, and the closing braces that close nothing."""
    count, opened = 0, []
    for brace in braces:
        if brace.mark == "{":
            opened.append(brace.indent)
        else:
            count += not opened or opened.pop() != brace.indent
    return count
