"""A real JVM's answers to scripts of calls, from inside this process or from a child."""

from __future__ import annotations

import tempfile
from collections.abc import Sequence
from pathlib import Path

from javarand._jvm.jdk import Jdk
from javarand._jvm.tools import JAVA_SOURCES, QUICK_START, JvmError, run_tool

# JPype refuses 8, and is not tested on 9 and 10.
FIRST_JPYPE_RELEASE = 11
_JVM_LIBRARIES = ("lib/*/libjvm.so", "lib/server/libjvm.dylib", "bin/server/jvm.dll")


def ask_child_process(jdk: Jdk, scripts: Sequence[str]) -> list[str]:
    lines = "".join(f"{script}\n" for script in scripts)
    with tempfile.TemporaryDirectory(prefix="javarand-") as classes:
        _compile(jdk, classes)
        printed = run_tool(jdk.java, QUICK_START, "-cp", classes, "Oracle", stdin=lines)
    answers = [line[1:] for line in printed.splitlines() if line.startswith("=")]
    if len(answers) != len(scripts):
        raise JvmError(f"{jdk.java} answered {len(answers)} of {len(scripts)} scripts")
    return answers


def ask_jpype(jdk: Jdk, scripts: Sequence[str]) -> list[str]:
    """A process can start only one JVM, so this works once."""
    with tempfile.TemporaryDirectory(prefix="javarand-", ignore_cleanup_errors=True) as classes:
        _import_jpype_or_explain()
        _compile(jdk, classes)
        start_jvm(jdk, QUICK_START, f"-Djava.class.path={classes}")
        import jpype

        oracle = jpype.JClass("Oracle")
        return [str(oracle.answer(script)) for script in scripts]


def start_jvm(jdk: Jdk, *options: str) -> None:
    """Load this JDK's JVM into the process, through JPype."""
    import jpype

    library = next((path for pattern in _JVM_LIBRARIES for path in sorted(jdk.home.glob(pattern))), None)
    if library is None:
        raise JvmError(f"The JDK in {jdk.home} has no JVM library that JPype can load. Try --subprocess.")
    # From JDK 24 a JVM warns about JPype's native code unless it is allowed.
    access = ["--enable-native-access=ALL-UNNAMED"] if jdk.release >= 24 else []
    try:
        jpype.startJVM(*access, *options, jvmpath=str(library), interrupt=False)
    except (OSError, RuntimeError, ImportError) as error:
        raise JvmError(f"JPype could not start the JVM in {jdk.home}: {error}. Try --subprocess.") from error


def _import_jpype_or_explain() -> None:
    try:
        import jpype  # noqa: F401
    except ImportError as error:
        raise JvmError(
            "crosscheck loads the JVM through JPype, from the extra `jvm`. Get it with `pip install JPype1` "
            "(or `pip install '.[jvm]'` in a checkout), or add --subprocess to do without it."
        ) from error


def _compile(jdk: Jdk, classes: str | Path) -> None:
    run_tool(jdk.javac, f"-J{QUICK_START}", "-proc:none", "-d", classes, JAVA_SOURCES / "Oracle.java")
