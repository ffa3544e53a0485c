PYTHON ?= python3
BIN := .venv/bin
JDK_RELEASES := 8 11 17 21 25

.PHONY: demo test lint bench bytecode jdk jdks

demo: .venv/.installed jdk
	$(BIN)/dicegrader grade reference/class --out results

# A file's tests stay in one worker, so that a class which they share is graded once.
test: .venv/.installed-for-tests bytecode jdk
	$(BIN)/pytest -q -n auto --dist loadfile

lint: .venv/.installed-for-tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: .venv/.installed-for-tests .venv/check50/.installed bytecode jdk
	status=0; for name in javarand hints grader; do \
	    CHECK50=$(CURDIR)/.venv/check50/bin/check50 $(BIN)/python -m tests.bench.bench_$$name || status=1; \
	done; exit $$status

# As an installed package has it. Where PYTHONDONTWRITEBYTECODE is set, every command would compile our code anew.
bytecode: .venv/.installed
	@$(BIN)/python -m compileall -q dicegrader javarand

jdk: .venv/.installed
	@$(BIN)/python tools/ensure_jdk.py

# The releases that the tests compare, from conda-forge. Without them those tests are skipped, except in CI.
jdks: $(JDK_RELEASES:%=.jdks/%)

.jdks/%:
	micromamba create -q -y -p $(CURDIR)/$@ -c conda-forge openjdk=$* || { rm -rf $@; exit 1; }

.venv/.installed: pyproject.toml
	$(PYTHON) -m venv .venv || { echo "On Debian and Ubuntu, first run: sudo apt-get install python3-venv"; exit 1; }
	$(BIN)/pip install -q -e .
	touch $@

.venv/.installed-for-tests: .venv/.installed
	$(BIN)/pip install -q -e '.[test,lint]'
	touch $@

# In an environment of its own, so that its requirements cannot change ours.
.venv/check50/.installed:
	$(PYTHON) -m venv .venv/check50
	.venv/check50/bin/pip install -q check50
	touch $@
