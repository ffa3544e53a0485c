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
    (method_invocation name: (identifier) @asking (#match? @asking "^(equals|startsWith)")) @comparison
    (switch_label [(string_literal) (character_literal) (decimal_integer_literal)] @choice)
    (binary_expression operator: ["==" "!="] (character_literal) @choice)
    (array_access index: (decimal_integer_literal)) @element
    (method_invocation
        name: (identifier) @splitting (#match? @splitting "^(split|useDelimiter)$")
        arguments: (argument_list . (string_literal) @separator))
    (object_creation_expression
        type: (_) @made (#match? @made "Random$") arguments: (argument_list (_))) @seeding
    (object_creation_expression type: (_) @made (#match? @made "(Writer|PrintStream|OutputStream)$")) @writing
    (method_invocation name: (identifier) @called (#match? @called "^(write|writeString|newBufferedWriter)$")) @writing
    (variable_declarator value: (string_literal)) @constant
"""
_FILE_CLASSES = frozenset({"File", "FileReader", "FileInputStream", "FileWriter", "Files", "Paths", "Path"})
_CHANCE = frozenset({"Random", "random", "ThreadLocalRandom", "shuffle"})
_ARGUMENTS_IN_A_LOOP = 3


class Needs(NamedTuple):
    arguments_name: str
    """Of main's parameter, if main uses it."""
    opens_files: bool
    file_names: tuple[str, ...]
    choices: tuple[str, ...]
    """The texts that it compares something with."""
    written_names: tuple[str, ...]
    """Those of `file_names` that it plainly opens for writing."""
    argument_count: int
    separators: tuple[str, ...]
    """What it splits text at."""
    reads_lines: bool
    draws: bool
    is_seeded: bool

    @property
    def uses_arguments(self) -> bool:
        return bool(self.arguments_name)


def needs_of(sources: Iterable[SourceFile]) -> Needs:
    found = captures(_QUERY, "\n".join(source.text for source in sources))
    used = [name for name in found["parameter"] if found["word"].count(name) > found["parameter"].count(name)]
    texts = [text[1:-1] for text in found["text"]]
    compared = [text for comparison in found["comparison"] for text in re.findall(r'"([^"\\]*)"', comparison)]
    names = sorted({text for text in texts if re.fullmatch(r"[\w/-]+\.[a-z]{2,4}", text)})
    writing = " ".join(found["writing"])
    writing += " ".join(
        each for each in found["constant"] if each.partition("=")[0].strip() in re.findall(r"\w+", writing)
    )
    written = [name for name in names if f'"{name}"' in writing]
    elements = [each.rstrip("]").rpartition("[") for each in found["element"]]
    places = [int(place) for array, _, place in elements if array in used and place.strip().isdigit()]
    return Needs(
        used[0] if used else "",
        bool(written) or not _FILE_CLASSES.isdisjoint(found["word"]),
        tuple(names),
        tuple(sorted({*compared, *(choice.strip("\"'") for choice in found["choice"])})),
        tuple(written),
        max(places) + 1 if places else _ARGUMENTS_IN_A_LOOP * bool(used),
        tuple(sorted(set(map(_separator, found["separator"])))),
        not {"nextLine", "readLine", "readAllLines", "lines"}.isdisjoint(found["word"]),
        not _CHANCE.isdisjoint(found["word"]),
        bool(found["seeding"]) or "setSeed" in found["word"],
    )


def _separator(pattern: str) -> str:
    """Some text that a Java literal's regular expression is likely to match."""
    return next((mark for mark in ",;:/|-=" if mark in pattern), "\t" if "\\t" in pattern else " ")
