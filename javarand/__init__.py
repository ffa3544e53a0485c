"""`java.util.Random`, bit for bit.

The names in `__all__` are public and stay compatible. Modules that start with an underscore are internal.
"""

import importlib
from typing import TYPE_CHECKING

from javarand._errors import IllegalArgumentException, NoSuchMethodError, StreamCorruptedException
from javarand._printing import format_double, format_float
from javarand._random import Random

if TYPE_CHECKING:
    from javarand._adapter import RandomAdapter
    from javarand._java_tools import JvmError
    from javarand._jdk import Jdk, JdkNotFoundError, find_jdk
    from javarand._recover import recover_from_double, recover_from_ints, recover_from_long
    from javarand._search import SearchProgress, find_seeds
    from javarand._seeds import first_draws

__all__ = [
    "IllegalArgumentException",
    "Jdk",
    "JdkNotFoundError",
    "JvmError",
    "NoSuchMethodError",
    "Random",
    "RandomAdapter",
    "SearchProgress",
    "StreamCorruptedException",
    "find_jdk",
    "find_seeds",
    "first_draws",
    "format_double",
    "format_float",
    "recover_from_double",
    "recover_from_ints",
    "recover_from_long",
]

# Loaded on first use, so that a program that only rolls dice does not wait for NumPy or subprocess.
_LAZY_MODULES = {
    "Jdk": "_jdk",
    "JdkNotFoundError": "_jdk",
    "JvmError": "_java_tools",
    "RandomAdapter": "_adapter",
    "SearchProgress": "_search",
    "find_jdk": "_jdk",
    "find_seeds": "_search",
    "first_draws": "_seeds",
    "recover_from_double": "_recover",
    "recover_from_ints": "_recover",
    "recover_from_long": "_recover",
}

# Hidden from type checkers, which would otherwise accept any misspelt name.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _LAZY_MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(importlib.import_module(f"{__name__}.{_LAZY_MODULES[name]}"), name)
        return globals()[name]


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
