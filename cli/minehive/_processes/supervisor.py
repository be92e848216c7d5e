"""Starts processes, notices when one dies, and stops them all."""

import contextlib
import json
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from minehive._console import tell
from minehive._processes.forks import Forks
from minehive._processes.process import Launch, Process

ROSTER = "processes.json"
POLL_SECONDS = 0.1
START_SECONDS = 120
LEFTOVER_SECONDS = 30
STEADY_SECONDS = 60
MAX_BACK_OFF_SECONDS = 30


@dataclass
class Charge:
    process: Process
    tier: int
    started_at: float = field(default_factory=time.monotonic)
    back_off: float = 0
    restart_at: float | None = None
    is_retired: bool = False

    def retire(self) -> None:
        """Let the process end in its own time, and for good."""
        self.is_retired = True
        self.process.ask_to_stop()


class Supervisor(contextlib.ExitStack):
    def __init__(self, folder: Path, logs: Path) -> None:
        super().__init__()
        self.logs = logs
        self._roster = folder / ROSTER
        self._charges: list[Charge] = []
        self.callback(self._stop_all)

    def _stop_all(self) -> None:
        for tier in sorted({charge.tier for charge in self._charges}, reverse=True):
            processes = [charge.process for charge in self._charges if charge.tier == tier]
            for process in processes:
                process.ask_to_stop()
            for process in processes:
                process.wait()
        self._roster.unlink(missing_ok=True)

    def start(self, launch: Launch, tier: int = 0, forks: Forks | None = None) -> Process:
        """Higher tiers depend on lower ones, and so are stopped first.

        A restart is never a fork, since the package may have been upgraded since the fork server loaded it.
        """
        process = Process(launch, self.logs, forks)
        self._charges.append(Charge(process, tier))
        self._write_roster()
        return process

    def replace(self, launch: Launch) -> Process:
        """End the process of that name, and start this one in its place."""
        [charge] = [charge for charge in self._charges if charge.process.launch.name == launch.name]
        charge.process.ask_to_stop()
        charge.process.wait()
        self._charges.remove(charge)
        return self.start(launch, charge.tier)

    def named(self, prefix: str) -> list[Charge]:
        return [charge for charge in self._charges if charge.process.launch.name.startswith(prefix)]

    def check(self) -> None:
        """Raise Problem if a process has died."""
        for charge in self._charges:
            if not charge.process.is_running():
                raise charge.process.failure("stopped unexpectedly")

    def wait_until(self, is_ready: Callable[[], bool], process: Process) -> None:
        deadline = time.monotonic() + START_SECONDS
        while not is_ready():
            self.check()
            if time.monotonic() > deadline:
                raise process.failure(f"was not ready after {START_SECONDS} s")
            time.sleep(POLL_SECONDS)

    def revive(self) -> None:
        """Restart what has died, waiting twice as long each time that it dies young."""
        now = time.monotonic()
        for charge in list(self._charges):
            if charge.process.is_running():
                continue
            if charge.is_retired:
                charge.process.wait()
                self._charges.remove(charge)
                self._write_roster()
            elif charge.restart_at is None:
                charge.process.wait()
                died_young = now - charge.started_at < STEADY_SECONDS
                charge.back_off = min(charge.back_off * 2 or 0.5, MAX_BACK_OFF_SECONDS) if died_young else 0.5
                charge.restart_at = now + charge.back_off
                tell(str(charge.process.failure(f"stopped and restarts in {charge.back_off:g} s")), "yellow")
            elif now >= charge.restart_at:
                charge.process = Process(charge.process.launch, self.logs)
                charge.started_at, charge.restart_at = now, None
                self._write_roster()

    def _write_roster(self) -> None:
        pids = [charge.process.pid for charge in self._charges]
        with contextlib.suppress(OSError):  # a full disk must not end a swarm whose world is yet to be saved
            self._roster.write_text(json.dumps([(pid, _birth(pid)) for pid in pids]))


def wait_for_leftovers(folder: Path) -> None:
    """Wait until the processes of a killed launcher have let go of its folder and its ports."""
    with contextlib.suppress(FileNotFoundError, json.JSONDecodeError):
        leftovers = json.loads((folder / ROSTER).read_bytes())
        deadline = time.monotonic() + LEFTOVER_SECONDS
        while any(_birth(pid) == birth for pid, birth in leftovers if birth) and time.monotonic() < deadline:
            time.sleep(POLL_SECONDS)


def _birth(pid: int) -> float | None:
    """When a living process began. That tells it from a later one with the same id."""
    try:
        process = psutil.Process(pid)
        return None if process.status() == psutil.STATUS_ZOMBIE else process.create_time()
    except psutil.Error:
        return None
