"""How to grade, for one submission or many."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from dicegrader.sandbox.confinement import Confinement


@dataclass(frozen=True)
class Settings:
    lab: str = "dice"
    quick: bool = False
    strict: bool = False
    java_home: Path | None = None
    confinement: Confinement = "required"
    encoding: str | None = None
    repair: bool = True
