"""What a program expects to be given, beside standard input."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from dicegrader.model.submissions import SourceFile
from dicegrader.source.syntax import captures

_QUERY = """
    (method_declaration
        name: (identifier) @name (#eq? @name "main")
        parameters: (formal_parameters (_ [(identifier) (variable_declarator)] @parameter)))
    [(identifier) (type_identifier)] @word
    (string_literal) @text
    (method_invocation name: (identifier) @asking (#match? @asking "^(equals|startsWith)")) @comparison
    (switch_label [(string_literal) (character_literal) (decimal_integer_literal)] @choice)
    (binary_expression operator: ["==" "!="] (character_literal) @choice)
"""
_FILE_CLASSES = frozenset({"File", "FileReader", "FileInputStream", "FileWriter", "Files", "Paths", "Path"})


class Needs(NamedTuple):
    arguments_name: str
    """Of main's parameter, if main uses it."""
    opens_files: bool
    file_names: tuple[str, ...]
    choices: tuple[str, ...]
    """The texts that it compares something with."""

    @property
    def uses_arguments(self) -> bool:
        return bool(self.arguments_name)


def needs_of(sources: Iterable[SourceFile]) -> Needs:
    found = captures(_QUERY, "\n".join(source.text for source in sources))
    used = [name for name in found["parameter"] if found["word"].count(name) > found["parameter"].count(name)]
    texts = [text[1:-1] for text in found["text"]]
    compared = [text for comparison in found["comparison"] for text in re.findall(r'"([^"\\]*)"', comparison)]
    return Needs(
        used[0] if used else "",
        not _FILE_CLASSES.isdisjoint(found["word"]),
        tuple(sorted({text for text in texts if re.fullmatch(r"[\w/-]+\.[a-z]{2,4}", text)})),
        tuple(sorted({*compared, *(choice.strip("\"'") for choice in found["choice"])})),
    )
