"""Enough of a Java source to tell how files belong together. Internal."""

from __future__ import annotations

from typing import NamedTuple

import tree_sitter_java
from tree_sitter import Language, Parser, Query, QueryCursor

_JAVA = Language(tree_sitter_java.language())
# By neighbouring tokens rather than whole declarations, which a source that does not compile may lack.
_FACTS = Query(
    _JAVA,
    """
    (package_declaration [(identifier) (scoped_identifier)] @package)
    (["class" "interface" "enum" "record"] . (identifier) @type)
    ((void_type) . (identifier) @method)
    [(identifier) (type_identifier)] @word
    """,
)


class Outline(NamedTuple):
    package: str
    types: frozenset[str]
    has_main: bool
    words: frozenset[str]


def outline(text: str) -> Outline:
    captures = QueryCursor(_FACTS).captures(Parser(_JAVA).parse(text.encode()).root_node)
    package, types, methods, words = (
        frozenset((node.text or b"").decode() for node in captures.get(name, ()))
        for name in ("package", "type", "method", "word")
    )
    return Outline(min(package, default=""), types, "main" in methods, words)
