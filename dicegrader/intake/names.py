"""What a file's name says about it. Internal."""

from __future__ import annotations

import re

_JUNK = frozenset({"__macosx", "thumbs.db", "desktop.ini", "icon\r", "$recycle.bin"})
_TOOL_FILES = frozenset(
    {".ds_store", ".git", ".gitkeep", ".gitignore", ".gitattributes", ".github", ".svn", ".hg", ".idea", ".vscode"}
    | {".dicegrader"}
)
_JAVA = re.compile(r"\.java(\.java|\.txt)?\s*\Z", re.IGNORECASE)
_ZIP = re.compile(r"\.(zip|jar)\Z", re.IGNORECASE)
_TAR = re.compile(r"\.(tar(\.(gz|bz2|xz))?|tgz|tbz2?|txz)\Z", re.IGNORECASE)
_CLOSED_ARCHIVE = re.compile(r"\.(rar|7z|zipx|sitx?|cab|dmg|gz|bz2|xz|(tar\.)?zst)\Z", re.IGNORECASE)


def is_junk(name: str) -> bool:
    """Whether a system or a tool left this behind. `._Dice.java` is macOS's metadata, not Java."""
    return name.lower() in _JUNK or name.lower() in _TOOL_FILES or name.startswith(("._", ".#", "~$"))


def is_hidden(name: str) -> bool:
    return name.startswith(".") and name != ".."


def is_java(name: str) -> bool:
    return _JAVA.search(name) is not None


def is_zip(name: str) -> bool:
    return _ZIP.search(name) is not None


def is_tar(name: str) -> bool:
    return _TAR.search(name) is not None


def is_archive(name: str) -> bool:
    """Whether it is an archive of any kind, including those that we cannot open."""
    return is_zip(name) or is_tar(name) or _CLOSED_ARCHIVE.search(name) is not None


def stem(name: str) -> str:
    """`name` without the ending that makes it a source or an archive."""
    for ending in (_JAVA, _ZIP, _TAR, _CLOSED_ARCHIVE):
        if match := ending.search(name):
            return name[: match.start()] or name
    return name
