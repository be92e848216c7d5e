"""Which failures ./check forgives, judged on small suites that the real runners run."""

import json
import sys
from pathlib import Path

import pytest

from minehive._processes.programs import provide_node
from second_runs import Outcome, Run, Verdict, judge, run_node_tests, run_pytest, summary

ROOT = Path(__file__).parents[2]
PLAYED = Outcome("a.py", "plays", passed=False, real_time=True)
PURE = Outcome("a.py", "pure", passed=False, real_time=False)

PYTHON_HEAD = """
from pathlib import Path
import pytest
from tests.support.outcomes import note_play

def fail_once(name):
    ran_before = Path(name).exists()
    Path(name).touch()
    assert ran_before

def test_sound():
    note_play()
"""
PYTHON_PLAYERS = """
@pytest.mark.parametrize("word", ["a b"])
def test_plays(word):
    note_play()
    fail_once("plays")

def test_starts_a_world(tmp_path):
    (tmp_path / "home/logs").mkdir(parents=True)
    (tmp_path / "home/logs/world.log").touch()
    fail_once("starts")
"""
NODE_HEAD = f"""
const fs = require('node:fs')
const {{ after, describe, it }} = require('node:test')
const {{ setTimeout: sleep }} = require('node:timers/promises')
const {{ watched }} = require({json.dumps(str(ROOT / "tests/support/real-time.js"))})
const world = watched({{ port: 1, rcon: () => sleep(5) }})
const failOnce = (name) => fs.existsSync(name) || fs.writeFileSync(name, '') || fs.readFileSync('missing')
const play = (name) => async () => {{ await sleep(5); await world.rcon('list'); failOnce(name) }}
"""


@pytest.mark.parametrize(
    "first",
    [Run(False, [PURE]), Run(False, [PLAYED, PURE]), Run(False, []), Run(False, [PLAYED._replace(passed=True)])],
    ids=["another test", "one among others", "the runner", "the runner after a test"],
)
def test_any_failure_but_that_of_a_playing_test_is_final(first):
    assert judge(first, lambda _: pytest.fail("It ran again.")) == Verdict(passed=False)


@pytest.mark.parametrize(
    "second",
    [Run(False, [PLAYED]), Run(True, []), Run(False, [PLAYED._replace(passed=True), PLAYED])],
    ids=["fails again", "is not run", "fails in its clean-up"],
)
def test_a_second_run_has_to_be_seen_to_pass(second):
    assert judge(Run(False, [PLAYED]), lambda _: second) == Verdict(passed=False, second_runs=[PLAYED])


def test_the_summary_names_each_test_that_ran_again():
    assert summary([]) == "No test ran a second time."
    lines = summary([PLAYED._replace(passed=True), PLAYED._replace(name="worse")]).splitlines()
    assert lines[1:] == ["  passed  a.py: plays", "  FAILED  a.py: worse"]


@pytest.fixture
def python_suite(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")

    def run(workers, **files):
        for name, text in files.items():
            Path(f"{name}.py").write_text(PYTHON_HEAD + text)
        plugins = ["-p", "xdist.plugin", "-p", "tests.support.outcomes"]
        return run_pytest([sys.executable, "-m", "pytest", *plugins, f"--numprocesses={workers}"])

    return run


def test_pytest_runs_again_what_has_played(python_suite):
    passed, second_runs = python_suite(1, test_a=PYTHON_PLAYERS)
    assert passed
    assert [test.name for test in second_runs] == ["test_plays[a b]", "test_starts_a_world"]


@pytest.mark.parametrize(
    ("workers", "other"), [(0, "def test_pure(tmp_path): fail_once('pure')"), (1, "import missing")]
)
def test_pytest_forgives_nothing_else(python_suite, workers, other):
    assert python_suite(workers, test_a=PYTHON_PLAYERS, test_b=other) == Verdict(passed=False)


@pytest.fixture
def node_suite(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(body):
        Path("a.test.js").write_text(f"{NODE_HEAD}describe('all', {{ concurrency: true }}, () => {{ {body} }})")
        return run_node_tests([provide_node(), "--test", "*.test.js"])

    return run


def test_node_runs_again_what_has_played(node_suite):
    passed, second_runs = node_suite(
        "it('digs (2+2) /\"deep\"', play('a')); it('joins', () => world.port && failOnce('b')); it('adds', () => {})"
    )
    assert passed
    assert [test[:2] for test in second_runs] == [("a.test.js", 'digs (2+2) /"deep"'), ("a.test.js", "joins")]


@pytest.mark.parametrize(
    "other",
    [
        "it('adds', () => sleep(8).then(() => failOnce('b')))",
        "after(() => world.rcon('stop').then(() => failOnce('b')))",
    ],
    ids=["a test beside it", "a hook"],
)
def test_node_forgives_nothing_else(node_suite, other):
    assert node_suite(f"it('digs', play('a')); {other}") == Verdict(passed=False)
