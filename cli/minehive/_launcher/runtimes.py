"""The runtimes of `minehive up`, whose number `minehive scale` changes through two files in the home."""

import json
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

from minehive._processes.private_files import write_private
from minehive._processes.supervisor import Supervisor

MAX_RUNTIMES = 64
PREFIX = "runtime-"
_WANTED = "runtimes-wanted"
_RUNNING = "runtimes-running"


class Runtimes:
    def __init__(self, supervisor: Supervisor, folder: Path) -> None:
        self._supervisor = supervisor
        self._folder = folder
        self._first = supervisor.named(PREFIX)[0]
        self._told: list[int] | None = None
        (folder / _WANTED).unlink(missing_ok=True)
        self.follow_wishes()

    def follow_wishes(self) -> None:
        with suppress(OSError, ValueError):
            self._resize(min(max(int((self._folder / _WANTED).read_text()), 1), MAX_RUNTIMES))
        if (pids := [charge.process.pid for charge in self._supervisor.named(PREFIX)]) != self._told:
            with suppress(PermissionError):  # Windows, while the file is being read
                write_private(self._folder / _RUNNING, json.dumps(pids))
                self._told = pids

    def _resize(self, wanted: int) -> None:
        charges = self._supervisor.named(PREFIX)
        staying = [charge for charge in charges if not charge.is_retired]
        for charge in staying[wanted:]:
            charge.retire()
        taken = {charge.process.launch.name for charge in charges}
        free = (name for number in count(1) if (name := f"{PREFIX}{number}") not in taken)
        for _ in range(wanted - len(staying)):
            self._supervisor.start(replace(self._first.process.launch, name=next(free)), self._first.tier)


def wish_for(folder: Path, runtimes: int) -> None:
    write_private(folder / _WANTED, str(runtimes))


def running(folder: Path) -> list[int]:
    """The process ids of the runtimes' wardens, those that are still draining included."""
    try:
        return list(json.loads((folder / _RUNNING).read_bytes()))
    except (OSError, ValueError):
        return []
