"""Asking questions of Java's syntax tree."""

from __future__ import annotations

from collections import defaultdict
from functools import cache

import tree_sitter_java
from tree_sitter import Language, Parser, Query, QueryCursor

_JAVA = Language(tree_sitter_java.language())


def captures(query: str, source: str) -> defaultdict[str, list[str]]:
    """The text of what each `@name` of a tree-sitter query finds. A source need not compile."""
    found = QueryCursor(_compiled(query)).captures(Parser(_JAVA).parse(source.encode()).root_node)
    return defaultdict(list, {name: [(node.text or b"").decode() for node in nodes] for name, nodes in found.items()})


@cache
def _compiled(query: str) -> Query:
    return Query(_JAVA, query)
