"""Gradescope's scripts, as root, where `python3` is 3.8. `make old-image` installs one and runs this."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.dicegrader.gradescope.test_gradescope import submit, unpack
from tests.dicegrader.programs import SOLUTION
from tests.dicegrader.sandbox.test_machines import WITHOUT_SECCOMP
from tests.dicegrader.sandbox.test_sandbox import WITHOUT_LANDLOCK


def test_an_image_with_python_3_8_gets_a_newer_one_and_grades():
    env = {**os.environ, "PATH": os.pathsep.join([os.environ["OLD_PYTHON_BIN"], os.environ["PATH"]])}
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        root.chmod(0o755)
        unpack(root, "--quick")
        setup = subprocess.run(["bash", root / "source" / "setup.sh"], capture_output=True, text=True, env=env)
        assert (setup.returncode, "This image has Python 3.8" in setup.stdout) == (0, True), setup.stderr
        refusing = [sys.executable, "-c", WITHOUT_LANDLOCK, sys.executable, "-c", WITHOUT_SECCOMP]
        for wrapper, sandbox in (([], "landlock"), (refusing, "user-without-seccomp")):
            results = submit(root, SOLUTION, wrapper, env)
            assert (results["score"], results["extra_data"]["sandbox"]) == (110, sandbox)
