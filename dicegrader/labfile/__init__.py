"""The instructor's settings: a built-in lab's name, or a TOML lab file. Internal."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from dicegrader.model.errors import InputError
from dicegrader.model.policy import Policy

if TYPE_CHECKING:
    from collections.abc import Mapping

    from dicegrader.judging.lab import Lab
    from dicegrader.labs.custom.format_1.plan import ConsolePlan
    from dicegrader.labs.custom.plan import Plan
    from dicegrader.model.runs import Setup
    from dicegrader.model.submissions import SourceFile
    from dicegrader.source.requirements import Requirement

BUILT_IN = ("dice", "yahtzee")
REFERENCE_FOLDER, SUPPORT_FOLDER = "reference", "support"


@dataclass(frozen=True)
class Reference:
    """The instructor's solution."""

    sources: tuple[SourceFile, ...]
    place: str
    """Where the lab file names it, as the start of a problem: `deal.toml:4: reference`."""
    setup: Setup
    support_files: Mapping[str, bytes]
    """As they are packed under `SUPPORT_FOLDER`."""


@dataclass(frozen=True)
class LabChoice:
    """What `--lab` named. An own lab is only a plan until its reference has run, and that may find more problems."""

    fingerprint: str
    lab: Lab | None = None
    plan: Plan | ConsolePlan | None = None
    reference: Reference | None = None
    problems: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    policy: Policy = field(default_factory=Policy)
    calls: Plan | None = None
    """The `call` cases beside a built-in lab."""
    requirements: tuple[Requirement, ...] = ()
    text: str | None = None
    """Of the lab file. None for a built-in lab."""
    inputs: str = ""
    """Equal for lab files that describe the same cases."""

    def packed(self, file_name: str) -> dict[str, bytes]:
        """The lab file under that name, and all that it refers to, for `choose_lab` to read from `packed_in`."""
        files = {} if self.text is None else {file_name: self.text.encode()}
        for index, source in enumerate(self.reference.sources if self.reference else ()):
            files[f"{REFERENCE_FOLDER}/{index}/{source.path.rpartition('/')[2]}"] = source.text.encode()
        for name, content in self.reference.support_files.items() if self.reference else ():
            files[f"{SUPPORT_FOLDER}/{name}"] = content
        return files


def choose_lab(name_or_file: str, packed_in: Path | None = None, encoding: str | None = None) -> LabChoice:
    """Raises InputError at once unless there is a reference to compile, whose problems are told with the others.

    `packed_in` is for a lab file whose reference and support files have been packed into a folder.
    """
    if name_or_file == "dice":
        from dicegrader.labs.dice.lab import DiceLab

        return LabChoice(name_or_file, DiceLab())
    if name_or_file == "yahtzee":
        from dicegrader.labs.yahtzee.lab import YahtzeeLab

        return LabChoice(name_or_file, YahtzeeLab())
    if not Path(name_or_file).exists():
        raise InputError(f'There is no lab "{name_or_file}". Give dice, yahtzee, or the path of a lab file.')
    from dicegrader.labfile.reading import read_lab_file

    choice = read_lab_file(Path(name_or_file), packed_in, encoding)
    if choice.problems and choice.reference is None:
        raise refusal(choice.problems)
    return choice


def refusal(problems: tuple[str, ...]) -> InputError:
    count = "a mistake" if len(problems) == 1 else f"{len(problems)} mistakes"
    return InputError("\n".join((f"The lab file has {count}:", *problems)))
