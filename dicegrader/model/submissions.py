"""What was handed in, and by whom as far as the download tells."""

from __future__ import annotations

from dataclasses import dataclass

from dicegrader.text.display import student_label


@dataclass(frozen=True)
class SourceFile:
    """A Java source, decoded. `path` is relative to the submission, has `/` separators and is only ever shown."""

    path: str
    text: str


@dataclass(frozen=True)
class Submission:
    """What one student handed in."""

    sources: tuple[SourceFile, ...] = ()
    other_files: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    rejection: str | None = None
    """Why it cannot be graded (past an input limit, unreadable), as a sentence."""


@dataclass(frozen=True)
class Person:
    """Someone whom a gradebook row may stand for."""

    name: str | None = None
    keys: tuple[str, ...] = ()
    """What the school knows them by: student number, username, email. Never a number private to an LMS."""


@dataclass(frozen=True)
class Student:
    """The owner of one submission: a student, or a group."""

    id: str
    """The folder's name or the LMS's key. Unique in a class."""
    name: str | None = None
    late: bool = False
    members: tuple[Person, ...] = ()
    """Who gets the grade, where the download says more than `id` and `name`."""
    anonymous: bool = False
    """`id` is a pseudonym, which must not be looked for in a gradebook."""
    feedback_entry: str | None = None
    """The name under which the LMS takes back a feedback file."""

    @property
    def label(self) -> str:
        """How a message speaks of them."""
        return student_label(self.name, self.id)
