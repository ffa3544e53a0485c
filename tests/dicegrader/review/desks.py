"""The real `dicegrader review`, and results folders for it."""

import json
import re
import signal
import subprocess
import sys
import time
import urllib.error
import urllib.request
from contextlib import contextmanager
from dataclasses import replace
from os import environ

from dicegrader.classroom.out_folder import OutFolder
from dicegrader.classroom.saved_run import SavedRun, save_run
from dicegrader.classroom.settings import Settings
from dicegrader.model.submissions import Student
from tests.dicegrader.report.results import results_of
from tests.support import command

_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def saved_class(folder, submissions, export=None):
    """As `grade` leaves a Canvas class, without the time that grading takes."""
    out = OutFolder(folder / "out")
    students = tuple(Student(each.id, each.name, feedback_entry=f"{each.id}.txt") for each in submissions)
    results = results_of(replace(each, work="w") for each in submissions)
    with out.held():
        save_run(out, SavedRun(results, students, "canvas", Settings(), gradebook_column=export and ""), export, {})
    return out.path


class Reviewer:
    def __init__(self, process, opened_file):
        self.process, self._opened_file = process, opened_file
        self.address = re.search(r"http://\S+", process.stdout.readline())[0]

    def opened(self):
        """What the browser was asked to open."""
        while not (self._opened_file.exists() and self._opened_file.read_text()):
            assert self.process.poll() is None
            time.sleep(0.01)
        return self._opened_file.read_text()

    def ask(self, body=None, address=None, **headers):
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(address or self.address, data, {"Content-Type": "application/json", **headers})
        try:
            with _DIRECT.open(request) as response:
                return response.status, response.read().decode()
        except urllib.error.HTTPError as refusal:
            return refusal.code, refusal.read().decode()

    def decide(self, **request):
        status, answer = self.ask(request)
        assert status == 200, answer
        return json.loads(answer)

    def refusal(self, **request):
        status, answer = self.ask(request)
        assert status == 400, answer
        return json.loads(answer)

    @contextmanager
    def slow(self):
        """No save ends until the block does."""
        self.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)

    def undo_last(self):
        self.decide(undo=re.search(r'data-key="u" data-send="[^"]*?([0-9a-f]{64})', self.ask()[1])[1])


@contextmanager
def reviewing(out):
    opened, browser = out.with_name("opened.txt"), out.with_name("browser.py")
    browser.write_text(f"import sys\nopen({str(opened)!r}, 'w').write(sys.argv[1])\n")
    arguments, environment = (
        [command("dicegrader"), "review", out],
        {**environ, "BROWSER": f"{sys.executable} {browser} %s"},
    )
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True, env=environment) as process:
        try:
            yield Reviewer(process, opened)
        finally:
            process.terminate()
