"""An autograder for seeded Java labs.

The names in `__all__` are public and stay compatible. Every submodule is internal and may change in any release.
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

from dicegrader.model.errors import DicegraderError, GraderError, InputError

if TYPE_CHECKING:
    from dicegrader.parts.dice.hands import roll
    from dicegrader.parts.yahtzee.solver import best_card, best_score

__version__ = "0.1.0"
__all__ = ["DicegraderError", "GraderError", "InputError", "best_card", "best_score", "roll"]

# Loaded on first use, since every command starts by importing this package.
_LAZY_MODULES = {"best_card": "labs.yahtzee.solver", "best_score": "labs.yahtzee.solver", "roll": "labs.dice.hands"}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _LAZY_MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_LAZY_MODULES[name]}"), name)
