"""Runs one program, and ends it with all its descendants as soon as standard input closes.

The launcher holds the other end of that pipe. The system closes it however the launcher ends, so even kill -9
leaves nothing behind. This file runs as a script and imports little, because every process has a warden.
"""

import contextlib
import json
import os
import signal
import subprocess
import sys
import threading

TYPE_CHECKING = False  # typing is slow to import
if TYPE_CHECKING:
    from typing import Protocol

    class Child(Protocol):
        pid: int

        def wait(self, timeout: float | None = None) -> int: ...
        def send_signal(self, number: int, /) -> None: ...
        def kill(self) -> None: ...


EXIT_NOTE = "minehive: the process ended with status"


def end(child: "Child", stop_signal: int, grace_seconds: float) -> None:
    if sys.platform == "win32":
        stop_signal = signal.CTRL_BREAK_EVENT
    with contextlib.suppress(OSError, subprocess.TimeoutExpired):
        child.send_signal(stop_signal)
        child.wait(grace_seconds)
    if sys.platform == "win32" and isinstance(child, subprocess.Popen) and child.poll() is None:
        subprocess.run(["taskkill", "/T", "/F", "/PID", str(child.pid)], capture_output=True, check=False)
    child.kill()


def main() -> None:
    orders = json.loads(sys.argv[1])
    if sys.platform == "win32":
        orders["popen"]["creationflags"] = subprocess.CREATE_NEW_PROCESS_GROUP
    try:
        child = subprocess.Popen(sys.argv[2:], stdin=subprocess.DEVNULL, stdout=sys.stderr, **orders["popen"])
    except OSError as error:
        sys.exit(f"Cannot run {sys.argv[2]}: {error.strerror}")
    watch(child, orders["stop_signal"], orders["grace_seconds"])


def watch(child: "Child", stop_signal: int, grace_seconds: float) -> None:
    def end_when_released() -> None:
        os.read(sys.stdin.fileno(), 1)
        end(child, stop_signal, grace_seconds)

    threading.Thread(target=end_when_released, daemon=True).start()
    status = child.wait()
    with contextlib.suppress(OSError):
        print(EXIT_NOTE, status, file=sys.stderr, flush=True)
    with contextlib.suppress(OSError):  # this pipe reaches the launcher even when the log's disk is full
        print(status, flush=True)
    if sys.platform != "win32":
        # The warden leads the process group, so this reaches whatever the program started, and the warden itself.
        os.killpg(os.getpid(), signal.SIGKILL)


if __name__ == "__main__":
    main()
