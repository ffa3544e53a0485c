"""Right programs with a known fault put in, and applying a repair as results.json describes it."""

import re
from pathlib import Path
from typing import NamedTuple

import tomli

from tests.support import CORPUS, ROOT


class Fault(NamedTuple):
    id: str
    kind: str
    lab: str
    folder: Path
    """Of the right program."""
    files: dict
    """The faulty program's."""
    lines: set
    """The files and lines that differ from the right program's."""


def sources_in(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes().decode() for path in folder.rglob("*.java")}


def with_faults(source, faults):
    for right, faulty in faults.items():
        assert source.count(right) == 1, right
        source = source.replace(right, faulty)
    return source


def read_faults(name):
    faults = []
    for number, entry in enumerate(tomli.loads((CORPUS / "faults" / f"{name}.toml").read_text())["fault"], 1):
        path = ROOT / "tests" / entry["program"]
        folder = next(each for each in path.parents if each.parent.name in ("class", "submissions"))
        lab = str(folder.parent.with_name("lab.toml")) if folder.parent.name == "class" else "dice"
        files, file = sources_in(folder), path.relative_to(folder).as_posix()
        right = files[file].replace("\r\n", "\n")
        files[file] = with_faults(right, dict(entry["edits"]))
        unchanged = set(right.split("\n"))
        lines = {(file, at) for at, line in enumerate(files[file].split("\n"), 1) if line not in unchanged}
        faults.append(Fault(f"f{number:03}", entry["kind"], lab, folder, files, lines))
    return faults


def mended(files, repair):
    lines = {name: re.split(r"\r\n|\r|\n", text) for name, text in files.items()}
    for edit in repair["edits"]:
        assert lines[edit["file"]][edit["line"] - 1] == edit["before"]
        lines[edit["file"]][edit["line"] - 1] = edit["after"]
    return {name: "\n".join(each) for name, each in lines.items()}
