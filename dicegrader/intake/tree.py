"""Files and folders, on disk or in an archive, behind one read-only interface. Internal."""

from __future__ import annotations

import io
import os
import stat
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from itertools import islice
from pathlib import Path
from typing import IO, Literal

from dicegrader.files.reading import decode
from dicegrader.intake.limits import FILES, UnreadableError

Kind = Literal["file", "folder", "link", "special"]

CHUNK_BYTES = 2**18
# Should a file be swapped after it was listed, these still keep us from following a link or waiting on a FIFO.
_CAREFUL_OPEN = getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0)


class Node(ABC):
    """A file or folder. Its methods fail only with `UnreadableError`."""

    name: str
    kind: Kind
    size: int
    """In bytes, as the listing claims."""

    @abstractmethod
    def children(self, most: int | None = None) -> list[Node]:
        """What a folder holds, in order of name. A caller that gives `most` may get no more than that."""

    @abstractmethod
    def _open(self) -> AbstractContextManager[IO[bytes]]: ...

    def open(self) -> AbstractContextManager[IO[bytes]]:
        if self.kind == "link":
            raise UnreadableError("is a symbolic link, and links are not followed")
        if self.kind != "file":
            raise UnreadableError("is not an ordinary file")
        return self._open()

    def read(self, most: int) -> bytes:
        """The first `most` bytes."""
        content = io.BytesIO()
        with self.open() as stream:
            # In pieces, because a decompressor that is asked for much at once holds several copies of it.
            while chunk := stream.read(min(CHUNK_BYTES, most - content.tell())):
                content.write(chunk)
        return content.getvalue()

    @property
    def is_folder(self) -> bool:
        return self.kind == "folder"


class DiskNode(Node):
    def __init__(self, path: Path, exclude: Path | None = None, name: str | None = None) -> None:
        """`path` and `exclude`, which is left out of every listing, are resolved paths."""
        self.path = path
        self.name = decode(os.fsencode(name or path.name)).text
        self._exclude = exclude
        try:
            status = path.lstat()
        except OSError:
            # Opening it will fail too, and then the error has an owner.
            self.kind, self.size = "file", 0
            return
        kinds: dict[int, Kind] = {stat.S_IFREG: "file", stat.S_IFDIR: "folder", stat.S_IFLNK: "link"}
        is_junction = getattr(status, "st_reparse_tag", 0) == getattr(stat, "IO_REPARSE_TAG_MOUNT_POINT", None)
        self.kind = "link" if is_junction else kinds.get(stat.S_IFMT(status.st_mode), "special")
        self.size = status.st_size

    def children(self, most: int | None = None) -> list[Node]:
        with _system_errors(), os.scandir(self.path) as listing:
            paths = sorted(Path(entry.path) for entry in islice(listing, most))
        nodes = [DiskNode(path, self._exclude) for path in paths if not self._is_excluded(path)]
        return sorted(nodes, key=lambda node: node.name)

    def _is_excluded(self, path: Path) -> bool:
        """Whether `path` is the excluded folder, or was made only to lead to it."""
        if self._exclude is None or path == self._exclude:
            return path == self._exclude
        if self._exclude.parts[: len(path.parts)] != path.parts:
            return False
        with _system_errors():
            inside = list(path.iterdir())
        return len(inside) == 1 and self._is_excluded(inside[0])

    @contextmanager
    def _open(self) -> Iterator[IO[bytes]]:
        with _system_errors(), open(self.path, "rb", opener=_open_carefully) as stream:
            yield stream


def listing(folder: Node) -> list[Node]:
    """What `folder` holds, for a guess about it. Whoever reads the folder in earnest reports any error."""
    try:
        return folder.children(FILES) if folder.is_folder else []
    except UnreadableError:
        return []


def _open_carefully(path: str, flags: int) -> int:
    return os.open(path, flags | _CAREFUL_OPEN)


@contextmanager
def _system_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UnreadableError(f"cannot be read ({error.strerror or error})") from error
