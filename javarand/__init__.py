"""`java.util.Random`, bit for bit.

The names in `__all__` are public and stay compatible. Packages that start with an underscore are internal.
"""

import importlib
from typing import TYPE_CHECKING

from javarand._core.errors import IllegalArgumentException, NoSuchMethodError, StreamCorruptedException
from javarand._core.generator import Random
from javarand._core.printing import format_double, format_float

if TYPE_CHECKING:
    from javarand._arrays.seeds import first_draws
    from javarand._core.adapter import RandomAdapter
    from javarand._inverse.recover import recover_from_double, recover_from_ints, recover_from_long
    from javarand._inverse.search import SearchProgress, find_seeds
    from javarand._jvm.jdk import Jdk, JdkNotFoundError, find_jdk
    from javarand._jvm.tools import JvmError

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
    "Jdk": "_jvm.jdk",
    "JdkNotFoundError": "_jvm.jdk",
    "JvmError": "_jvm.tools",
    "RandomAdapter": "_core.adapter",
    "SearchProgress": "_inverse.search",
    "find_jdk": "_jvm.jdk",
    "find_seeds": "_inverse.search",
    "first_draws": "_arrays.seeds",
    "recover_from_double": "_inverse.recover",
    "recover_from_ints": "_inverse.recover",
    "recover_from_long": "_inverse.recover",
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
