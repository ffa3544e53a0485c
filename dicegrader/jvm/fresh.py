"""Running one case in a `java` process of its own: the ground truth that the warm runner is held to."""

from __future__ import annotations

import signal
import sys
import tempfile
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from dicegrader.errors import GraderError
from dicegrader.jvm.host import Host
from dicegrader.jvm.process import Usage
from dicegrader.jvm.traces import outcome_of, uncaught_exception_in
from dicegrader.records import Ending, Limits, Outcome

_ATTEMPTS = 3
_IDLE_SECONDS = 0.3
_MANIFEST_LINE_BYTES = 70
_START_FAILURES = (
    b"dicegrader sandbox: ",
    b"Error occurred during initialization of VM",
    b"Error: Could not create the Java Virtual Machine",
    b"Error: Unable to access jarfile",
    b"Error: Invalid or corrupt jarfile",
)
_SIGNALS_FROM_OUTSIDE = (
    () if sys.platform == "win32" else (signal.SIGKILL, signal.SIGTERM, signal.SIGINT, signal.SIGHUP, signal.SIGQUIT)
)


@contextmanager
def program_jar(host: Host, classes: Mapping[str, bytes], main_class: str) -> Iterator[Path]:
    """A jar of the classes. Unlike a folder, it holds any class name on any file system."""
    declaration = f"Main-Class: {main_class}".encode()
    pieces = [declaration[at : at + _MANIFEST_LINE_BYTES] for at in range(0, len(declaration), _MANIFEST_LINE_BYTES)]
    with tempfile.TemporaryDirectory(dir=host.scratch, ignore_cleanup_errors=True) as folder:
        path = Path(folder, "program.jar")
        with zipfile.ZipFile(path, "w") as jar:
            jar.writestr("META-INF/MANIFEST.MF", b"Manifest-Version: 1.0\r\n" + b"\r\n ".join(pieces) + b"\r\n")
            for name, data in classes.items():
                jar.writestr(name.replace(".", "/") + ".class", data)
        path.parent.chmod(0o711)
        path.chmod(0o644)
        yield path


def run_fresh(
    host: Host,
    jar: Path,
    arguments: Sequence[str],
    stdin: bytes,
    limits: Limits,
    source_paths: Mapping[str, str],
    until_it_waits: bool = False,
) -> tuple[Outcome, Usage]:
    """Run the jar once. A JVM that cannot start, or that something else kills, is never the student's failure.

    With `until_it_waits`, standard input stays open, and the run ends at the wall limit as soon as the program is idle.
    """
    output_limit = limits.output_kb * 1024
    cause = ""
    for _ in range(_ATTEMPTS):
        with host.start(["-jar", str(jar), *arguments], limits.heap_mb, jar) as jvm:
            jvm.send(stdin, close=not until_it_waits)
            stdout = b""
            while (chunk := jvm.receive()) is not None:
                stdout += chunk
                limit = jvm.limit_passed(Usage(), limits.cpu_seconds, limits.wall_seconds, limits.heap_mb)
                if len(stdout) > output_limit:
                    limit = Ending.OUTPUT_LIMIT
                elif until_it_waits and jvm.usage.asleep > _IDLE_SECONDS:
                    limit = Ending.WALL_LIMIT
                if limit:
                    return Outcome(stdout[:output_limit], limit), jvm.usage
        status, stderr = jvm.exit_status or 0, bytes(jvm.stderr)
        if -status in _SIGNALS_FROM_OUTSIDE:
            cause = f"it was killed by {signal.Signals(-status).name}"
        elif status and not stdout and stderr.startswith(_START_FAILURES):
            cause = stderr.decode(errors="replace").strip()[:500]
        else:
            trace = uncaught_exception_in(stderr)
            outcome = outcome_of(stdout, status, trace, source_paths)
            if status and not trace and not stdout and stderr.startswith(b"Error"):
                outcome = outcome._replace(trace=stderr.decode(errors="replace").strip()[:500])
            return outcome, jvm.usage
    raise GraderError(f"A JVM failed {_ATTEMPTS} times: {cause}")
