"""Running one case in a `java` process of its own: the ground truth that the warm runner is held to."""

from __future__ import annotations

import os
import signal
import sys
import tempfile
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import accumulate
from pathlib import Path

from dicegrader.jvm.host import Host
from dicegrader.jvm.runtime import PACKAGE
from dicegrader.jvm.traces import outcome_of, uncaught_exception_in
from dicegrader.jvm.wire import pack_text, pack_texts
from dicegrader.model.errors import GraderError
from dicegrader.model.runs import Case, Ending, Limits, Outcome
from dicegrader.sandbox.process import Usage

_ATTEMPTS = 3
_READ_MARK = b"\xff\x00\xfer\xfd\xff"
_START_FAILURES = (
    b"dicegrader sandbox: ",
    b"Error occurred during initialization of VM",
    b"Error: Could not create the Java Virtual Machine",
    b"Error: Could not find or load main class",
)
_SIGNALS_FROM_OUTSIDE = (
    () if sys.platform == "win32" else (signal.SIGKILL, signal.SIGTERM, signal.SIGINT, signal.SIGHUP, signal.SIGQUIT)
)


@contextmanager
def program_jar(host: Host, classes: Mapping[str, bytes]) -> Iterator[Path]:
    """A jar of the classes. Unlike a folder, it holds any class name on any file system."""
    with tempfile.TemporaryDirectory(dir=host.scratch, ignore_cleanup_errors=True) as folder:
        path = Path(folder, "program.jar")
        with zipfile.ZipFile(path, "w") as jar:
            for name, data in classes.items():
                jar.writestr(name.replace(".", "/") + ".class", data)
        path.parent.chmod(0o711)
        path.chmod(0o644)
        yield path


def run_fresh(
    host: Host,
    jars: Sequence[Path],
    command: Sequence[str],
    case: Case,
    limits: Limits,
    source_paths: Mapping[str, str],
) -> tuple[Outcome, Usage]:
    """Run `command`, a main class and its first arguments, once.

    A JVM that cannot start, or that something else kills, is never the student's failure.
    """
    class_path = [host.runtime.jar, *jars]
    launch = ["-cp", os.pathsep.join(map(str, class_path)), f"{PACKAGE}.Launcher"]
    output_limit = limits.output_kb * 1024
    cause = ""
    for _ in range(_ATTEMPTS):
        with host.start(launch, limits.heap_mb, class_path) as jvm:
            jvm.send(pack_text(command[0]) + pack_texts([*command[1:], *case.arguments]) + case.stdin, close=True)
            marked = b""
            while (chunk := jvm.receive()) is not None:
                marked += chunk
                limit = jvm.limit_passed(Usage(), limits.cpu_seconds, limits.wall_seconds, limits.heap_mb)
                if len(marked) - marked.count(_READ_MARK) * len(_READ_MARK) > output_limit:
                    limit = Ending.OUTPUT_LIMIT
                if limit:
                    stdout, reads = _without_marks(marked, output_limit)
                    return Outcome(stdout, limit, reads=reads), jvm.usage
        stdout, reads = _without_marks(marked, output_limit)
        status, stderr = jvm.exit_status or 0, bytes(jvm.stderr)
        if -status in _SIGNALS_FROM_OUTSIDE:
            cause = f"it was killed by {signal.Signals(-status).name}"
        elif status and not stdout and stderr.startswith(_START_FAILURES):
            cause = stderr.decode(errors="replace").strip()[:500]
        else:
            outcome = outcome_of(stdout, status, uncaught_exception_in(stderr), source_paths)
            return outcome._replace(reads=reads), jvm.usage
    raise GraderError(f"A JVM failed {_ATTEMPTS} times: {cause}")


def _without_marks(marked: bytes, limit: int) -> tuple[bytes, tuple[int, ...]]:
    pieces = marked.split(_READ_MARK)
    reads = (offset for offset in accumulate(map(len, pieces[:-1])) if offset <= limit)
    return b"".join(pieces)[:limit], tuple(dict.fromkeys(reads))
