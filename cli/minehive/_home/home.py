"""MINEHIVE_HOME: the lasting state of `up`, the throw-away state of each `run`, and the logs."""

import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs
from filelock import FileLock, Timeout

from minehive import _settings
from minehive._errors import BadInput, Problem
from minehive._home import swap
from minehive._processes.supervisor import wait_for_leftovers
from minehive_proto.basics import new_id

KEPT_RUN_LOGS = 10


class Home:
    def __init__(self, named: str = "") -> None:
        named = named or _settings.text("MINEHIVE_HOME")
        default = platformdirs.user_data_path("minehive", appauthor=False)
        self.folder = Path(named).expanduser().absolute() if named else default
        self.logs = self.folder / "logs"
        self.schematics = self.folder / "schematics"
        self.token_file = self.folder / "token"
        self.rcon_password_file = self.folder / "rcon-password"
        self.spending_file = self.folder / "spending.sqlite"
        self._url_file = self.folder / "url"
        self._runs = self.folder / "runs"

    def create(self) -> None:
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.logs.mkdir(exist_ok=True)
            self.schematics.mkdir(exist_ok=True)
        except OSError as error:
            raise BadInput(
                f"Cannot keep data in {self.folder}: {error.strerror}. Set MINEHIVE_HOME to a folder you can write to."
            ) from None

    @contextmanager
    def claim(self) -> Iterator[None]:
        """Be the one `up` of this home, or the one backup or restore that works on it at rest."""
        self.create()
        try:
            held = self._up_lock().acquire(timeout=1)  # a client holds it for an instant
        except Timeout:
            raise Problem(
                f"`minehive up` is already running with its data in {self.folder}. "
                "Stop it first, or set MINEHIVE_HOME to another folder for a second swarm."
            ) from None
        with held:
            self._url_file.unlink(missing_ok=True)
            wait_for_leftovers(self.folder)
            swap.finish(self.folder)
            yield

    def is_claimed(self) -> bool:
        if not self.folder.is_dir():
            return False
        try:
            with self._up_lock().acquire(timeout=0.5):
                return False
        except Timeout:
            return True

    def record_url(self, url: str) -> None:
        self._url_file.write_text(url)

    def running_url(self) -> str | None:
        """The API of this home's `up`. Once that has ended, the port may belong to someone else."""
        if not self._url_file.exists():
            return None
        try:
            with self._up_lock().acquire(blocking=False):
                return None
        except Timeout:
            return self._url_file.read_text()

    def runs_the_swarm(self) -> bool:
        """Whether this home's `up` is the swarm that commands talk to."""
        url = self.running_url()
        return bool(url) and _settings.text("MINEHIVE_URL").rstrip("/") in ("", url)

    @contextmanager
    def throw_away_state(self) -> Iterator[tuple[Path, Path]]:
        """A state folder that is deleted afterwards, and a folder of logs that stays."""
        self.create()
        self._runs.mkdir(exist_ok=True)
        self._clear_killed_runs()
        state = self._runs / f"run-{time.strftime('%Y%m%d-%H%M%S')}-{new_id()[:6]}"
        try:
            with FileLock(state.with_suffix(".lock")):
                state.mkdir(mode=0o700)
                yield state, self.logs / state.name
        finally:
            _remove_run(state)

    def _clear_killed_runs(self) -> None:
        for state in filter(Path.is_dir, list(self._runs.iterdir())):
            with suppress(Timeout):
                with FileLock(state.with_suffix(".lock"), blocking=False):
                    wait_for_leftovers(state)
                _remove_run(state)
        ended = [logs for logs in sorted(self.logs.glob("run-*")) if not (self._runs / logs.name).exists()]
        for logs in ended[:-KEPT_RUN_LOGS]:
            shutil.rmtree(logs, ignore_errors=True)

    def _up_lock(self) -> FileLock:
        return FileLock(self.folder / "up.lock")


def _remove_run(state: Path) -> None:
    shutil.rmtree(state, ignore_errors=True)
    with suppress(OSError):
        state.with_suffix(".lock").unlink()
