"""A private Postgres server: TCP on loopback only, with a generated password."""

import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from minehive._processes import windows
from minehive._processes.environment import without_secrets
from minehive._processes.ports import LOOPBACK
from minehive._processes.private_files import kept_secret
from minehive._processes.process import Launch, python_module, run_to_end, unprivileged_account
from minehive._processes.supervisor import Supervisor
from minehive._servers.initdb_files import ascii_input_files

USER = "minehive"


class Postgres:
    def __init__(self, state: Path, port: int) -> None:
        self._folder = state / "postgres"
        self._folder.mkdir(mode=0o700, exist_ok=True)
        self._port = port
        self.url = f"postgresql://{USER}:{kept_secret(self._folder / 'password')}@{LOOPBACK}:{port}/postgres"

    @staticmethod
    def major_version(state: Path) -> int | None:
        """The version that made the database in a state folder, if there is one."""
        mark = state / "postgres" / "data" / "PG_VERSION"
        return int(mark.read_text()) if mark.exists() else None

    @staticmethod
    def running_port(state: Path) -> int | None:
        try:
            return int((state / "postgres" / "data" / "postmaster.pid").read_bytes().splitlines()[3])
        except (OSError, IndexError, ValueError):
            return None

    def start(
        self, supervisor: Supervisor, programs: Path, *, durable: bool, meanwhile: Callable[[], None] = lambda: None
    ) -> None:
        """Make the database if need be, start the server and wait until it takes connections.

        `meanwhile` is called once, during the first of those waits.
        """
        account = unprivileged_account()
        windows.open_to_own_account(self._folder)
        programs, seen_as, descriptors = windows.short_path(programs), windows.short_path(self._folder), []
        if account:
            for path in (self._folder, self._folder / "password"):
                shutil.chown(path, account["user"], account["group"])
            if sys.platform == "linux":
                descriptors = [supervisor.enter_context(_opened(self._folder))]
                seen_as = Path(f"/proc/self/fd/{descriptors[0]}")
        launch = partial(
            Launch,
            environment=without_secrets(os.environ) | {"LC_ALL": "C"},
            cwd=Path(programs.anchor),
            account=account,
            pass_fds=descriptors,
        )
        is_new = not (self._folder / "data").exists()
        if is_new:
            # Made under another name, so that an interrupted start leaves no half database.
            shutil.rmtree(self._folder / "draft", ignore_errors=True)
            options = ["--auth=scram-sha-256", f"--pwfile={seen_as / 'password'}", "--encoding=UTF8", "--locale=C"]
            options += [] if durable else ["--no-sync"]
            initdb = [str(programs / "initdb"), "-D", str(seen_as / "draft"), "-U", USER, *options]
            with ascii_input_files(programs) as input_files:
                run_to_end(launch("initdb", [*initdb, *input_files]), supervisor.logs, meanwhile)
            (self._folder / "draft").rename(self._folder / "data")
        settings = {"listen_addresses": LOOPBACK, "port": self._port, "unix_socket_directories": "", "fsync": durable}
        options = [f"--{name}={value}" for name, value in settings.items()]
        command = [str(programs / "postgres"), "-D", str(seen_as / "data"), *options]
        if windows.is_administrator():
            through = python_module("minehive._servers.pg_ctl")
            command, account = [*through, str(programs / "pg_ctl"), str(seen_as / "data"), *options], {}
        # On SIGTERM Postgres would wait for its clients to leave.
        server = launch("postgres", command, account=account, stop_signal=signal.SIGINT, grace_seconds=15)
        process = supervisor.start(server)
        if not is_new:
            meanwhile()
        ask = [str(programs / "pg_isready"), "-h", LOOPBACK, "-p", str(self._port), "-U", USER, "-d", "postgres"]
        supervisor.wait_until(lambda: subprocess.run(ask, capture_output=True, check=False).returncode == 0, process)


@contextmanager
def _opened(folder: Path) -> Iterator[int]:
    """Through an open folder, another account can reach it even below one that only root may enter."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)
