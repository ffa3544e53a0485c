"""The ziggurat's tables, read from the user's JDK and cached. They are under the GPL, so the package has no copy."""

from __future__ import annotations

import contextlib
import hashlib
import os
import tempfile
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from javarand._java_tools import JAVA_SOURCES, QUICK_START, JvmError, run_tool
from javarand._jdk import Jdk, JdkNotFoundError, _installed_jdks, find_jdk, install_command

# The tables are the same in every release from 17. Their digest keeps a damaged cache from changing any value.
_SHA256 = "6b4bda075d604b4a13ea9ce4baf8ac2994256afb2b5fe0c572d29dbecb58ea05"
_TABLE_COUNT = 8
_FIRST_RELEASE = 17


@dataclass(frozen=True)
class Ziggurat:
    x: tuple[float, ...]
    y: tuple[float, ...]
    threshold: tuple[int, ...]
    alias: tuple[int, ...]


@dataclass(frozen=True)
class Tables:
    exponential: Ziggurat
    normal: Ziggurat


_loaded: Tables | None = None


def load_tables(jdk: Jdk | None = None) -> Tables:
    """The tables, from memory, else from the cache, else from `jdk` or any other JDK that has them."""
    global _loaded
    if _loaded is None:
        lines = _cached_lines()
        if lines is None:
            lines = _lines_from(jdk or _jdk_with_tables())
            _store(lines)
        _loaded = Tables(_ziggurat(*lines[:4]), _ziggurat(*lines[4:]))
    return _loaded


def _ziggurat(x: str, y: str, threshold: str, alias: str) -> Ziggurat:
    return Ziggurat(
        x=tuple(map(float.fromhex, x.split())),
        y=tuple(map(float.fromhex, y.split())),
        threshold=tuple(map(int, threshold.split())),
        alias=tuple(int(byte) & 0xFF for byte in alias.split()),
    )


def _verified_lines(text: str) -> list[str] | None:
    # JVM options in the environment can print lines of their own before the tables.
    lines = text.splitlines(keepends=True)[-_TABLE_COUNT:]
    return lines if hashlib.sha256("".join(lines).encode()).hexdigest() == _SHA256 else None


def _cache_file() -> Path:
    return Path(os.environ.get("JAVARAND_CACHE_DIR") or platformdirs.user_cache_dir("javarand"), "ziggurat-tables.txt")


def _cached_lines() -> list[str] | None:
    try:
        return _verified_lines(_cache_file().read_text("latin-1"))
    except OSError:
        return None


def _store(lines: list[str]) -> None:
    target = _cache_file()
    # Where the cache cannot be written, the next process merely asks the JDK again.
    with contextlib.suppress(OSError):
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            draft = Path(folder, target.name)
            draft.write_text("".join(lines), "ascii")
            draft.replace(target)


def _jdk_with_tables() -> Jdk:
    with contextlib.suppress(JdkNotFoundError):
        if (preferred := find_jdk()).release >= _FIRST_RELEASE:
            return preferred
    for jdk in _installed_jdks():
        if jdk.release >= _FIRST_RELEASE:
            return jdk
    raise JdkNotFoundError(
        f"nextExponential() and nextGaussian(mean, stddev) read their tables from a JDK {_FIRST_RELEASE} or later, "
        f"once, and none was found. Set JAVA_HOME to one, or install one with: {install_command()}"
    )


def _lines_from(jdk: Jdk) -> list[str]:
    opens = "--add-opens=java.base/jdk.internal.util.random=ALL-UNNAMED"
    lines = _verified_lines(run_tool(jdk.java, QUICK_START, opens, JAVA_SOURCES / "ZigguratTables.java"))
    if lines is None:
        raise JvmError(f"The ziggurat tables of the JDK in {jdk.home} differ from OpenJDK's. Set JAVA_HOME to another.")
    return lines
