"""How to call a program, and the facts of one run."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple


@dataclass(frozen=True)
class Limits:
    """What a program may use. The budgets are for all its cases together, the others for one case."""

    cpu_seconds: float = 1.0
    wall_seconds: float = 5.0
    output_kb: int = 64
    heap_mb: int = 128
    budget_cpu_seconds: float = 60.0
    budget_wall_seconds: float = 120.0


@dataclass(frozen=True)
class MethodCall:
    """A lab that calls `int method(String[])`, passing a case's arguments, where others start `main`.

    The outcome's `stdout` is then the returned number and a newline; what the method prints is thrown away.
    """

    class_name: str
    method: str


@dataclass(frozen=True, eq=False, slots=True)
class Case:
    """One way to call the program. Compared by identity, because a class looks cases up millions of times."""

    input: str
    """As reports show it."""
    group: str
    rank: int
    """The failing case of lowest rank becomes the example that the student sees."""
    stdin: bytes = b""
    arguments: tuple[str, ...] = ()


def typed_case(text: str, group: str, rank: int) -> Case:
    """A case whose input is typed, with a newline added unless it ends in one."""
    return Case(text, group, rank, (text.removesuffix("\n") + "\n").encode())


class Ending(Enum):
    """How a run ended, in words that follow "The program"."""

    FINISHED = "finished"
    EXCEPTION = "ended with an uncaught exception"
    EXIT_STATUS = "ended with an exit status other than 0"
    CPU_LIMIT = "was stopped at the limit on CPU time"
    WALL_LIMIT = "was stopped at the limit on waiting time"
    OUTPUT_LIMIT = "was stopped at the limit on output"
    MEMORY_LIMIT = "ran out of memory"
    STACK_LIMIT = "overflowed the stack"
    THREAD_LIMIT = "was stopped at the limit on threads"

    @property
    def is_limit(self) -> bool:
        return self not in (Ending.FINISHED, Ending.EXCEPTION, Ending.EXIT_STATUS)


class Outcome(NamedTuple):
    """The facts of one run."""

    stdout: bytes
    ending: Ending = Ending.FINISHED
    trace: str = ""
    """The uncaught exception with the student's own stack frames, or the exit status."""
    thrown_in: str = ""
    """The JDK method that the student called and that threw, such as `java.util.Scanner.nextInt`."""
    reads: tuple[int, ...] = ()
    """How many bytes had been printed each time that the program asked for input. No two are the same."""
