"""The text of a proposed lab file."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

import tomlkit

from dicegrader.cases.proposing.drafts import Draft
from dicegrader.text.display import printable

_HEADING = """\
# Grade with: dicegrader grade CLASS --lab THIS_FILE
# The cases were found by trying inputs on the reference. Change their ranges and words to suit your handout.
# Add zero, negative numbers and empty lines where it covers them: the reference may not show that it does.
# ${1..9} is a whole number, ${0.5..9.5} a decimal, ${a|b} a choice and ${seed} a seed.
"""
_SUPPORT = "# Given to every program, in place of a student's own file of that name.\n"
_FILL_IN = """
# The reference gave the same output for all that was tried. If it takes input, fill in what it needs:
# [[cases]]
# stdin = "${1..100}\\n${yes|no}"
# args = ["${1..9}"]
# files = { "in.txt" = "${1..9} ${1..9}" }
# writes = ["out.txt"]
"""
_MAIN_SKIPPED = """
# The reference's main always prints the same, so it is taken for a demonstration. If the handout asks for that output,
# add this empty block, and delete the calls of any methods that students need not write.
# [[cases]]
"""
_LONGEST_PROMPT, _MOST_PROMPTS = 50, 5


def lab_text(
    folder: Path,
    reference: Path,
    support: Sequence[Path],
    blocks: dict[Draft, list[str]],
    *,
    varies: bool,
    skips_main: bool,
) -> str:
    """For a lab file in `folder`. Each block comes with the prompts that it answers."""
    text = _HEADING + tomlkit.dumps({"format": 2, "reference": _relative(reference, folder)})
    if support:
        text += _SUPPORT + tomlkit.dumps({"support": [_relative(path, folder) for path in support]})
    for draft, prompts in blocks.items():
        table = {key: value for key, value in draft.table().items() if value}
        if "files" in table:
            table["files"] = tomlkit.inline_table()
            table["files"].update(draft.table()["files"])
        shown = list(dict.fromkeys(f'"{printable(prompt[-_LONGEST_PROMPT:])}"' for prompt in prompts if prompt))
        comment = f"# Answers {', '.join(shown[:_MOST_PROMPTS])}\n" if shown else ""
        text += f"\n[[cases]]\n{comment}{tomlkit.dumps(table)}"
    return text + (_MAIN_SKIPPED if skips_main else "") + ("" if varies else _FILL_IN)


def _relative(path: Path, folder: Path) -> str:
    # Links among the folders are followed first, because `..` leads out of where a link points.
    return Path(os.path.relpath(path.parent.resolve() / path.name, folder.resolve())).as_posix()
