"""decisions.toml: everything that the instructor has decided, oldest first."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Literal

import tomli
import tomlkit
from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from dicegrader.files.atomic import write_atomically
from dicegrader.files.reading import decode, read_user_file
from dicegrader.model.errors import InputError
from dicegrader.text.display import printable

FILE_NAME = "decisions.toml"
FORMAT = 1

_HEADING = f"""\
# Your decisions, oldest first. To take one back, undo it in `dicegrader review` or delete its [[decision]].
# The file is written anew with each decision, without any comments that were added to it.
format = {FORMAT}
"""
_Points = Annotated[float, Field(ge=0, lt=1e10)]


class Decision(BaseModel):
    """About one student, or about one wording for the whole class."""

    model_config = ConfigDict(extra="forbid", strict=True, frozen=True)

    lab: str
    student: str | None = None
    """A `SubmissionResult.key`."""
    score: _Points | None = None
    adjust: Annotated[float, Field(gt=-1e10, lt=1e10)] | None = None
    mended_less: _Points | None = None
    comment: str | None = None
    settles: str | None = None
    """The `topic` of a review item."""
    accept: str | None = None
    refuse: str | None = None
    meaning: str | None = None
    """What the accepted or refused wording stands for."""
    work: str | None = None
    """The submission that it was made for. Without it, it holds for any."""
    file: str | None = None
    """The overrides file that said it."""
    made: datetime | None = None

    @model_validator(mode="after")
    def _has_one_subject(self) -> Decision:
        wordings = sum(text is not None for text in (self.accept, self.refuse))
        if (self.student is None, wordings) != (self.meaning is not None, int(self.meaning is not None)):
            raise ValueError("it needs either `student`, or `meaning` with one of `accept` and `refuse`")
        return self

    @property
    def act(self) -> str:
        """Shared by the decisions that one click made, which are undone together."""
        return hashlib.sha256(ascii(self if self.file or not self.made else self.made.timestamp()).encode()).hexdigest()


class _File(BaseModel, extra="forbid"):
    format: Literal[1]
    decision: list[Decision] = []


def now() -> datetime:
    return datetime.now().astimezone()


def of_lab(decisions: Sequence[Decision], lab: str) -> list[Decision]:
    return [decision for decision in decisions if decision.lab == printable(lab)]


def read_decisions(folder: Path) -> list[Decision]:
    path = folder / FILE_NAME
    if not path.exists():
        return []
    text = decode(read_user_file(path, "the decisions")).text
    try:
        data = tomli.loads(text)
        if isinstance(version := data.get("format"), int) and version > FORMAT:
            raise InputError(f"{path} is of format {version}, which needs a newer dicegrader.")
        return _File.model_validate(data).decision
    except tomli.TOMLDecodeError as error:
        problems = [f"not valid TOML: {error}"]
    except ValidationError as invalid:
        problems = [
            " ".join(str(part + 1 if isinstance(part, int) else part) for part in error["loc"]) + f": {error['msg']}"
            for error in invalid.errors()
        ]
    raise InputError("\n".join([f"Cannot read the decisions in {path}. Nothing was changed.", *problems[:20]]))


def write_decisions(folder: Path, decisions: Sequence[Decision]) -> None:
    write_atomically(folder / FILE_NAME, "\n".join([_HEADING, *map(_table, decisions)]), durably=True)


@lru_cache(maxsize=8192)
def _table(decision: Decision) -> str:
    return "[[decision]]\n" + tomlkit.dumps(decision.model_dump(exclude_none=True))
