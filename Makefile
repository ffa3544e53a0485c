PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/pip install -q
UV := .venv/uv/bin/uv
JDK_RELEASES := 8 11 17 21 23 25
from_conda_forge = rm -rf $1; micromamba create -q -y -p $(CURDIR)/$1 -c conda-forge $2 || { rm -rf $1; exit 1; }

.PHONY: demo test lint bench bytecode jdk jdks wine powershell old-image floors

demo: .venv/.installed jdk
	$(BIN)/dicegrader grade reference/class --out results

# A file's tests stay in one worker, so that a class which they share is graded once.
test: .venv/.installed-for-tests bytecode jdk
	$(BIN)/pytest -q -n auto --dist loadfile

lint: .venv/.installed-for-tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

bench: .venv/.installed-for-tests .venv/check50/.installed .venv/copydetect/.installed bytecode jdk
	export CHECK50=$(CURDIR)/.venv/check50/bin/check50 COPYDETECT=$(CURDIR)/.venv/copydetect/bin/copydetect; \
	status=0; for name in javarand hints grader init review similarity repair; do \
	    $(BIN)/python -m tests.bench.bench_$$name || status=1; \
	done; exit $$status

# The next four try other machines. They download too much for CI, and need micromamba.

# Under Wine, Python starts only if all three streams are pipes.
wine: SHELL := bash
wine: .venv/windows/.installed
	@command -v wine > /dev/null || { echo "On Debian, first run: sudo apt-get install wine wine64"; exit 1; }
	set -o pipefail; : | WINEPREFIX=$(CURDIR)/.venv/windows/prefix WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' \
	    PYTHONPATH='Z:$(CURDIR)' JAVA_HOME='Z:$(CURDIR)/.venv/windows/Library/lib/jvm' \
	    wine .venv/windows/python.exe -m pytest -q --noconftest tests/elsewhere/check_windows.py 2>&1 | cat

powershell: .venv/.installed-for-tests .venv/powershell jdk
	PATH="$$PATH:$(CURDIR)/.venv/powershell/bin" $(BIN)/pytest -q tests/elsewhere/check_powershell.py

old-image: .venv/.installed-for-tests .venv/python-3.8 jdk
	OLD_PYTHON_BIN=$(CURDIR)/.venv/python-3.8/bin $(BIN)/pytest -q tests/elsewhere/check_old_image.py

# The tests, on the oldest Python and the oldest release of each dependency that pyproject.toml allows.
floors: .venv/floors/.installed jdk
	.venv/floors/bin/pytest -q -n auto --dist loadfile

# As an installed package has it. Where PYTHONDONTWRITEBYTECODE is set, every command would compile our code anew.
bytecode: .venv/.installed
	@$(BIN)/python -m compileall -q dicegrader javarand

jdk: .venv/.installed
	@$(BIN)/python tools/ensure_jdk.py

# The releases that the tests compare, from conda-forge. Without them those tests are skipped, except in CI.
jdks: $(JDK_RELEASES:%=.jdks/%)

.jdks/%:
	$(call from_conda_forge,$@,openjdk=$*)

.venv/python-%:
	$(call from_conda_forge,$@,python=$* pip)

.venv/powershell:
	$(call from_conda_forge,$@,powershell)

# Later releases of pydantic and NumPy call functions that Wine 8 lacks.
.venv/windows/.installed: pyproject.toml .venv/uv/.installed
	$(call from_conda_forge,$(@D),--platform win-64 python=3.11 openjdk=17)
	$(UV) pip install -q --target $(@D)/Lib/site-packages --python-platform windows --python-version 3.11 \
	    -r pyproject.toml pytest 'pydantic==2.6.*' 'numpy<2'
	touch $@

.venv/floors/.installed: pyproject.toml .venv/uv/.installed | .venv/python-3.10
	$(UV) venv -q --clear --seed --python .venv/python-3.10/bin/python $(@D)
	$(UV) pip install -q --python $(@D) --compile-bytecode --resolution lowest-direct -e '.[test]'
	touch $@

.venv/.installed: pyproject.toml
	$(PYTHON) -m venv .venv || { echo "On Debian and Ubuntu, first run: sudo apt-get install python3-venv"; exit 1; }
	$(INSTALL) -e .
	touch $@

.venv/.installed-for-tests: .venv/.installed
	$(INSTALL) -e '.[test,lint]'
	touch $@

# Each tool in an environment of its own, so that its requirements cannot change ours.
.venv/copydetect/.installed: RELEASE := ==0.5.*
.venv/check50/.installed .venv/copydetect/.installed .venv/uv/.installed: .venv/%/.installed:
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install -q '$*$(RELEASE)'
	touch $@
