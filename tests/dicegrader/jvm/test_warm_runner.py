"""The warm runner against plain `java`, on every corpus program that is deterministic."""

import json
import subprocess

import pytest

from dicegrader.intake import read_submission
from dicegrader.jvm.builds import find_builds
from dicegrader.jvm.program import find_programs
from dicegrader.jvm.workbench import open_workbench
from dicegrader.model.runs import Ending, Limits
from dicegrader.parts.dice.cases import dice_cases
from tests.support import CORPUS

VERDICTS = json.loads((CORPUS / "submissions-expected.json").read_text())
# The first differs between runs. The others never get a result from the warm runner, which leaves them to `java`.
NOT_COMPARABLE = {
    "unseeded-random",
    "list-grows-for-ever",
    "print-loop-never-ends",
    "roll-loop-never-ends",
}
# A five of a kind, and a straight from a seed that is no int: where the programs that crash do so.
SEEDS = ("407", "3000000017")


@pytest.fixture(scope="module")
def workbench():
    with open_workbench(None, "required") as opened:
        yield opened


@pytest.mark.parametrize(
    "name", [name for name, verdict in VERDICTS.items() if verdict["status"] == "graded" and name not in NOT_COMPARABLE]
)
def test_warm_equals_fresh(workbench, tmp_path, name):
    (build,) = find_builds(workbench.compiler, read_submission(CORPUS / "submissions" / name).sources).builds
    program = next(each for each in find_programs(workbench.host, build, None) if each.entry != "Main")
    for compiled in build.classes:
        path = tmp_path / (compiled.name.replace(".", "/") + ".class")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(compiled.data)
    # The compared cases come last, when any leak of state has had a hundred cases to show.
    compared = [case for case in dice_cases().full if case.input in SEEDS]
    cases = [*(case for case in dice_cases().quick[:100] if case not in compared), *compared]
    with workbench.runner(program, Limits()) as runner:
        run = runner.run(cases, warm=True)
        alone = runner.run_once(compared[0])
    assert (len(compared), run.fresh) == (len(SEEDS), set())
    assert run.outcomes[compared[0]].reads == alone.reads
    for case in compared:
        java = [workbench.host.jdk.java, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", tmp_path, program.entry]
        fresh = subprocess.run(java, input=case.stdin, capture_output=True)
        assert run.outcomes[case].stdout == fresh.stdout
        assert (run.outcomes[case].ending is Ending.FINISHED) == (fresh.returncode == 0)
