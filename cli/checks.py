"""What ./check runs, once it is inside the environment."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import time
import tomllib
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from bootstrap import DEV_LOCK, LOCK, PYTHON, ROOT, uv

if TYPE_CHECKING:
    from minehive._launcher.programs import Programs

# Where Node never looks by itself, so that the code under test finds only what a user's would.
DEV_MODULES = ROOT / ".dev" / "node_modules"
SOME_TESTS_FAILED = 1  # pytest's exit status
# Several worlds share the processor, and a game that lags can fail a sound test. A fault fails again.
SECOND_RUN = "== Running the failed tests once more"

Command = Sequence[str | Path]


class Step(NamedTuple):
    name: str
    runner: Callable[[Command], bool]
    command: Command


def main() -> None:
    from minehive._errors import Problem

    os.chdir(ROOT)
    if stale := [lock.name for lock in (LOCK, DEV_LOCK) if not lock.read_text().startswith(_lock_header())]:
        sys.exit(f"pyproject.toml has changed since {' and '.join(stale)} were made. Run ./check --update-locks.")
    try:
        programs = _provide_programs()
    except Problem as problem:
        sys.exit(str(problem))
    node = programs.node
    # For the JavaScript tests. The swarms of the Python tests find Node and its packages by themselves.
    os.environ.update(
        PATH=os.pathsep.join([str(PYTHON.parent), *os.get_exec_path()]),
        MINEHIVE_PYTHON=str(PYTHON),
        MINEHIVE_NODE_MODULES=str(programs.node_modules),
        NODE_PATH=os.pathsep.join([str(programs.node_modules), str(DEV_MODULES)]),
    )
    # The tests start hundreds of processes, which would each compile the same code.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ["NODE_COMPILE_CACHE"] = str(ROOT / ".node_cache")
    # Most tests wait for the game, so several at a time fit on two cores. A server of your own takes one.
    workers, node_workers = (1, 1) if os.environ.get("MINEHIVE_TEST_SERVER") else (3, 4)
    node_test: Command = [node, "--test", f"--test-concurrency={node_workers}", "--test-reporter=spec"]
    # tests/conftest.py puts the files in order.
    pytest = ["pytest", "-q", "--durations=5", f"--numprocesses={workers}", "--dist=loadfile", "--no-loadscope-reorder"]
    if "--all" not in sys.argv:
        pytest += ["-m", "not long"]
    beside = [
        Step("mypy", _passes_in_idle_time, ["mypy"]),
        Step("tsc", _passes_in_idle_time, [node, DEV_MODULES / "typescript/bin/tsc"]),
        Step(
            "tsc, dashboard",
            _passes_in_idle_time,
            [node, DEV_MODULES / "typescript/bin/tsc", "-p", "services/gateway"],
        ),
    ]
    in_turn = [
        Step("ruff check", _succeeds, ["ruff", "check"]),
        Step("ruff format", _succeeds, ["ruff", "format", "--check"]),
        Step("import-linter", _succeeds, ["lint-imports", "--cache-dir", ".import_linter_cache"]),
        Step("Biome", _succeeds, [node, DEV_MODULES / "@biomejs/biome/bin/biome", "check", "--error-on-warnings"]),
        Step("node --test", _node_tests_pass, [*node_test, "tests/**/*.test.js"]),
        Step("pytest", _pytest_passes, pytest),
    ]
    with ThreadPoolExecutor(1) as pool:
        verdicts_beside = pool.map(_passes, beside)
        verdicts = [*map(_passes, in_turn), *verdicts_beside]
    failed = [step.name for step, passed in zip([*in_turn, *beside], verdicts, strict=True) if not passed]
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}")
    print("All checks passed.")


def update_locks() -> None:
    """uv.lock names the registry's hosts, so its export is what gets committed."""
    subprocess.run([uv(), "lock", "--upgrade", "--python", sys.executable], cwd=ROOT, check=True)
    for lock, groups in ((LOCK, ["--no-dev"]), (DEV_LOCK, [])):
        export = [uv(), "export", "--frozen", "--no-emit-project", "--no-header", "--no-annotate", *groups]
        pins = subprocess.run(export, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout
        lock.write_text(_lock_header() + pins, newline="\n")


def _lock_header() -> str:
    """A first line that changes with everything in pyproject.toml that decides the versions."""
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text())
    project = settings["project"]
    inputs = [project["requires-python"], project["dependencies"], settings["dependency-groups"]]
    digest = hashlib.sha256(json.dumps([*inputs, settings["tool"]["uv"]["exclude-newer"]]).encode()).hexdigest()
    return f"# Made by ./check --update-locks from pyproject.toml ({digest[:16]}).\n"


def _provide_programs() -> "Programs":
    """Install all that the tests use, so that no test spends its time limit on a download."""
    from minehive._launcher.programs import provide, provide_dev_node_modules

    if (stray := ROOT / "node_modules").exists():
        sys.exit(f"Delete {stray}. Node would find packages there, which an installed minehive cannot.")
    programs = provide()
    DEV_MODULES.parent.mkdir(exist_ok=True)
    DEV_MODULES.unlink(missing_ok=True)
    DEV_MODULES.symlink_to(provide_dev_node_modules(programs.node), target_is_directory=True)
    return programs


def _passes(step: Step) -> bool:
    print(f"== {step.name}", flush=True)
    began = time.monotonic()
    passed = step.runner(step.command)
    print(f"== {step.name} {'passed' if passed else 'FAILED'} in {time.monotonic() - began:.0f} s\n", flush=True)
    return passed


def _passes_in_idle_time(command: Command) -> bool:
    """Leaves the processor to the games, and prints its report in one piece."""
    return _reported(["nice", "-n", "19", *command] if shutil.which("nice") else command)[0]


def _succeeds(command: Command) -> bool:
    return subprocess.run(command, check=False).returncode == 0


def _pytest_passes(command: Command) -> bool:
    status = subprocess.run(command, check=False).returncode
    if status != SOME_TESTS_FAILED:
        return status == 0
    print(SECOND_RUN, flush=True)
    return _succeeds([*command, "--last-failed", "--exitfirst", "--numprocesses=0"])


def _node_tests_pass(command: Command) -> bool:
    passed, report = _reported(command)
    failures = report.partition("failing tests:")[2]
    names = re.findall(r"^\u2716 (.+) \([\d.]+ms\)$", failures, re.MULTILINE)
    files = sorted(set(re.findall(r"tests/[\w/-]+\.test\.js", failures)))
    if passed or not names or not files:
        return passed
    print(SECOND_RUN, flush=True)
    passed, report = _reported([*command[:-1], *files])
    # A failure's trace need not name its file, so each must be seen to pass.
    return passed and all(f"\u2714 {name} (" in report for name in names)


def _reported(command: Command) -> tuple[bool, str]:
    done = subprocess.run(command, check=False, stdout=subprocess.PIPE, encoding="utf-8", errors="replace")
    print(done.stdout, flush=True)
    return done.returncode == 0, done.stdout


if __name__ == "__main__":
    main()
