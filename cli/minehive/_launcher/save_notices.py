"""Passes on what the practice world has to say about the save that it reads."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

from minehive._console import tell
from minehive._errors import BadInput, Problem
from minehive._launcher.process import Process

# How the world's vanilla/notices.js begins its lines.
NOTICE = "In the save: "
REFUSAL = "Cannot use the save: "
LOOK_SECONDS = 1


@contextmanager
def passing_on_notices(world: Process) -> Iterator[None]:
    """A save that the world refuses is the user's to mend, and is reported as that and not as a crash."""
    told: set[str] = set()
    ended = Event()

    def pass_on() -> None:
        for line in world.last_lines():
            if line.startswith(NOTICE) and line not in told:
                told.add(line)
                tell(line, "yellow")

    def watch() -> None:
        while not ended.wait(LOOK_SECONDS):
            pass_on()

    watcher = Thread(target=watch, name="notices", daemon=True)
    watcher.start()
    try:
        yield
    except Problem:
        if refusal := next((line for line in world.last_lines() if line.startswith(REFUSAL)), None):
            raise BadInput(refusal) from None
        raise
    finally:
        ended.set()
        watcher.join()
        pass_on()
