"""The launcher's end of the fork server."""

import json
import os
import re
import select
import socket
import subprocess
import sys
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from typing import IO, Any

from minehive._processes.environment import without_secrets

# Python and the C library read these as they start, so a fork cannot be given others.
_READ_AT_START = re.compile(r"PYTHON\w+|LD_\w+|MALLOC_\w+|LANG|LC_\w+|TZ|HOME")


class ForkedWarden:
    """As much of Popen as Process uses. This warden is no child of ours, so its pipe tells when it has ended."""

    def __init__(self, pid: int, stdin: IO[bytes], stdout: IO[bytes]) -> None:
        self.pid, self.stdin, self.stdout = pid, stdin, stdout

    def poll(self) -> int | None:
        return 0 if self._has_ended(within_ms=0) else None

    def wait(self) -> None:
        self._has_ended(within_ms=None)

    def _has_ended(self, within_ms: int | None) -> bool:
        if self.stdout.closed:
            return True
        watch = select.poll()
        watch.register(self.stdout, select.POLLHUP)
        return bool(watch.poll(within_ms))


class Forks:
    """Starts the server, which takes about a second to load. It ends when this is closed, or this process ends."""

    def __init__(self) -> None:
        self.server: subprocess.Popen[bytes] | None = None
        self._environment = _read_at_start(without_secrets(os.environ))
        if sys.platform == "linux":  # macOS's own libraries do not survive a fork, and Windows has none
            self._requests, theirs = socket.socketpair()
            with theirs:
                self.server = subprocess.Popen(
                    [sys.executable, "-P", "-m", "minehive._processes.fork_server"],
                    stdin=theirs.fileno(),
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,  # a service that is then run in the plain way meets the same fault
                    env=self._environment,
                    start_new_session=True,
                )

    def start(self, orders: Mapping[str, Any], log: IO[bytes]) -> ForkedWarden | None:
        """None if the service has to be run in the plain way."""
        if not self.server or _read_at_start(orders["environment"]) != self._environment:
            return None
        with ExitStack() as ours:
            with ExitStack() as theirs:
                file = theirs.enter_context(os.fdopen(os.memfd_create("orders"), "w+b"))
                file.write(json.dumps(orders).encode())
                file.seek(0)
                their_stdin, stdin = _pipe(theirs, ours)
                stdout, their_stdout = _pipe(ours, theirs)
                descriptors = [each.fileno() for each in (file, their_stdin, their_stdout, log)]
                with suppress(OSError):
                    socket.send_fds(self._requests, [b"."], descriptors)
            if not (pid := stdout.readline()):
                return None
            ours.pop_all()
        return ForkedWarden(int(pid), stdin, stdout)

    def close(self) -> None:
        if self.server:
            self._requests.close()
            self.server.kill()
            self.server.wait()


def _pipe(reader: ExitStack, writer: ExitStack) -> tuple[IO[bytes], IO[bytes]]:
    read, write = os.pipe()
    return reader.enter_context(os.fdopen(read, "rb")), writer.enter_context(os.fdopen(write, "wb"))


def _read_at_start(environment: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name, value in environment.items() if _READ_AT_START.fullmatch(name)}
