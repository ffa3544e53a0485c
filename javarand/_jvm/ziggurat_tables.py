"""The ziggurat's tables and constants, read from the user's JDK and cached. They are under the GPL, so we ship none."""

from __future__ import annotations

import contextlib
import hashlib
import os
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from javarand._jvm.jdk import Jdk, JdkNotFoundError, _installed_jdks, find_jdk, install_command
from javarand._jvm.tools import JAVA_SOURCES, QUICK_START, JvmError, run_tool

# The tables are the same in every release from 17. Their digest keeps a damaged cache from changing any value.
_SHA256 = "6628d21bf0546fedcf503a69e6c302b2aee01c3da6c375059605e5c4e38527b6"
_LINE_COUNT = 16
_FIRST_RELEASE = 17


@dataclass(frozen=True)
class Ziggurat:
    x: tuple[float, ...]
    y: tuple[float, ...]
    threshold: tuple[int, ...]
    alias: tuple[int, ...]
    rectangles: int
    tail: float
    convex_margin: int


@dataclass(frozen=True)
class Tables:
    exponential: Ziggurat
    normal: Ziggurat
    normal_inflection: int
    normal_concave_margin: int


_loaded: Tables | None = None


def load_tables(jdk: Jdk | None = None) -> Tables:
    """The tables, from memory, else from the cache, else from `jdk` or any other JDK that has them."""
    global _loaded
    if _loaded is None:
        lines = _cached_lines()
        if lines is None:
            lines = _lines_from(jdk or _jdk_with_tables())
            _store(lines)
        _loaded = Tables(_ziggurat(*lines[:7]), _ziggurat(*lines[7:14]), int(lines[14]), int(lines[15]))
    return _loaded


def _ziggurat(x: str, y: str, threshold: str, alias: str, rectangles: str, tail: str, convex_margin: str) -> Ziggurat:
    return Ziggurat(
        x=tuple(map(float.fromhex, x.split())),
        y=tuple(map(float.fromhex, y.split())),
        threshold=tuple(map(int, threshold.split())),
        alias=tuple(int(byte) & 0xFF for byte in alias.split()),
        rectangles=int(rectangles),
        tail=float.fromhex(tail),
        convex_margin=int(convex_margin),
    )


def _verified_lines(text: str) -> list[str] | None:
    # JVM options in the environment can print lines of their own before the tables.
    lines = text.splitlines(keepends=True)[-_LINE_COUNT:]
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
    # Where the cache cannot be written, or is left half written, the next process merely asks the JDK again.
    with contextlib.suppress(OSError):
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text("".join(lines), "ascii")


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
