"""Tells the user in time that the disk is filling up."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event, Thread

from minehive._console import tell
from minehive._errors import Problem
from minehive_service.disk import Room, room_in

LOOK_SECONDS = 1


class DiskWatch:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._worst = (False, False)

    def check(self) -> None:
        """For the start, which a full disk ends."""
        room = room_in(self._folder)
        if room.is_full:
            raise Problem(f"{self._folder}: {room.complaint}")
        self._tell_if_worse(room)

    @contextmanager
    def watching(self, on_relief: Callable[[], None]) -> Iterator[None]:
        """`on_relief` is called, from another thread, each time that a full disk has room again."""
        ended = Event()

        def watch() -> None:
            while not ended.wait(LOOK_SECONDS):
                was_full = self._worst[1]
                self._tell_if_worse(room_in(self._folder))
                if was_full and not self._worst[1]:
                    on_relief()

        watcher = Thread(target=watch, name="disk", daemon=True)
        watcher.start()
        try:
            yield
        finally:
            ended.set()
            watcher.join()

    def _tell_if_worse(self, room: Room) -> None:
        if (room.is_low, room.is_full) > self._worst:
            with suppress(OSError):  # the output may go to that disk too
                tell(f"{self._folder}: {room.complaint}", "red" if room.is_full else "yellow")
        # Space that hovers around a limit is not news each second.
        nearby = Room(room.megabytes - 20)
        self._worst = max((room.is_low, room.is_full), min(self._worst, (nearby.is_low, nearby.is_full)))
