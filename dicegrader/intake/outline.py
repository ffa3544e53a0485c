"""A rough reading of Java source, enough to tell how files belong together. Internal."""

from __future__ import annotations

import re
from typing import NamedTuple

_COMMENT_OR_LITERAL = re.compile(r"""//[^\r\n]*|/\*.*?(?:\*/|\Z)|"(?:\\.|[^"\\\r\n])*"?|'\\?.'""", re.DOTALL)
_PACKAGE = re.compile(r"\bpackage\s+([\w.]+)\s*;")
_TYPE = re.compile(r"\b(?:class|interface|enum|record)\s+(\w+)\s*(?:[{<(]|extends\b|implements\b)")
_MAIN = re.compile(r"\bvoid\s+main\s*\(")


class Outline(NamedTuple):
    package: str
    types: frozenset[str]
    has_main: bool
    words: frozenset[str]


def outline(text: str) -> Outline:
    code = _COMMENT_OR_LITERAL.sub(" ", text)
    package = _PACKAGE.search(code)
    return Outline(
        package[1] if package else "",
        frozenset(_TYPE.findall(code)),
        _MAIN.search(code) is not None,
        frozenset(re.findall(r"\w+", code)),
    )
