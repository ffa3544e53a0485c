"""The JDK releases that can be followed."""

from __future__ import annotations

from typing import SupportsIndex

from javarand._core.errors import NoSuchMethodError
from javarand._core.primitives import as_integer

RELEASES = (8, 11, 17, 21, 25)
DEFAULT_RELEASE = 25


def as_release(java: SupportsIndex) -> int:
    release = as_integer(java, "java")
    if release not in RELEASES:
        raise ValueError(f"java must be 8, 11, 17, 21 or 25, not {release}")
    return release


def closest_release(release: int) -> int:
    """The release to follow for any JDK. What sets 25 apart from 21 arrived in 22."""
    return 25 if release >= 22 else max((known for known in RELEASES if known <= release), default=8)


def require(method: str, since: int, java: int) -> None:
    if java < since:
        raise NoSuchMethodError(f"Java {java} has no Random.{method}: it was added in Java {since}")
