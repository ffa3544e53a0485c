"""Telling whether dicegrader itself has changed since something was saved."""

from __future__ import annotations

import hashlib
from functools import cache
from pathlib import Path

import javarand


@cache
def grader_fingerprint() -> str:
    """Of the code itself, since the version number stays the same between two commits."""
    digest = hashlib.sha256()
    for root in (Path(__file__).parents[1], Path(javarand.__path__[0])):
        for path in sorted((*root.rglob("*.py"), *root.rglob("*.java"))):
            digest.update(path.read_bytes())
    return digest.hexdigest()
