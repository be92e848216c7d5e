"""Loads the libraries that the services have in common once, and starts each service as a fork of itself.

The services then share that memory, and none pays for the imports. Each still is a process of its own, under its own
warden. This process never holds a secret: a service's environment is read only after the fork. Linux only.
"""

import gc
import json
import os
import runpy
import signal
import socket
import sys
import threading
from contextlib import suppress
from importlib import import_module
from typing import Any

from minehive._processes import process_title, warden

SHARED = (
    "minehive_store.database",
    "minehive_store.retention",
    "sqlalchemy.dialects.postgresql.asyncpg",
    "minehive_service.event_stream",
    "minehive_service.roster_copy",
    "minehive_service.tool_list_copy",
    "minehive_proto.policies",
    "minehive_proto.cooperation.claims",
    "minehive_proto.cooperation.jobs",
    "minehive_proto.cooperation.talk",
    "minehive_proto.hive.belongings_sync",
    "minehive_proto.tools.providers",
    "minehive_game.data",
    "uvloop",
)
# The NATS client would load the first for websockets, and Alembic the second for coloured error pages.
UNUSED = ("aiohttp", "pygments")


class Fork:
    """As much of Popen as a warden uses."""

    def __init__(self, pid: int) -> None:
        self.pid = pid
        self._has_ended = threading.Event()

    def wait(self, timeout: float | None = None) -> int:
        """Only the one wait without a timeout learns the status."""
        if timeout is not None:
            return self._has_ended.wait(timeout)
        status = os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])
        self._has_ended.set()
        return status

    def send_signal(self, number: int) -> None:
        if not self._has_ended.is_set():
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def kill(self) -> None:
        self.send_signal(signal.SIGKILL)


def load_shared() -> None:
    hidden: dict[str, Any] = dict.fromkeys(UNUSED)
    sys.modules.update(hidden)
    for name in SHARED:
        import_module(name)
    for name in UNUSED:
        del sys.modules[name]
    gc.freeze()  # a collection writes to every object that it visits, which would end the sharing


def fork_wardens(requests: socket.socket) -> list[int]:
    """Returns in each new warden, with the descriptors that were sent for it. The server ends with its launcher."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # so that the system clears ended wardens away
    while descriptors := socket.recv_fds(requests, 1, 4)[1]:
        if os.fork() == 0:
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            return descriptors
        for descriptor in descriptors:
            os.close(descriptor)
    os._exit(0)


def fork_service(orders_file: int, *standard_streams: int) -> dict[str, Any]:
    """Returns in the service, with its orders. The warden stays in here."""
    os.setsid()
    for number, descriptor in enumerate(standard_streams):
        os.dup2(descriptor, number)
        os.close(descriptor)
    with open(orders_file, "rb") as file:
        orders: dict[str, Any] = json.load(file)
    os.write(1, b"%d\n" % os.getpid())
    if pid := os.fork():
        process_title.show([sys.executable, warden.__file__, *orders["command"]], {})
        warden.watch(Fork(pid), orders["stop_signal"], orders["grace_seconds"])
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.close(nothing)
    os.dup2(2, 1)
    return orders


def become(orders: dict[str, Any]) -> None:
    """As if the command had been run."""
    os.chdir(orders["cwd"])
    os.environ.clear()
    os.environ.update(orders["environment"])
    process_title.show(orders["command"], orders["environment"])
    *_, module, argument = orders["command"]
    sys.argv[1:] = [argument]
    gc.enable()
    runpy.run_module(module, run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    gc.disable()
    load_shared()
    with socket.socket(fileno=os.dup(0)) as from_launcher:
        sent = fork_wardens(from_launcher)
    become(fork_service(*sent))
