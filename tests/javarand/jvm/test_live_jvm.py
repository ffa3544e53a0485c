import subprocess
import sys

import pytest

from tests.support import ROOT, jdk_of_release


def run_python(*arguments):
    return subprocess.run([sys.executable, *arguments], cwd=ROOT, capture_output=True, text=True, timeout=550)


# JPype does not load on JDK 8. There, crosscheck's mixed scripts run in a child process.
@pytest.mark.parametrize("release", [17, 11, 21, 25])
def test_hypothesis_finds_no_difference_from_the_live_jvm(release):
    done = run_python("-m", "tests.javarand.jvm.live_jvm", jdk_of_release(release).home)
    assert (done.returncode, done.stdout) == (0, f"agrees with Java {release}\n"), done.stderr


def test_hypothesis_notices_a_port_that_never_redraws():
    program = (
        "import sys, javarand._core.generator, tests.javarand.jvm.live_jvm as live;"
        "javarand._core.generator.redraw_limit = lambda count, bits: 1 << bits;"
        "live.main(sys.argv[1])"
    )
    done = run_python("-c", program, jdk_of_release(17).home)
    assert done.returncode == 1
    assert "the port gave [4, 1, 5, 5, 1," in done.stderr
