"""Proving with a known-good program that the JDK runs in the sandbox, and that the sandbox holds."""

from __future__ import annotations

from dicegrader.jvm.fresh import run_fresh
from dicegrader.jvm.host import Host
from dicegrader.jvm.program import Launch
from dicegrader.jvm.runtime import PACKAGE
from dicegrader.model.errors import GraderError
from dicegrader.model.runs import Ending, Limits, typed_case
from dicegrader.sandbox.confinement import NO_SANDBOX_ADVICE

_HANDOUT_CASE, _HANDOUT_ROLL = typed_case("9142", "", 0), b"4 5 6 2 2 "
_MIN_START_UP_SECONDS = 0.2


def probe(host: Host) -> float:
    """The CPU seconds to allow a JVM for starting on this machine. Raises GraderError if the probe fails."""
    secret = host.scratch / "secret"
    secret.touch(0o600)
    generous = Limits(cpu_seconds=30, wall_seconds=60)
    confined = host.sandbox.kind != "none"
    failure = f"The JDK in {host.jdk.home} does not run{' in the sandbox' if confined else ''}"
    advice = f" {NO_SANDBOX_ADVICE}" if confined else ""
    try:
        outcome, usage = run_fresh(host, [], Launch((f"{PACKAGE}.Probe", str(secret))), _HANDOUT_CASE, generous)
    except GraderError as error:
        raise GraderError(f"{failure}. {error}.{advice}") from error
    if outcome.ending is not Ending.FINISHED or not outcome.stdout.startswith(_HANDOUT_ROLL):
        raise GraderError(f"{failure}: a known-good program {outcome.ending.value} ({outcome.trace}).{advice}")
    if confined and not outcome.stdout.endswith(b"denied"):
        raise GraderError(f"The sandbox does not hold: a program read a file outside it.{advice}")
    return max(_MIN_START_UP_SECONDS, 1.5 * usage.cpu)
