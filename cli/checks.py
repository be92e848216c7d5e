"""What ./check runs, once it is inside the environment."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import time
import tomllib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, NamedTuple

from bootstrap import DEV_LOCK, LOCK, PYTHON, ROOT, uv
from generated_types import write_types
from second_runs import Command, Verdict, run_node_tests, run_pytest, summary

if TYPE_CHECKING:
    from minehive._processes.programs import Programs

# Where Node never looks by itself, so that the code under test finds only what a user's would.
DEV_MODULES = ROOT / ".dev" / "node_modules"
CRUISER = DEV_MODULES / "dependency-cruiser/bin/dependency-cruiser.mjs"


class Check(NamedTuple):
    name: str
    runner: Callable[[Command], Verdict]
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
    write_types(node)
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
    workers = 1 if os.environ.get("MINEHIVE_TEST_SERVER") else 4
    node_test: Command = [node, "--test", f"--test-concurrency={workers}"]
    # tests/conftest.py puts the files in order.
    pytest = ["pytest", "-q", "--durations=5", f"--numprocesses={workers}", "--dist=loadfile", "--no-loadscope-reorder"]
    if "--all" not in sys.argv:
        pytest += ["-m", "not long"]
    tsc: Command = [node, DEV_MODULES / "typescript/bin/tsc", "-p"]
    beside = [
        Check("mypy", _passes_in_idle_time, ["mypy"]),
        Check("tsc, body", _passes_in_idle_time, [*tsc, "."]),
        Check("tsc, world", _passes_in_idle_time, [*tsc, "world"]),
        Check("tsc, dashboard", _passes_in_idle_time, [*tsc, "services/gateway"]),
    ]
    in_turn = [
        Check("ruff check", _succeeds, ["ruff", "check"]),
        Check("ruff format", _succeeds, ["ruff", "format", "--check"]),
        Check("import-linter", _succeeds, ["lint-imports", "--cache-dir", ".import_linter_cache"]),
        Check("Biome", _succeeds, [node, DEV_MODULES / "@biomejs/biome/bin/biome", "check", "--error-on-warnings"]),
        Check("dependency-cruiser", _succeeds, [node, CRUISER, "benchmarks", "cli", "services", "tests", "world"]),
        Check("node --test", run_node_tests, [*node_test, "tests/**/*.test.js"]),
        Check("pytest", run_pytest, pytest),
    ]
    with ThreadPoolExecutor(1) as pool:
        verdicts_beside = pool.map(_passes, beside)
        verdicts = [*map(_passes, in_turn), *verdicts_beside]
    failed = [check.name for check, verdict in zip([*in_turn, *beside], verdicts, strict=True) if not verdict.passed]
    print(f"Failed: {', '.join(failed)}" if failed else "All checks passed.")
    print(summary([test for verdict in verdicts for test in verdict.second_runs]))
    sys.exit(1 if failed else 0)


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
    from minehive._processes.programs import provide, provide_dev_node_modules

    if (stray := ROOT / "node_modules").exists():
        sys.exit(f"Delete {stray}. Node would find packages there, which an installed minehive cannot.")
    programs = provide()
    DEV_MODULES.parent.mkdir(exist_ok=True)
    DEV_MODULES.unlink(missing_ok=True)
    DEV_MODULES.symlink_to(provide_dev_node_modules(programs.node), target_is_directory=True)
    return programs


def _passes(check: Check) -> Verdict:
    print(f"== {check.name}", flush=True)
    began = time.monotonic()
    verdict = check.runner(check.command)
    word = "passed" if verdict.passed else "FAILED"
    print(f"== {check.name} {word} in {time.monotonic() - began:.0f} s\n", flush=True)
    return verdict


def _passes_in_idle_time(command: Command) -> Verdict:
    """Leaves the processor to the games, and prints its report in one piece."""
    command = ["nice", "-n", "19", *command] if shutil.which("nice") else command
    done = subprocess.run(command, check=False, stdout=subprocess.PIPE, encoding="utf-8", errors="replace")
    print(done.stdout, flush=True)
    return Verdict(done.returncode == 0)


def _succeeds(command: Command) -> Verdict:
    return Verdict(subprocess.run(command, check=False).returncode == 0)


if __name__ == "__main__":
    main()
