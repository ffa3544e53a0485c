"""What the reader of an LMS's download is given, and what it answers. Internal."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from dicegrader.model.submissions import Student


class Listing(NamedTuple):
    """The top level of a download."""

    name: str
    entries: tuple[str, ...]
    """A folder's name ends in `/`."""
    read: Callable[[str, int], bytes]
    """The first so many bytes of an entry, or `InputError`."""
    candidates: tuple[str, ...] = ()
    """The entries that could each be a submission."""
    clones: tuple[str, ...] = ()
    """Those of them that hold `.git`."""


class Upload(NamedTuple):
    entry: str
    name: str
    """As the student knows it. Empty for a folder that the LMS made."""
    series: str | None = None
    """Uploads of one series may be versions of one file. The newest comes first."""


@dataclass(frozen=True)
class Handin:
    """The attempt that counts."""

    student: Student
    uploads: tuple[Upload, ...]
    notes: tuple[str, ...] = ()
    rejection: str | None = None


@dataclass(frozen=True)
class Layout:
    """How a kind of download names its students."""

    name: str
    is_from_an_lms: bool = True
    """Otherwise people named the folders, after anything that they liked."""
    id_is_in_gradebook: bool = True
    """The id in the download is the one in the same LMS's gradebook."""
    has_teams: bool = False
    """A team's number may pass for a student's."""
    keys_are_the_schools: bool = False
    """The logins and numbers beside a name are those of the gradebook, and not whatever a student signed up with."""
    has_loose_names: bool = False
    """Files that students named themselves can pass for this layout's."""
    advice: str = "Remove any row that is there twice"
    """For a match that is ambiguous."""


FOLDERS = Layout(
    "folders", is_from_an_lms=False, advice="Give each student one folder, named after their id or username"
)


@dataclass(frozen=True)
class Download:
    layout: Layout
    handins: tuple[Handin, ...]
    claimed: frozenset[str]
    """The entries that are accounted for, which include earlier attempts and the LMS's own files."""
    notes: tuple[str, ...] = ()


class FileToUpload(NamedTuple):
    """A report that goes back to the LMS."""

    name: str
    how: str


DownloadReader = Callable[[Listing], Download | None]

TYPED_ENTRY_NOTE = "Text or a link entered in the LMS is not graded; only files are."


def latest_attempt_notes(attempts: int, when: str) -> tuple[str, ...]:
    return (f"Of {attempts} attempts, the latest ({when}) was graded.",) if attempts > 1 else ()
