"""Enough of a Java source to tell how files belong together."""

from __future__ import annotations

from typing import NamedTuple

from dicegrader.java.tree import captures

# By neighbouring tokens rather than whole declarations, which a source that does not compile may lack.
_QUERY = """
    (package_declaration [(identifier) (scoped_identifier)] @package)
    (["class" "interface" "enum" "record"] . (identifier) @type)
    ((void_type) . (identifier) @method)
    [(identifier) (type_identifier)] @word
"""


class Outline(NamedTuple):
    package: str
    types: frozenset[str]
    has_main: bool
    words: frozenset[str]


def outline(text: str) -> Outline:
    found = captures(_QUERY, text)
    package = min(found["package"], default="")
    return Outline(package, frozenset(found["type"]), "main" in found["method"], frozenset(found["word"]))
