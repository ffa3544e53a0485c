"""Which confinement this machine offers, and starting a JVM in it."""

from __future__ import annotations

import marshal
import os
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
from javarand._jvm.jdk import Jdk

Confinement = Literal["required", "or-user", "off"]
"""`or-user` settles for an unprivileged user without Landlock. It hides only files that others may not read."""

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
NO_SANDBOX_ADVICE = (
    "Grade on Linux 5.13 or later, or pass --no-sandbox. That keeps the limits on time, memory and output, "
    "but lets student code read, change and send anything that you can."
)


@dataclass(frozen=True)
class Sandbox:
    kind: Literal["landlock", "user", "none"]
    filters: tuple[bytes, bytes] = (b"", b"")
    """Of system calls: for a program without a working folder, and for one with."""
    jdk_files: tuple[str, ...] = ()

    @property
    def user(self) -> int:
        """Whom a program runs as, or 0 for ourselves."""
        return _NOBODY if self.kind == "user" else 0

    def spawn(
        self, command: Sequence[str], readable: Sequence[Path], folder: WorkingFolder, cancel: Event
    ) -> Supervised:
        """Start `command` confined, able to read the JDK and `readable`."""
        if sys.platform != "linux":
            return Supervised(command, java_environment(), folder, cancel)
        settings = (
            os.getpid(),
            self.user,
            [*_SYSTEM_FILES, *self.jdk_files, *map(str, readable)] if self.kind == "landlock" else [],
            folder.capacity,
            self.filters[bool(folder.capacity)],
            java_environment(),
        )
        launcher = str(Path(__file__).with_name("launcher.py"))
        # The launcher keeps our environment, which Python itself may need, and gives the JVM the clean one.
        launch = [sys.executable, "-I", "-S", launcher, marshal.dumps(settings).hex()]
        return Supervised([*launch, *command], None, folder, cancel)


def java_environment() -> dict[str, str]:
    """All that a JVM sees of the environment: nothing of the instructor's, such as JAVA_TOOL_OPTIONS or a token."""
    needed_by_windows = {name: os.environ[name] for name in ("SYSTEMROOT",) if name in os.environ}
    return {"LC_ALL": "C.UTF-8", "TZ": "UTC", **needed_by_windows}


def choose_sandbox(jdk: Jdk, confinement: Confinement) -> Sandbox:
    """The sandbox to use. Never a weaker one than was asked for."""
    if confinement == "off":
        return Sandbox("none")
    try:
        return _landlock_sandbox(jdk)
    except GraderError as error:
        if confinement == "or-user" and sys.platform == "linux" and os.geteuid() == 0:
            return _user_sandbox()
        raise GraderError(f"Student code cannot be confined here: {error}. {NO_SANDBOX_ADVICE}") from error


def _landlock_sandbox(jdk: Jdk) -> Sandbox:
    if sys.platform != "linux":
        raise GraderError("the sandbox needs Linux")
    from dicegrader.sandbox.launcher import landlock_abi
    from dicegrader.sandbox.seccomp import build_filters

    abi = landlock_abi()
    if not abi:
        raise GraderError("this kernel has no Landlock, or it is switched off")
    return Sandbox("landlock", build_filters(abi), _files_of(jdk))


def _user_sandbox() -> Sandbox:
    from dicegrader.sandbox.seccomp import build_filters

    with suppress(GraderError):
        return Sandbox("user", build_filters(landlock_abi=0))
    return Sandbox("user")


def _files_of(jdk: Jdk) -> tuple[str, ...]:
    """The JDK's folder and what it links to: Debian keeps its settings in /etc, conda its libraries one level up."""
    paths = [jdk.home]
    if jdk.home.parts[-2:] == ("lib", "jvm"):
        paths.append(jdk.home.parent)
    for part in ("conf", "lib"):
        paths.append(jdk.home / part)
        paths.extend(path for path in (jdk.home / part).rglob("*") if path.is_symlink())
    return tuple(map(str, paths))
