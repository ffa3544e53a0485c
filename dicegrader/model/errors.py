"""The errors that end a command with one message and no traceback. Internal."""

from collections.abc import Sequence


class DicegraderError(Exception):
    """Base of the errors that dicegrader raises on purpose."""

    exit_status = 3


class InputError(DicegraderError, ValueError):
    """Bad usage or input: something that the user can correct."""

    exit_status = 2


class GraderError(DicegraderError):
    """The grader or its environment failed. It never becomes a student's zero."""


def lab_file_error(problems: Sequence[str]) -> InputError:
    count = "a mistake" if len(problems) == 1 else f"{len(problems)} mistakes"
    return InputError("\n".join((f"The lab file has {count}:", *problems)))
