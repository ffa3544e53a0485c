"""An autograder for seeded Java labs.

The names in `__all__` are public and stay compatible. Every submodule is internal and may change in any release.
"""

__version__ = "0.1.0"
