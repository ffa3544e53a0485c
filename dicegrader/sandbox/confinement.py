"""Which confinement this machine offers, and starting a JVM in it."""

from __future__ import annotations

import marshal
import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Event
from typing import Literal

from dicegrader.model.errors import GraderError
from dicegrader.sandbox.folder import WorkingFolder
from dicegrader.sandbox.process import Supervised
from dicegrader.sandbox.seatbelt import SANDBOX_EXEC, confined_command
from javarand._jvm.jdk import Jdk

Confinement = Literal["required", "or-user", "off"]
"""`or-user` lets root settle for an unprivileged user, where Landlock or seccomp is missing."""

_NOBODY = 65534
_SYSTEM_FILES = (
    "/lib",
    "/lib64",
    "/usr/lib",
    "/usr/lib64",
    "/nix/store",
    "/etc/ld.so.cache",
    "/dev/null",
    "/dev/random",
    "/dev/urandom",
    "/proc/cpuinfo",
    "/sys/devices/system/cpu",
)
_WHERE_TO_GRADE = (
    "Grade in WSL2, where the sandbox works (`wsl --install`, then install dicegrader there)"
    if sys.platform == "win32"
    else "Grade on Linux 5.13 or later"
)
NO_SANDBOX_ADVICE = (
    f"{_WHERE_TO_GRADE}, or pass --no-sandbox. That keeps the limits on time, memory and output, "
    "but lets student code read, change and send anything that you can."
)


@dataclass(frozen=True)
class Sandbox:
    kind: Literal["landlock", "sandbox-exec", "user", "user-without-seccomp", "none"]
    filters: tuple[bytes, bytes] = (b"", b"")
    """Of system calls: for a program without a working folder, and for one with."""
    jdk_files: tuple[str, ...] = ()
    """Empty where only the files' own permissions limit what a program reads."""

    @property
    def user(self) -> int:
        """Whom a program runs as, or 0 for ourselves."""
        return _NOBODY if self.kind in ("user", "user-without-seccomp") else 0

    @property
    def forbids(self) -> tuple[str, ...]:
        """What it promises that a program cannot do, by the names that Probe.java knows."""
        if self.kind == "none":
            return ()
        return ("read", "write") if self.kind == "user-without-seccomp" else ("read", "write", "connect", "start")

    def spawn(
        self, command: Sequence[str], readable: Sequence[Path], folder: WorkingFolder, cancel: Event
    ) -> Supervised:
        """Start `command` confined, able to read the JDK and `readable`."""
        files = [*self.jdk_files, *map(str, readable)]
        if self.kind == "sandbox-exec":
            command = confined_command(command, files, folder)
        if sys.platform != "linux":
            return Supervised(command, java_environment(), folder, cancel)
        # The launcher keeps our environment, which Python itself may need, and gives the JVM the clean one.
        return Supervised([*self.launcher(files, folder.capacity), *command], None, folder, cancel)

    def launcher(self, files: Sequence[str], folder_bytes: int) -> list[str]:
        """On Linux, what goes before a command to confine it."""
        settings = (
            os.getpid(),
            self.user,
            [*_SYSTEM_FILES, *files] if self.jdk_files else [],
            folder_bytes,
            self.filters[bool(folder_bytes)],
            java_environment(),
        )
        return [sys.executable, "-I", "-S", str(Path(__file__).with_name("launcher.py")), marshal.dumps(settings).hex()]


def java_environment() -> dict[str, str]:
    """All that a JVM sees of the environment: nothing of the instructor's, such as JAVA_TOOL_OPTIONS or a token."""
    needed_by_windows = {name: os.environ[name] for name in ("SYSTEMROOT",) if name in os.environ}
    return {"LC_ALL": "C.UTF-8", "TZ": "UTC", **needed_by_windows}


def choose_sandbox(jdk: Jdk, confinement: Confinement) -> Sandbox:
    """The sandbox to use. Never a weaker one than was asked for."""
    if confinement == "off":
        return Sandbox("none")
    if confinement == "or-user" and sys.platform == "linux" and os.geteuid() == 0:
        return _strongest_for_root(jdk)
    try:
        return _usual_sandbox(jdk)
    except GraderError as error:
        raise GraderError(f"Student code cannot be confined here: {error}. {NO_SANDBOX_ADVICE}") from error


def _usual_sandbox(jdk: Jdk) -> Sandbox:
    if sys.platform == "darwin":
        if not os.path.exists(SANDBOX_EXEC):
            raise GraderError(f"this macOS has no {SANDBOX_EXEC}")
        return Sandbox("sandbox-exec", jdk_files=_files_of(jdk))
    if sys.platform != "linux":
        raise GraderError("the sandbox needs Linux or macOS")
    from dicegrader.sandbox.launcher import landlock_abi
    from dicegrader.sandbox.seccomp import build_filters

    abi = landlock_abi()
    if not abi:
        raise GraderError("this kernel has no Landlock, or it is switched off")
    return Sandbox("landlock", build_filters(abi), _files_of(jdk))


def _strongest_for_root(jdk: Jdk) -> Sandbox:
    """A container's host may lack Landlock, refuse seccomp, or both."""
    from dicegrader.sandbox.launcher import landlock_abi
    from dicegrader.sandbox.seccomp import build_filters

    abi = landlock_abi()
    files = _files_of(jdk) if abi else ()
    with suppress(GraderError):
        filtered = Sandbox("landlock" if abi else "user", build_filters(abi), files)
        if subprocess.run(filtered.launcher(files, 0), capture_output=True).returncode == 0:
            return filtered
    return Sandbox("user-without-seccomp", jdk_files=files)


def _files_of(jdk: Jdk) -> tuple[str, ...]:
    """The JDK's folder and what it links to: Debian has settings in /etc, conda and macOS libraries a level up."""
    paths = [jdk.home]
    if jdk.home.parts[-2:] in (("lib", "jvm"), ("Contents", "Home")):
        paths.append(jdk.home.parent)
    for part in ("conf", "lib"):
        paths.append(jdk.home / part)
        paths.extend(path for path in (jdk.home / part).rglob("*") if path.is_symlink())
    return tuple(map(str, paths))
