"""Replacing the reports in a folder without losing anything: not other people's files, edits or another class."""

from __future__ import annotations

import hashlib
import json
import os
import shutil
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path

from pydantic import BaseModel

from dicegrader.classroom.out_folder import FEEDBACK_FOLDER, OutFolder
from dicegrader.files.atomic import write_atomically
from dicegrader.model.errors import InputError
from dicegrader.text.display import listed

EARLIER_FOLDER = "earlier"
_MAX_LISTED = 8


class _Written(BaseModel):
    format: int = 2
    files: dict[str, list[str]] = {}
    """The digests that each report may have: two, while it is being replaced."""
    subjects: list[str] | None = None
    """What the reports are about: each submission, with the lab that it was graded by. None if that is not known."""


def refuse_foreign_files(out: OutFolder, names: Iterable[str]) -> None:
    """Raises if writing `names` would replace something that we did not write."""
    ours = {name.casefold() for name in _read(out).files}
    foreign = [name for name in names if name.casefold() not in ours and os.path.lexists(out.path / name)]
    feedback = out.path / FEEDBACK_FOLDER
    if os.path.lexists(feedback) and (not feedback.is_dir() or (not ours and any(feedback.iterdir()))):
        foreign = [f"{FEEDBACK_FOLDER}/", *(name for name in foreign if "/" not in name)]
    if foreign:
        raise InputError(
            f"{out.path} holds {listed(foreign, _MAX_LISTED)}, which dicegrader did not write and would replace. "
            "Give another --out, or move what is yours."
        )


def replace_reports(out: OutFolder, reports: Mapping[str, bytes], subjects: Iterable[str]) -> list[str]:
    """Write `reports` in order, and remove our others. Returns a note on where whatever would be lost has gone."""
    before = _read(out)
    after = _Written(files={name: [_digest(content)] for name, content in reports.items()}, subjects=sorted(subjects))
    files = (*out.path.iterdir(), *(out.path / FEEDBACK_FOLDER).iterdir())
    present = {file.relative_to(out.path).as_posix() for file in files} & {*before.files, *reports}
    found = {name: _digest((out.path / name).read_bytes()) for name in sorted(present)}
    going = [name for name in found if found[name] not in after.files.get(name, ())]

    notes = []
    if going and (before.subjects is None or not set(before.subjects) <= set(after.subjects or ())):
        notes.append(f"The earlier reports are kept in {_keep(out, found)}.")
    elif lost := [name for name in going if name not in reports or found[name] not in before.files.get(name, ())]:
        folder = _keep(out, lost)
        if edited := [name for name in lost if name in reports]:
            notes.append(
                f"Your edits to {listed(edited, _MAX_LISTED)} are kept in {folder}. "
                "A comment or score given in `dicegrader review` stays in the reports."
            )
        if gone := [name for name in lost if name not in reports]:
            notes.append(f"The earlier {listed(gone, _MAX_LISTED)} would no longer match, and went to {folder}.")

    both = {name: [*before.files.get(name, ()), *after.files.get(name, ())] for name in {*before.files, *reports}}
    write_atomically(_list_path(out), after.model_copy(update={"files": both}).model_dump_json())
    for name in set(going) - set(reports):
        (out.path / name).unlink()
    for name, content in reports.items():
        if name in going or name not in found:
            write_atomically(out.path / name, content)
    write_atomically(_list_path(out), after.model_dump_json())
    return notes


def _keep(out: OutFolder, names: Iterable[str]) -> Path:
    stamp = time.strftime("%Y-%m-%d-%H%M%S")
    candidates = (out.path / EARLIER_FOLDER / (f"{stamp}-{number}" if number > 1 else stamp) for number in count(1))
    folder = next(each for each in candidates if not each.exists())
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(out.path / name, folder / name)
    return folder


def _read(out: OutFolder) -> _Written:
    with suppress(OSError, ValueError):
        data = json.loads(_list_path(out).read_bytes())
        # Format 1 is a list of names.
        return _Written.model_validate({"files": {name: [] for name in data}} if isinstance(data, list) else data)
    return _Written()


def _list_path(out: OutFolder) -> Path:
    return out.state / "written.json"


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
