"""Runs a suite. A busy machine can fail a sound test that plays in real time, so only those get a second run."""

import json
import os
import re
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

Command = Sequence[str | Path]

NODE_REPORTER = Path(__file__).resolve().parents[1] / "tests" / "support" / "outcomes.js"


class Outcome(NamedTuple):
    """A line that tests/support/outcomes.py or outcomes.js wrote."""

    file: str
    name: str
    passed: bool
    real_time: bool


class Run(NamedTuple):
    passed: bool
    outcomes: Sequence[Outcome]


class Verdict(NamedTuple):
    passed: bool
    second_runs: Sequence[Outcome] = ()


def judge(first: Run, run_again: Callable[[Sequence[Outcome]], Run]) -> Verdict:
    failures = [outcome for outcome in first.outcomes if not outcome.passed]
    if not failures or not all(failure.real_time for failure in failures):
        return Verdict(first.passed and not failures)
    print("== Running the failed tests once more, since they play in real time", flush=True)
    failures = list(dict.fromkeys(failures))
    second = run_again(failures)

    def has_passed(test: Outcome) -> bool:
        same = [again for again in second.outcomes if (again.file, again.name) == (test.file, test.name)]
        return bool(same) and all(again.passed for again in same)

    repeated = [failure._replace(passed=has_passed(failure)) for failure in failures]
    return Verdict(second.passed and all(test.passed for test in repeated), repeated)


def run_pytest(command: Command) -> Verdict:
    def again(tests: Sequence[Outcome]) -> Run:
        return _run([*command, "--numprocesses=0", "--exitfirst", *(f"{test.file}::{test.name}" for test in tests)])

    return judge(_run(command), again)


def run_node_tests(command: Command) -> Verdict:
    """`command` ends in the pattern of the test files."""
    *node, pattern = command
    node.append(f"--test-reporter={NODE_REPORTER.as_uri()}")

    def again(tests: Sequence[Outcome]) -> Run:
        names = [f"--test-name-pattern=^{re.escape(test.name)}$" for test in tests]
        return _run([*node, *names, *sorted({test.file for test in tests})])

    return judge(_run([*node, pattern]), again)


def summary(second_runs: Sequence[Outcome]) -> str:
    if not second_runs:
        return "No test ran a second time."
    lines = [f"  {'passed' if test.passed else 'FAILED'}  {test.file}: {test.name}" for test in second_runs]
    return "\n".join(["These tests needed a second run. Treat each as a fault:", *lines])


def _run(command: Command) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        record = Path(folder, "outcomes.jsonl")
        record.touch()
        status = subprocess.run(command, check=False, env=os.environ | {"TEST_OUTCOMES_FILE": str(record)}).returncode
        outcomes = [Outcome(**json.loads(line)) for line in record.read_bytes().splitlines()]
    # Both runners end with 1 when tests have failed. After anything else, some may not have run at all.
    return Run(status == 0, outcomes if status in (0, 1) else [])
