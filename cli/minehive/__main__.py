"""The entry point of the minehive command."""

import atexit
import gc
import io
import signal
import sys

from minehive._console import tell
from minehive._errors import Problem
from minehive_service.signals import stop_signals

INTERRUPTED = 130


def main() -> None:
    _stop_on_signals()
    gc.set_threshold(50_000)  # as for the services: see _launcher/service.py
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a redirected stdout on Windows has a narrow code page
    try:
        from minehive._commands.app import app

        app(prog_name="minehive")
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except Problem as problem:
        tell(str(problem), "red")
        sys.exit(problem.exit_code)
    except OSError as error:
        tell(f"The system refused an operation: {error}", "red")
        sys.exit(Problem.exit_code)


def _stop_on_signals() -> None:
    """Each way of asking the command to stop acts like one Ctrl-C. Repeats do not disturb the clearing up."""
    stops = stop_signals()
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # nohup ignores it
        stops.append(signal.SIGHUP)

    def interrupt(*_: object) -> None:
        for stop in stops:
            signal.signal(stop, lambda *_: None)
        raise KeyboardInterrupt

    for stop in stops:
        signal.signal(stop, interrupt)


if __name__ == "__main__":
    main()
