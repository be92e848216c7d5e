"""One program under a warden, with its output in a log file."""

import contextlib
import json
import os
import signal
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any

from minehive._errors import Problem
from minehive._processes import warden
from minehive._processes.forks import ForkedWarden, Forks
from minehive_service.disk import room_in

TAIL_LINES = 6
TAIL_BYTES = 16_384
MAX_LOG_BYTES = 20_000_000


@dataclass(frozen=True)
class Launch:
    name: str
    command: Sequence[str | Path]
    environment: Mapping[str, str] = field(repr=False)
    cwd: Path | None = None
    account: Mapping[str, Any] = field(default_factory=dict)  # user and group, as subprocess takes them
    pass_fds: Sequence[int] = ()
    stop_signal: int = signal.SIGTERM
    grace_seconds: float = 5


class Process:
    def __init__(self, launch: Launch, logs: Path, forks: Forks | None = None) -> None:
        self.launch = launch
        self.log = logs / f"{launch.name}.log"
        logs.mkdir(parents=True, exist_ok=True)
        if self.log.exists() and self.log.stat().st_size > MAX_LOG_BYTES:
            self.log.replace(self.log.with_suffix(".old.log"))
        with self.log.open("ab") as log:
            self._log_start = log.tell()
            self._warden = (forks and _forked(launch, log, forks)) or _run(launch, log)
        self.pid = self._warden.pid
        self._swept = False
        self.status: int | None = None
        """The program's exit status, once it has been waited for."""

    def is_running(self) -> bool:
        return self._warden.poll() is None

    def ask_to_stop(self) -> None:
        if self._warden.stdin:
            self._warden.stdin.close()

    def wait(self) -> None:
        self._warden.wait()
        self.ask_to_stop()
        if sys.platform != "win32" and not self._swept:
            # Matters only if someone killed the warden before it could end its group.
            self._swept = True
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self.pid, signal.SIGKILL)
        if self._warden.stdout and not self._warden.stdout.closed:
            with self._warden.stdout as told, contextlib.suppress(ValueError):
                self.status = int(told.readline())

    def last_lines(self) -> list[str]:
        with self.log.open("rb") as log:
            log.seek(max(self._log_start, self.log.stat().st_size - TAIL_BYTES))
            return [line for line in log.read().decode(errors="replace").splitlines() if line.strip()]

    def failure(self, what_happened: str) -> Problem:
        lines = [line for line in self.last_lines() if not _is_stack_frame(line)]
        tail = "".join(f"\n  {line[:400]}" for line in lines[-TAIL_LINES:])
        room = room_in(self.log.parent)
        cause = f" {room.complaint}" if room.is_full else ""
        return Problem(f"{self.launch.name} {what_happened}.{cause}{tail}\nIts full log is {self.log}")


def _run(launch: Launch, log: IO[bytes]) -> subprocess.Popen[bytes]:
    orders = {
        "popen": {**launch.account, "pass_fds": launch.pass_fds},
        "stop_signal": launch.stop_signal,
        "grace_seconds": launch.grace_seconds,
    }
    # In a group of its own a process is spared the terminal's Ctrl-C, so that the launcher can stop it in order.
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP
    return subprocess.Popen(
        [sys.executable, "-I", "-S", warden.__file__, json.dumps(orders), *launch.command],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=log,
        env=launch.environment,
        cwd=launch.cwd,
        pass_fds=launch.pass_fds,
        start_new_session=True,
        creationflags=flags,
    )


def _forked(launch: Launch, log: IO[bytes], forks: Forks) -> ForkedWarden | None:
    if list(launch.command) != python_service(str(launch.command[-1])) or launch.account or launch.pass_fds:
        return None
    orders = {
        "command": launch.command,
        "environment": dict(launch.environment),
        "cwd": str(launch.cwd or Path.cwd()),
        "stop_signal": launch.stop_signal,
        "grace_seconds": launch.grace_seconds,
    }
    return forks.start(orders, log)


def _is_stack_frame(line: str) -> bool:
    return line.startswith(("  ", "Traceback"))


def run_to_end(launch: Launch, logs: Path, meanwhile: Callable[[], None] = lambda: None) -> None:
    """Run a program that ends by itself. Raises Problem if it fails."""
    process = Process(launch, logs)
    try:
        meanwhile()
        process.wait()
    finally:
        process.ask_to_stop()
        process.wait()
    if process.status != 0:
        raise process.failure("failed")


def is_root() -> bool:
    return sys.platform != "win32" and os.geteuid() == 0


def unprivileged_account() -> dict[str, Any]:
    """Postgres refuses to run as root, so root runs it as nobody."""
    if sys.platform == "win32" or not is_root():
        return {}
    import pwd

    nobody = pwd.getpwnam("nobody")
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


def python_module(name: str) -> list[str]:
    # -P keeps files in the user's current folder from being imported in place of a library.
    return [sys.executable, "-P", "-m", name]


def python_service(name: str) -> list[str]:
    return [*python_module("minehive._launcher.service"), name]
