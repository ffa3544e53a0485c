"""The one warm, confined compiler JVM."""

from __future__ import annotations

import re
import threading
from collections.abc import Sequence
from dataclasses import dataclass

from dicegrader.jvm.host import SHALLOW_INLINING, Host
from dicegrader.jvm.runtime import PACKAGE
from dicegrader.jvm.wire import WireReader, pack_int, pack_text
from dicegrader.model.errors import GraderError
from dicegrader.model.runs import Ending
from dicegrader.model.submissions import SourceFile
from dicegrader.sandbox.process import Supervised

CPU_LIMIT_SECONDS = 15
_WALL_LIMIT_SECONDS = 20
_HEAP_MB = 256
# With room for a compilation's garbage, little of it is still alive at a collection.
_OPTIONS = (
    f"-Xms{_HEAP_MB // 2}m",
    f"-Xmn{_HEAP_MB // 4}m",
    *SHALLOW_INLINING,
    "-Xss8m",
    "-XX:+ExitOnOutOfMemoryError",
)
_ATTEMPTS = 3
_JAVAC_TAB_WIDTH = 8
_MAX_QUOTED_CHARS = 200


class TooHardToCompile(Exception):
    """The sources took javac past its limits. The message is a sentence for the student."""


@dataclass(frozen=True)
class CompileError:
    source: SourceFile | None
    line: int
    column: int
    message: str
    code: str = ""
    """javac's name for this kind of error, such as `missing.ret.stmt`."""
    offset: int = 0
    """Where it points, in characters from the start of the source."""

    def __str__(self) -> str:
        """In javac's layout, with the file named as the student named it."""
        summary, *details = self.message[:2000].splitlines() or [""]
        if self.source is None:
            return f"error: {self.message}"
        lines = [f"{self.source.path}:{self.line}: error: {summary}"]
        source_lines = re.split(r"\r\n|\r|\n", self.source.text)
        if 1 <= self.line <= len(source_lines):
            skipped = max(0, self.column - _MAX_QUOTED_CHARS)
            quoted = source_lines[self.line - 1].expandtabs(_JAVAC_TAB_WIDTH)[skipped : self.column + _MAX_QUOTED_CHARS]
            lines += [quoted, " " * (self.column - 1 - skipped) + "^"]
        return "\n".join(lines + details)


@dataclass(frozen=True)
class CompiledClass:
    name: str
    """With dots: `cs161.Dice`."""
    data: bytes
    source: SourceFile


@dataclass(frozen=True)
class Compilation:
    classes: tuple[CompiledClass, ...]
    errors: tuple[CompileError, ...]
    declared: dict[SourceFile, frozenset[str]]
    """The top-level classes of each source, known even when it does not compile."""
    is_parsed: bool = True
    """If not, the errors are all of syntax, and there may be others behind them."""


class Compiler:
    """Compiles for any thread, one job at a time, and replaces its JVM if that dies or hangs."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._lock = threading.Lock()
        self._jvm: Supervised | None = None

    def compile(self, sources: Sequence[SourceFile]) -> Compilation:
        request = pack_int(len(sources)) + b"".join(
            pack_text(_name_for_javac(source)) + pack_text(source.text) for source in sources
        )
        last_words = ""
        with self._lock:
            for _ in range(_ATTEMPTS):
                is_new = self._jvm is None
                jvm = self._jvm = self._jvm or self._start()
                try:
                    if (reply := _exchange(jvm, request)) is not None:
                        return _read_compilation(WireReader(reply), sources)
                except BaseException:
                    self.close()
                    raise
                self.close()
                # In a JVM that has served others, the memory may have gone to them.
                if is_new and b"OutOfMemoryError" in jvm.stderr:
                    raise TooHardToCompile(f"The compiler ran out of its {_HEAP_MB} MB of memory.")
                last_words = jvm.stderr.decode(errors="replace").strip()[-500:] or f"exit status {jvm.exit_status}"
        raise GraderError(f"The compiler's JVM stopped {_ATTEMPTS} times: {last_words}")

    def close(self) -> None:
        if self._jvm:
            self._jvm.kill()
            self._jvm = None

    def _start(self) -> Supervised:
        jar, libraries = self._host.runtime.jar, self._host.jars
        arguments = [*_OPTIONS, "-cp", str(jar), f"{PACKAGE}.CompileServer"]
        return self._host.start([*arguments, *map(str, libraries)], _HEAP_MB, [jar, *libraries])


def _name_for_javac(source: SourceFile) -> str:
    """A file without a class takes its class's name from the file, so the name must be an identifier."""
    stem = re.sub(r"\W", "_", source.path.rpartition("/")[2].partition(".")[0], flags=re.ASCII)
    return (stem if stem[:1].isalpha() else "Main" + stem) + ".java"


def _exchange(jvm: Supervised, request: bytes) -> bytes | None:
    """The reply to a request, or None if the JVM died or froze."""
    before = jvm.usage
    jvm.send(request, close=False)
    reply = bytearray()
    while (chunk := jvm.receive()) is not None:
        reply += chunk
        if len(reply) >= 4 and len(reply) - 4 == int.from_bytes(reply[:4], "big"):
            return bytes(reply[4:])
        limit = jvm.limit_passed(before, CPU_LIMIT_SECONDS, _WALL_LIMIT_SECONDS, _HEAP_MB)
        if limit is Ending.WALL_LIMIT:
            # No source makes javac sleep, so this is the JVM's trouble and not the student's.
            return None
        if limit:
            raise TooHardToCompile(
                f"The compiler was stopped at its limits ({CPU_LIMIT_SECONDS} CPU seconds, {_HEAP_MB} MB of memory)."
            )
    return None


def _read_compilation(reply: WireReader, sources: Sequence[SourceFile]) -> Compilation:
    crash, is_parsed = reply.read_text(), bool(reply.read_int())
    declared = {source: frozenset(reply.read_text().split()) for source in sources}
    by_index = dict(enumerate(sources))
    errors = tuple(_read_error(reply, by_index.get(reply.read_int())) for _ in range(reply.read_int()))
    if crash and not errors:
        if crash.endswith(("StackOverflowError", "OutOfMemoryError")):
            raise TooHardToCompile(f"The source is too large or too deeply nested for the compiler ({crash}).")
        raise GraderError(f"The compiler failed with {crash}.")
    compiled = [(reply.read_int(), reply.read_text(), reply.read_bytes()) for _ in range(reply.read_int())]
    classes = () if errors else tuple(CompiledClass(name, data, sources[index]) for index, name, data in compiled)
    return Compilation(classes, errors, declared, is_parsed)


def _read_error(reply: WireReader, source: SourceFile | None) -> CompileError:
    line, column, message, code = reply.read_int(), reply.read_int(), reply.read_text(), reply.read_text()
    offset = max(0, reply.read_int())
    if source and not source.text.isascii():
        # Java counts a character beyond U+FFFF as two.
        offset = len(source.text.encode("utf-16-le", "replace")[: 2 * offset].decode("utf-16-le", "replace"))
    return CompileError(source, line, column, message, code, offset)
