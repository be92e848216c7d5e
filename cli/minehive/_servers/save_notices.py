"""Passes on what the practice world has to say about the save that it reads, and about saving."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

from minehive._console import tell
from minehive._errors import BadInput, Problem
from minehive._processes.process import Process
from minehive._processes.supervisor import Supervisor
from minehive._servers import world as practice

# How the world's vanilla/notices.js begins its lines.
NOTICE = "In the save: "
REFUSAL = "Cannot use the save: "
# As in the world's errors.js. The status says it too, since a full disk has no room for the log.
NOT_SAVED = "Cannot save the world: "
NOT_SAVED_STATUS, NO_SPACE_STATUS = 3, 28
LOOK_SECONDS = 1


@contextmanager
def passing_on_notices(world: Process) -> Iterator[None]:
    """A save that the world refuses is the user's to mend, and is reported as that and not as a crash."""
    told: set[str] = set()
    ended = Event()

    def pass_on() -> None:
        for line in world.last_lines():
            if line.startswith((NOTICE, NOT_SAVED)) and line not in told:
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


@contextmanager
def reporting_a_failed_save(supervisor: Supervisor) -> Iterator[None]:
    """Goes around the supervisor, whose end stops the world. Ctrl-C ends in a Problem if that did not save."""
    try:
        yield
    except KeyboardInterrupt:
        for charge in supervisor.named("world"):
            if cause := _why_not_saved(charge.process):
                raise Problem(f"The practice world was not saved: {cause} Its previous save is kept.") from None
        raise


def _why_not_saved(world: Process) -> str:
    if world.status == NO_SPACE_STATUS:
        return "the disk is full. Free some space."
    if world.status == NOT_SAVED_STATUS:
        told = [line.removeprefix(NOT_SAVED) for line in world.last_lines() if line.startswith(NOT_SAVED)]
        return told[-1] if told else f"its files could not be written. Check {world.log.parent.parent}."
    if world.status != 0 and practice.is_saving(world):
        return f"it ended with status {world.status}. Its log is {world.log}."
    return ""
