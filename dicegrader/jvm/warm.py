"""Running many cases in one JVM, through Runner.java."""

from __future__ import annotations

import struct
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from dicegrader.jvm.host import Host
from dicegrader.jvm.hosting import plan_hosting
from dicegrader.jvm.program import Program
from dicegrader.jvm.rewrite import rewrite_class
from dicegrader.jvm.runtime import PACKAGE
from dicegrader.jvm.traces import outcome_of
from dicegrader.jvm.wire import pack_bytes, pack_int, pack_text, pack_texts
from dicegrader.model.runs import Case, Ending, Limits, Outcome
from dicegrader.sandbox.process import Usage

_HEADER = struct.Struct(">IIIi")
_MAX_TRACE_BYTES = 1 << 16
_RUNNER_OPTIONS = (
    # From JDK 18 reflection builds method handles for each class that it meets, and we may load thousands.
    "-Djdk.reflect.useNativeAccessorOnly=true",
    # javac made these classes a moment ago, and the sandbox, not the verifier, is what confines them.
    "-XX:-BytecodeVerificationRemote",
)


class WarmJob(NamedTuple):
    arguments: tuple[str, ...]
    options: tuple[str, ...]
    preamble: bytes
    """What the runner reads before the cases."""


def prepare_job(program: Program, limits: Limits) -> WarmJob:
    hosting = plan_hosting(list(program.parsed.values()), program.main_class.replace(".", "/"))
    classes = program.classes | {
        name: rewrite_class(compiled, warm=True, resettable=compiled.name in hosting.classes_to_reset)
        for name, compiled in program.parsed.items()
    }
    preamble = b"".join(
        (
            pack_text(program.main_class),
            pack_int(hosting.reuse_classes),
            pack_int(hosting.isolate_threads),
            pack_texts([name.replace("/", ".") for name in hosting.classes_to_reset]),
            pack_int(len(classes)),
            *(pack_text(name) + pack_bytes(data) for name, data in classes.items()),
            pack_int(limits.output_kb * 1024),
        )
    )
    # For Scanners.java. A program that uses reflection is isolated, and so cannot notice that the package is open.
    opens = () if hosting.isolate_threads else ("--add-opens=java.base/java.util=ALL-UNNAMED",)
    return WarmJob(program.arguments, (*_RUNNER_OPTIONS, *opens), preamble)


def run_warm(
    host: Host,
    job: WarmJob,
    cases: Sequence[Case],
    limits: Limits,
    source_paths: Mapping[str, str],
    is_affordable: Callable[[Usage, int], bool],
) -> tuple[list[Outcome], Usage]:
    """The outcomes of the leading cases, up to the first that reaches a limit or ends the runner.

    It also stops once `is_affordable` turns down the usage and the bytes of output so far.
    """
    outcomes: list[Outcome] = []
    jar = host.runtime.jar
    with host.start([*job.options, "-cp", str(jar), f"{PACKAGE}.Runner"], limits.heap_mb, [jar]) as jvm:
        jvm.send(job.preamble + _pack_cases(tuple(cases), job.arguments), close=True)
        unread = b""
        received = 0
        at_last_result = Usage()
        while len(outcomes) < len(cases) and (chunk := jvm.receive()) is not None:
            finished_before = len(outcomes)
            remainder = _read_results(unread + chunk, outcomes, limits.output_kb * 1024, source_paths)
            if remainder is None:
                break
            unread = remainder
            if len(outcomes) > finished_before:
                at_last_result = jvm.usage
                received += sum([len(outcome.stdout) for outcome in outcomes[finished_before:]])
                if not is_affordable(jvm.usage, received):
                    break
            if jvm.limit_passed(at_last_result, limits.cpu_seconds, limits.wall_seconds, limits.heap_mb):
                break
    return outcomes[: len(cases)], jvm.usage


@lru_cache(maxsize=2)
def _pack_cases(cases: tuple[Case, ...], first_arguments: tuple[str, ...]) -> bytes:
    return b"".join([pack_texts(first_arguments + case.arguments) + pack_bytes(case.stdin) for case in cases])


@lru_cache(maxsize=256)
def _unpack_reads(data: bytes) -> tuple[int, ...]:
    return struct.unpack_from(f">{len(data) // 4}I", data)


def _read_results(
    data: bytes, outcomes: list[Outcome], output_limit: int, source_paths: Mapping[str, str]
) -> bytes | None:
    """Append the whole results in `data` and return the rest, or None if the program has written into the pipe."""
    offset = 0
    while offset + _HEADER.size <= len(data):
        printed, reads_length, trace_length, exit_status = _HEADER.unpack_from(data, offset)
        if printed > output_limit or max(reads_length, trace_length) > _MAX_TRACE_BYTES:
            return None
        start = offset + _HEADER.size
        end = start + printed + reads_length + trace_length
        if end > len(data):
            break
        stdout, reads = data[start : start + printed], _unpack_reads(data[start + printed : end - trace_length])
        if trace_length or exit_status:
            trace = data[end - trace_length : end].decode("utf-8", "replace")
            outcomes.append(outcome_of(stdout, exit_status, trace, source_paths)._replace(reads=reads))
        else:
            outcomes.append(Outcome(stdout, Ending.FINISHED, "", "", reads))
        offset = end
    return data[offset:]
