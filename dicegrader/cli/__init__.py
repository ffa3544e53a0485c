"""The `dicegrader` command: argument parsing only. Internal.

Commands import what they need when they run, so that `dicegrader roll` starts at once.
"""

from __future__ import annotations

import gc
import os
import sys

from dicegrader.model.errors import DicegraderError
from dicegrader.text.display import printable


def main() -> None:
    """Run the command line, turning every expected failure into one message and the contract's exit status."""
    for stream in (sys.stdout, sys.stderr):
        # A student's name must not end the run on a terminal that cannot show it.
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="backslashreplace")
    # Judging makes millions of small objects, and looking for cycles after every 700 took a fifth of its time.
    gc.set_threshold(50_000)
    # Our matrices are few and small, and NumPy's BLAS would start a spinning thread for each CPU as it loads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        _dispatch(sys.argv[1:])
    except DicegraderError as error:
        _fail(str(error), error.exit_status)
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        _fail(f"{error.strerror or error}{f': {error.filename}' if error.filename else ''}.", 3)
    except Exception:
        import traceback

        _fail(f"This is a bug in dicegrader; please report it.\n{traceback.format_exc()}", 3)
    finally:
        # Python would look through every object once more as it exits, which takes 0.3 s after a class.
        gc.freeze()


def _dispatch(arguments: list[str]) -> None:
    # Instructors call `roll` in loops, and loading the option parser takes several times as long as rolling does.
    if arguments[:1] == ["roll"] and all(argument.isdecimal() for argument in arguments[1:]):
        from dicegrader.handout.rolls import print_rolls

        print_rolls(arguments[1:])
        sys.stdout.flush()
    else:
        from dicegrader.cli.app import app

        app(arguments, prog_name="dicegrader")


def _fail(message: str, exit_status: int) -> None:
    print("dicegrader: " + printable(message, keep="\n"), file=sys.stderr)
    sys.exit(exit_status)
