"""The limits on what one student may hand in. docs/lms.md states them. Internal."""

from __future__ import annotations

MB = 2**20

ARCHIVE_BYTES = 100 * MB
UNPACKED_BYTES = 250 * MB
ARCHIVE_DEPTH = 5
FOLDER_DEPTH = 64
FILES = 10_000
SOURCES = 500
SOURCE_BYTES = 1 * MB
ALL_SOURCES_BYTES = 5 * MB

# A zip's index is held in memory, at about ten times its size, before its entries can be counted.
ZIP_INDEX_BYTES = 4 * MB
CLASS_ZIP_INDEX_BYTES = 64 * MB


class PastLimitError(Exception):
    """The submission cannot be graded. The message is a sentence."""


class UnreadableError(Exception):
    """One file cannot be read. The message follows the file's name: "is damaged"."""
