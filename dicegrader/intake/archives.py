"""Zip and tar archives as trees, read in place and never unpacked to disk. Internal."""

from __future__ import annotations

import bz2
import gzip
import io
import lzma
import stat
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import IO, NamedTuple

from dicegrader.files.reading import decode
from dicegrader.intake import limits
from dicegrader.intake.limits import MB, PastLimitError, UnreadableError
from dicegrader.intake.tree import CHUNK_BYTES, Kind, Node

_ENCRYPTED_FLAG = 0x1
_UTF8_FLAG = 0x800
_ZIP_MARKS = (b"PK\x03\x04", b"PK\x05\x06")
_OTHER_FORMATS = {b"Rar!": "RAR", b"7z\xbc\xaf": "7-Zip"}
_DECOMPRESSORS: dict[bytes, Callable[[IO[bytes]], io.BufferedIOBase]] = {
    b"\x1f\x8b": lambda stream: gzip.GzipFile(fileobj=stream, mode="rb"),
    b"BZh": bz2.BZ2File,
    b"\xfd7zXZ": lzma.LZMAFile,
}


class _Member(NamedTuple):
    path: str
    kind: Kind
    size: int
    opener: Callable[[], IO[bytes] | None]


class _ArchiveFile(Node):
    def __init__(self, name: str, member: _Member) -> None:
        self.name, self.kind, self.size = name, member.kind, member.size
        self._opener = member.opener

    def children(self, most: int | None = None) -> list[Node]:
        return []

    @contextmanager
    def _open(self) -> Iterator[IO[bytes]]:
        with _damage(), self._opener() or io.BytesIO() as stream:
            yield stream


class ArchiveFolder(Node):
    """A folder in an archive. `..` is a name like any other here, so no entry leaves the folder it starts in."""

    def __init__(self, name: str, members: list[_Member], offset: int = 0) -> None:
        self.name, self.kind, self.size = name, "folder", 0
        self._members = members
        self._offset = offset

    @property
    def unpacked_size(self) -> int:
        return sum(max(member.size, 0) for member in self._members)

    def children(self, most: int | None = None) -> list[Node]:
        nodes: list[Node] = []
        folders: dict[str, list[_Member]] = {}
        for member in self._members:
            name, slash, _ = member.path[self._offset :].partition("/")
            if name and (slash or member.kind == "folder"):
                folders.setdefault(name, []).append(member)
            elif name:
                nodes.append(_ArchiveFile(name, member))
        nodes += [ArchiveFolder(name, members, self._offset + len(name) + 1) for name, members in folders.items()]
        return sorted(nodes, key=lambda node: node.name)

    def _open(self) -> AbstractContextManager[IO[bytes]]:
        raise UnreadableError("is a folder")


class UnpackBudget:
    """What is left of one student's limit on unpacked bytes. Archives that turn out damaged draw on it too."""

    def __init__(self) -> None:
        self._left = limits.UNPACKED_BYTES

    def spend(self, size: int) -> None:
        self._left -= max(size, 0)
        if self._left < 0:
            raise PastLimitError(f"The submission unpacks to more than the limit of {limits.UNPACKED_BYTES // MB} MB.")


def open_archive(name: str, content: bytes, budget: UnpackBudget) -> ArchiveFolder:
    """A student's archive. Its first bytes decide the format, as students rename files to get them accepted."""
    for mark, format_name in _OTHER_FORMATS.items():
        if content.startswith(mark):
            raise UnreadableError(f"is a {format_name} archive, which cannot be opened (zip and tar can)")
    decompressor = next((each for mark, each in _DECOMPRESSORS.items() if content.startswith(mark)), None)
    unpacked = io.BytesIO()
    if decompressor:
        with _damage(), decompressor(io.BytesIO(content)) as stream:
            while chunk := stream.read(CHUNK_BYTES):
                budget.spend(unpacked.write(chunk))
    already_spent = unpacked.tell()
    if decompressor:
        folder = _open_tar(name, unpacked.getvalue())
    elif content.startswith(_ZIP_MARKS):
        folder = open_zip(name, io.BytesIO(content), limits.ZIP_INDEX_BYTES)
    elif name.lower().endswith(".tar") or content[257:262] == b"ustar":
        folder = _open_tar(name, content)
    elif name.lower().endswith((".zip", ".jar")):
        folder = open_zip(name, io.BytesIO(content), limits.ZIP_INDEX_BYTES)
    else:
        raise UnreadableError("is damaged, or in a format that cannot be opened (zip and tar can)")
    budget.spend(folder.unpacked_size - already_spent)
    return folder


def looks_like_archive(start: bytes) -> bool:
    return start.startswith((*_ZIP_MARKS, *_OTHER_FORMATS, b"\x1f\x8b"))


def too_many_files() -> PastLimitError:
    return PastLimitError(f"The submission has more than the limit of {limits.FILES:,} files and folders.")


def open_zip(name: str, stream: IO[bytes], most_index_bytes: int) -> ArchiveFolder:
    """The zip in `stream`, which must stay open for as long as the tree is read."""
    with _damage():
        archive = zipfile.ZipFile(_IndexGuard(stream, most_index_bytes))
    return ArchiveFolder(name, [_zip_member(archive, info) for info in archive.infolist()])


class _IndexGuard:
    """A stream that refuses a huge read. zipfile fetches the whole index in one, and everything else in pieces."""

    def __init__(self, stream: IO[bytes], most: int) -> None:
        self._stream, self._most = stream, most
        self.seek, self.tell, self.seekable = stream.seek, stream.tell, stream.seekable

    def read(self, size: int = -1) -> bytes:
        if size > self._most:
            raise PastLimitError(f"A zip has too many files: their list is over the limit of {self._most // MB} MB.")
        return self._stream.read(size)


def _zip_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> _Member:
    name = info.filename
    if not info.flag_bits & _UTF8_FLAG and name == info.orig_filename:
        # macOS and Linux tools write UTF-8 without saying so, and zipfile then assumes code page 437.
        name = decode(name.encode("cp437"), "cp437").text
    mode = info.external_attr >> 16
    is_folder = name.endswith(("/", "\\")) or (stat.S_ISDIR(mode) and not info.file_size)
    kind: Kind = "folder" if is_folder else "link" if stat.S_ISLNK(mode) else "file"
    return _Member(_clean_path(name), kind, info.file_size, partial(_open_zip_member, archive, info))


def _open_zip_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> IO[bytes]:
    if info.flag_bits & _ENCRYPTED_FLAG:
        raise UnreadableError("is encrypted with a password")
    # zipfile puts no bound on what one read of bzip2 or LZMA data expands to.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise UnreadableError("is compressed by a method other than Deflate, the usual one for zips")
    return archive.open(info)


def _open_tar(name: str, content: bytes) -> ArchiveFolder:
    members: list[_Member] = []
    with _damage():
        archive = tarfile.TarFile(fileobj=io.BytesIO(content), encoding="utf-8", errors="surrogateescape")
        for info in archive:
            if len(members) >= limits.FILES:
                raise too_many_files()
            path = _clean_path(decode(info.name.encode("utf-8", "surrogateescape")).text)
            members.append(_Member(path, _tar_kind(info), info.size, partial(archive.extractfile, info)))
    return ArchiveFolder(name, members)


def _tar_kind(info: tarfile.TarInfo) -> Kind:
    if info.issym() or info.islnk():
        return "link"
    return "folder" if info.isdir() else "file" if info.isreg() else "special"


def _clean_path(path: str) -> str:
    return "/".join(part for part in path.replace("\\", "/").split("/") if part not in ("", "."))


@contextmanager
def _damage() -> Iterator[None]:
    try:
        yield
    except (PastLimitError, UnreadableError):
        raise
    # The standard library answers damaged archives with a dozen unrelated exceptions, and documents few of them.
    except Exception as error:
        raise UnreadableError("is damaged") from error
