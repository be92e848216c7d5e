"""Lets one turn at a time use a bot's model, and calls turns off when someone wants something else."""

import asyncio
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

from minehive_proto.faults import Fault

MAX_OPEN_TURNS = 4

Result = TypeVar("Result")


class CalledOff(Exception):
    """Its text says why."""


class Seat:
    """One turn's place on the floor."""

    def __init__(self) -> None:
        self.called_off = asyncio.Future[str]()

    def check(self) -> None:
        if self.called_off.done():
            raise CalledOff(self.called_off.result())

    async def unless_called_off(self, work: Coroutine[Any, Any, Result]) -> Result:
        running = asyncio.create_task(work)
        try:
            endings: list[asyncio.Future[Any]] = [running, self.called_off]
            await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
            if not running.done():
                self.check()
            return running.result()
        finally:
            running.cancel()


_own_seat: ContextVar[Seat | None] = ContextVar("own_seat", default=None)


class Floor:
    def __init__(self) -> None:
        self.speaking = asyncio.Lock()
        """Held while a turn asks the model, and free while it waits for a command, which may take minutes."""
        self._seats: set[Seat] = set()

    @property
    def is_empty(self) -> bool:
        return not self._seats

    @contextmanager
    def seat(self) -> Iterator[Seat]:
        if sum(not seat.called_off.done() for seat in self._seats) >= MAX_OPEN_TURNS:
            raise Fault("conflict", f"I am busy with {MAX_OPEN_TURNS} messages. Try again later.")
        seat = Seat()
        self._seats.add(seat)
        token = _own_seat.set(seat)
        try:
            yield seat
        finally:
            _own_seat.reset(token)
            self._seats.discard(seat)

    def call_off(self, reason: str) -> None:
        """Spares the turn whose own command this comes from."""
        for seat in self._seats - {_own_seat.get()}:
            if not seat.called_off.done():
                seat.called_off.set_result(reason)
