"""The `dicegrader` command in a new process that has its modules loaded, which saves a third of most tests."""

import multiprocessing
import os
import pkgutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

import dicegrader
from dicegrader.cli import main


@cache
def _forks():
    context = multiprocessing.get_context("forkserver")
    modules = (each.name for each in pkgutil.walk_packages(dicegrader.__path__, "dicegrader."))
    context.set_forkserver_preload(
        [__name__, *(name for name in modules if not name.endswith(("__main__", "windows")))]
    )
    return context


def _command(arguments, streams, env, cwd):
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    for descriptor, (name, path) in enumerate(streams.items()):
        os.dup2(os.open(path, os.O_RDWR | os.O_CREAT), descriptor)
        setattr(sys, name, os.fdopen(descriptor, "w" if descriptor else "r", encoding="utf-8", closefd=False))
    sys.argv = ["dicegrader", *arguments]
    main()


def run_forked(arguments, stdin, cwd, timeout):
    with tempfile.TemporaryDirectory() as folder:
        streams = {name: Path(folder, name) for name in ("stdin", "stdout", "stderr")}
        streams["stdin"].write_text(stdin, "utf-8")
        process = _forks().Process(target=_command, args=(arguments, streams, dict(os.environ), cwd or Path.cwd()))
        process.start()
        process.join(timeout)
        if process.is_alive():
            process.kill()
            raise subprocess.TimeoutExpired(arguments, timeout)
        output = (streams[name].read_text("utf-8") for name in ("stdout", "stderr"))
        return subprocess.CompletedProcess(arguments, process.exitcode, *output)
