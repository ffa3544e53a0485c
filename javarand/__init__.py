"""`java.util.Random`, bit for bit.

The names in `__all__` are public and stay compatible. Modules that start with an underscore are internal.
"""

from javarand._random import IllegalArgumentException, Random

__all__ = ["IllegalArgumentException", "Random"]
