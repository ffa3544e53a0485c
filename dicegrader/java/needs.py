"""What a program expects to be given, beside standard input."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from dicegrader.java.tree import captures
from dicegrader.model.submissions import SourceFile

_QUERY = """
    (method_declaration
        name: (identifier) @name (#eq? @name "main")
        parameters: (formal_parameters (_ [(identifier) (variable_declarator)] @parameter)))
    [(identifier) (type_identifier)] @word
    (string_literal) @text
    (object_creation_expression type: (_) @made (#match? @made "(Writer|PrintStream|OutputStream)$")) @writing
    (method_invocation name: (identifier) @called (#match? @called "^(write|writeString|newBufferedWriter)$")) @writing
    (variable_declarator value: (string_literal)) @constant
"""
_FILE_CLASSES = frozenset({"File", "FileReader", "FileInputStream", "FileWriter", "Files", "Paths", "Path"})


class Needs(NamedTuple):
    uses_arguments: bool
    """Whether main uses its parameter."""
    opens_files: bool
    file_names: tuple[str, ...]
    written_names: tuple[str, ...]
    """Those of `file_names` that it plainly opens for writing."""


def needs_of(sources: Iterable[SourceFile]) -> Needs:
    found = captures(_QUERY, "\n".join(source.text for source in sources))
    uses_arguments = any(found["word"].count(name) > found["parameter"].count(name) for name in found["parameter"])
    texts = [text[1:-1] for text in found["text"]]
    names = sorted({text for text in texts if re.fullmatch(r"[\w/-]+\.[a-z]{2,4}", text)})
    writing = " ".join(found["writing"])
    writing += " ".join(
        each for each in found["constant"] if each.partition("=")[0].strip() in re.findall(r"\w+", writing)
    )
    written = [name for name in names if f'"{name}"' in writing]
    opens_files = bool(written) or not _FILE_CLASSES.isdisjoint(found["word"])
    return Needs(uses_arguments, opens_files, tuple(names), tuple(written))
