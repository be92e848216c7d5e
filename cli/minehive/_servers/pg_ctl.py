"""Runs Postgres through pg_ctl, which alone can drop an administrator's rights on Windows.

pg_ctl returns at once, so this process stands in for the server: it lives as long, and stops it when it is asked to.
Its arguments are pg_ctl, the data folder and the server's options.
"""

import signal
import subprocess
import sys
from pathlib import Path
from threading import Event

import psutil

from minehive._processes.process import unprivileged_account
from minehive_service.signals import stop_signals

LOOK_SECONDS = 0.2


def main(pg_ctl: str, data: str, *options: str) -> int:
    stopping = Event()
    for number in stop_signals():
        signal.signal(number, lambda *_: stopping.set())

    def control(*arguments: str) -> int:
        # The data folder may be named by an open descriptor.
        return subprocess.call([pg_ctl, "-D", data, "--wait", *arguments], close_fds=False, **unprivileged_account())

    try:
        if status := control("-o", " ".join(options), "start"):
            return status
        server = psutil.Process(int(Path(data, "postmaster.pid").read_bytes().split()[0]))
        while not stopping.is_set():
            if not psutil.wait_procs([server], LOOK_SECONDS)[1] or server.status() == psutil.STATUS_ZOMBIE:
                return 1
        return 0
    except (OSError, psutil.Error):
        return 1
    finally:
        control("--mode=fast", "stop")


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
