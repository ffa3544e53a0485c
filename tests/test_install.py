"""The package as a user gets it: built from a git URL into a wheel, and installed away from the checkout."""

import os
import shutil
import subprocess
import sys
import sysconfig

from tests.dicegrader.programs import read_results
from tests.support import REFERENCE, ROOT


def test_an_install_outside_the_checkout_grades_a_class(tmp_path):
    def run(*arguments, **options):
        done = subprocess.run(list(map(str, arguments)), cwd=tmp_path, capture_output=True, text=True, **options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    run(sys.executable, "-m", "pip", "wheel", "--no-deps", f"git+{ROOT.as_uri()}")
    run(sys.executable, "-m", "pip", "install", "--no-deps", "--target", "site", *tmp_path.glob("*.whl"))
    for letter in "abcdh":
        shutil.copytree(REFERENCE / "class" / f"student-{letter}", tmp_path / "class" / letter)
    # With -S the editable install's path file is not read, so only the dependencies come from this environment.
    python = (sys.executable, "-S")
    env = {**os.environ, "PYTHONPATH": os.pathsep.join([str(tmp_path / "site"), sysconfig.get_path("purelib")])}
    assert run(*python, "-c", "import dicegrader; print(dicegrader.__file__)", env=env).startswith(str(tmp_path))
    run(*python, "site/bin/dicegrader", "grade", "class", "--quick", env=env)
    run(*python, "site/bin/dicegrader", "init", "--lab", "custom", env=env)
    results = read_results(tmp_path / "results").values()
    assert [each["score"] for each in results] == [110, 110, 100, 106.8, 0]
    assert [each["id"] for each in results if each["repair"]] == ["d", "h"]
    assert run(*python, "site/bin/javarand", "draw", 9142, "nextInt(6)", "--count", 5, env=env).split() == list("34511")
