"""A pytest plugin that tells ./check how each test ended, and whether it played against the game in real time.

PYTEST_DONT_REWRITE, since the other helpers import it first.
"""

import json
import os
from pathlib import Path
from threading import Event

import pytest

_has_played = Event()


def note_play():
    """Called by whatever lets a test act in a running world."""
    _has_played.set()


def pytest_configure(config):
    # Taken away, so that no runner that a test starts writes there. A worker's reports reach the main process.
    if (file := os.environ.pop("TEST_OUTCOMES_FILE", None)) and not hasattr(config, "workerinput"):
        config.pluginmanager.register(Recorder(Path(file)))


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup():
    _has_played.clear()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    # A world that the test started for itself, by whatever command, has left its log.
    folder = (getattr(item, "funcargs", None) or {}).get("tmp_path")
    if report.failed and folder and any(folder.rglob("logs/world.log")):
        note_play()
    report.real_time = _has_played.is_set()
    return report


class Recorder:
    def __init__(self, file):
        self._file = file

    def pytest_runtest_logreport(self, report):
        if report.failed or (report.passed and report.when == "call"):
            file, _, name = report.nodeid.partition("::")
            real_time = getattr(report, "real_time", False)
            with self._file.open("a") as lines:
                outcome = {"file": file, "name": name, "passed": report.passed, "real_time": real_time}
                print(json.dumps(outcome), file=lines)

    def pytest_collectreport(self, report):
        if report.failed:
            self.pytest_runtest_logreport(report)
