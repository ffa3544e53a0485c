"""Finding the students in a folder, zip or LMS download. Internal."""

from __future__ import annotations

import io
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from dicegrader.intake import archives, folders, limits, names
from dicegrader.intake.limits import PastLimitError, UnreadableError
from dicegrader.intake.submission import Part, gather, named_by_user
from dicegrader.intake.tree import DiskNode, Node, listing
from dicegrader.model.downloads import FOLDERS, Download, DownloadReader, Layout, Listing
from dicegrader.model.errors import InputError
from dicegrader.model.submissions import Student, Submission
from dicegrader.text.display import counted, printable

_MOST_WRAPPERS = 6


class _Work(NamedTuple):
    student: Student
    parts: tuple[Part, ...]
    notes: tuple[str, ...] = ()
    rejection: str | None = None


class _Reading(NamedTuple):
    """One folder, taken as a class."""

    layout: Layout
    work: list[_Work]
    unassigned: list[Node]
    notes: list[str]
    unwrapped: bool = False
    """The class lay further down."""


@dataclass(frozen=True)
class Classroom:
    """A class whose students are known and whose files are read on demand."""

    layout: Layout
    students: tuple[Student, ...]
    unassigned: tuple[str, ...]
    """Files that belong to nobody."""
    notes: tuple[str, ...]
    _work: dict[str, _Work] = field(repr=False)
    _readers: Sequence[DownloadReader] = field(repr=False)
    _lock: Lock = field(default_factory=Lock, repr=False)

    def read(self, student: Student, encoding: str | None = None) -> Submission:
        work = self._work[student.id]
        if work.rejection:
            return Submission(notes=work.notes, rejection=work.rejection)
        # One at a time: ZipFile is not thread-safe, and the limits then bound the memory of the whole process.
        with self._lock:
            submission = gather(work.parts, encoding, work.notes)
        if not self.layout.is_from_an_lms and is_whole_download(submission, self._readers):
            return Submission(rejection="This is an LMS's download of a whole class. Give it to `grade` by itself.")
        return submission


@contextmanager
def open_class(path: Path, readers: Sequence[DownloadReader], exclude: Path | None = None) -> Iterator[Classroom]:
    """The class at `path`. `exclude` is a folder to pass over, where the results go."""
    exclude = exclude.resolve() if exclude else None
    root = named_by_user(path, exclude)
    if (
        exclude
        and exclude.is_relative_to(root.path)
        and (exclude == root.path or folders.holds_source(DiskNode(exclude)))
    ):
        raise InputError(f"The results would be mixed with submissions in {exclude}. Give --out another folder.")
    with ExitStack() as open_files:
        try:
            reading = _find_class(_as_class_folder(root, open_files), readers, open_files)
        except UnreadableError as error:
            raise InputError(f"{path} {error}.") from error
        except PastLimitError as error:
            raise InputError(f"Cannot read {path}. {error} Unpack it and grade the folder.") from error
        unassigned = tuple(name for node in reading.unassigned for name in _file_paths(node, limits.FOLDER_DEPTH))
        if not reading.work:
            found = f" It holds {printable(', '.join(unassigned[:3]))}." if unassigned else ""
            raise InputError(f"Nothing to grade in {path}: it has no student folders, zips or .java files.{found}")
        work = _by_unique_id(reading.work)
        students = tuple(each.student for each in work.values())
        yield Classroom(reading.layout, students, unassigned, tuple(map(printable, reading.notes)), work, readers)


def _as_class_folder(node: Node, open_files: ExitStack) -> Node:
    if node.is_folder:
        return node
    if names.is_java(node.name):
        raise UnreadableError("is one source file, not a class. Use `dicegrader check` for one submission")
    if not (names.is_zip(node.name) or node.read(2) == b"PK"):
        raise UnreadableError("is neither a folder nor a zip. If it is another kind of archive, unpack it first")
    if isinstance(node, DiskNode):
        # Not through `node.open`, which would take the caller's own system errors for this file's.
        node.read(1)
        stream = open_files.enter_context(node.path.open("rb"))
        return archives.open_zip(names.stem(node.name), stream, limits.CLASS_ZIP_INDEX_BYTES)
    if node.size > limits.ARCHIVE_BYTES:
        raise UnreadableError("is too large to open inside another zip")
    content = io.BytesIO(node.read(limits.ARCHIVE_BYTES))
    return archives.open_zip(names.stem(node.name), content, limits.ZIP_INDEX_BYTES)


def _find_class(folder: Node, readers: Sequence[DownloadReader], open_files: ExitStack, wrappers: int = 0) -> _Reading:
    """The class in `folder` or, if it only wraps one, further down."""
    reading = _read_folder(folder, readers)
    if reading.layout.is_from_an_lms or len(reading.work) != 1 or wrappers >= _MOST_WRAPPERS:
        return reading
    only = reading.work[0].parts[0].node
    try:
        inner_folder = _as_class_folder(only, open_files)
        inner = _find_class(inner_folder, readers, open_files, wrappers + 1)
    except (UnreadableError, PastLimitError):
        return reading
    if not inner.layout.is_from_an_lms and (inner.layout == FOLDERS or len(inner.work) == 1):
        leads_to_class = inner.unwrapped and not folders.is_project(inner_folder)
        if not (inner.work and (leads_to_class or folders.holds_a_class(inner_folder))):
            if len(inner.work) > 1:
                reading.notes.append(f"{only.name} was taken as one student's work. If it is the class, grade it.")
            return reading
        if not inner.unwrapped:
            inner.notes.append(f"{only.name} was taken as the class, and each entry in it as a student.")
    return _Reading(inner.layout, inner.work, reading.unassigned + inner.unassigned, reading.notes + inner.notes, True)


def _read_folder(folder: Node, readers: Sequence[DownloadReader]) -> _Reading:
    nodes, notes = [], []
    for node in folder.children():
        if folders.holds_earlier_results(node):
            notes.append(f"{node.name} holds earlier results and was passed over.")
        elif not names.is_junk(node.name):
            nodes.append(node)
    by_entry: dict[str, list[Node]] = {}
    for node in nodes:
        by_entry.setdefault(_entry(node), []).append(node)

    def read(entry: str, most: int) -> bytes:
        try:
            return by_entry[entry][0].read(most)
        except UnreadableError as error:
            raise InputError(f"{printable(entry)} {error}.") from error

    candidates = [node for node in nodes if folders.could_be_submission(node) and node.name != ".."]
    clones = [node for node in candidates if any(child.name == ".git" for child in listing(node))]
    top = Listing(folder.name, tuple(by_entry), read, tuple(map(_entry, candidates)), tuple(map(_entry, clones)))
    for download in filter(None, (read_download(top) for read_download in readers)):
        strays = sum(entry not in download.claimed for entry in top.candidates)
        if len(download.claimed) >= strays and not _is_false_download(download, by_entry):
            return _from_download(download, by_entry, notes)
    # `zip -r class.zip ../class` puts everything under `..`.
    return _from_plain_entries(candidates or [node for node in nodes if node.name == ".."], nodes, notes)


def _is_false_download(download: Download, by_entry: dict[str, list[Node]]) -> bool:
    """`lab_7_1001_one.java` and `lab_7_1002_two.java` may read as files of user 7, but are two programs."""
    if not download.layout.has_loose_names or len(download.handins) > 1:
        return False
    one_of_each_series = {upload.series: by_entry[upload.entry][0] for upload in download.handins[0].uploads}
    return folders.are_several_programs(list(one_of_each_series.values()))


def is_whole_download(submission: Submission, readers: Sequence[DownloadReader]) -> bool:
    """Whether the sources lie under an LMS's names for several students."""
    entries = set()
    for source in submission.sources:
        *holders, name = source.path.split("/")
        entries |= {name, *(holder if names.is_archive(holder) else holder + "/" for holder in holders)}
    # A student's zip may hold names far longer than any LMS writes, on which the patterns would be slow.
    plausible = tuple(entry for entry in entries if len(entry) <= 256)
    top = Listing("", plausible, lambda entry, most: b"")
    downloads = filter(None, (read_download(top) for read_download in readers))
    return any(len({each.student.name or each.student.id for each in found.handins}) > 1 for found in downloads)


def _entry(node: Node) -> str:
    return node.name + "/" if node.is_folder else node.name


def _from_download(download: Download, by_entry: dict[str, list[Node]], notes: list[str]) -> _Reading:
    work = []
    for handin in download.handins:
        parts = tuple(Part(node, up.name, up.series) for up in handin.uploads for node in by_entry[up.entry])
        work.append(_Work(handin.student, parts, handin.notes, handin.rejection))
    unassigned = [node for entry, nodes in by_entry.items() if entry not in download.claimed for node in nodes]
    return _Reading(download.layout, work, unassigned, [*notes, *download.notes])


def _from_plain_entries(entries: Sequence[Node], nodes: Sequence[Node], notes: list[str]) -> _Reading:
    work = [
        _Work(Student(student_id), (Part(node, "" if node.is_folder else node.name),))
        for student_id, node in zip(folders.student_ids(entries), entries, strict=True)
    ]
    stems = Counter(node.name if node.is_folder else names.stem(node.name) for node in entries)
    notes += [f"{count} entries are named {stem}. Each is graded apart." for stem, count in stems.items() if count > 1]
    loose = [node for node in entries if names.is_java(node.name) and not node.is_folder]
    if folders.are_one_program(loose):
        notes.append(
            f"The {counted(len(loose), 'loose .java file')} are graded as a student each, but look like parts of one "
            "program. If they are, put them in a folder or use `dicegrader check`."
        )
    taken = set(entries)
    return _Reading(FOLDERS, work, [node for node in nodes if node not in taken], notes)


def _by_unique_id(work: Sequence[_Work]) -> dict[str, _Work]:
    """Names that differ only in their encoding, or a zip that lists one twice, must not merge two students."""
    wanted = {each.student.id for each in work}
    by_id: dict[str, _Work] = {}
    for each in sorted(work, key=lambda each: each.student.id):
        student_id, number = each.student.id, 1
        while student_id in by_id or (number > 1 and student_id in wanted):
            number += 1
            student_id = f"{each.student.id} ({number})"
        by_id[student_id] = each._replace(student=replace(each.student, id=student_id))
    return by_id


def _file_paths(node: Node, depth: int) -> Iterator[str]:
    inside = [child for child in listing(node) if not names.is_junk(child.name)]
    if not inside or depth == 0 or names.is_hidden(node.name):
        yield _entry(node)
        return
    for child in inside:
        yield from (f"{node.name}/{path}" for path in _file_paths(child, depth - 1))
