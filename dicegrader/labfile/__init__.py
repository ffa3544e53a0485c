"""The instructor's settings: a built-in lab's name, or a TOML lab file. Internal."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from dicegrader.model.errors import InputError, lab_file_error

if TYPE_CHECKING:
    from dicegrader.grading.lab import Lab

BUILT_IN = ("dice", "yahtzee")
PACKED_LAB_FILE = "lab.toml"


def read_lab(name_or_file: str, encoding: str | None = None, *, is_packed: bool = False) -> Lab:
    """Raises InputError at once unless there is a reference to compile, whose problems are told with the others.

    A packed lab file lies among its `Lab.files`, and not among those that it names.
    """
    # Each is slow to load, and a command needs only one.
    if name_or_file in BUILT_IN:
        from dicegrader.labfile.built_in import built_in_lab

        return built_in_lab(name_or_file)
    if not Path(name_or_file).exists():
        raise InputError(f'There is no lab "{name_or_file}". Give dice, yahtzee, or the path of a lab file.')
    from dicegrader.labfile.reading import read_lab_file

    lab = read_lab_file(Path(name_or_file), encoding, is_packed)
    if lab.problems and lab.reference is None:
        raise lab_file_error(lab.problems)
    return lab
