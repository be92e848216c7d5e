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


class TurnTicket:
    """One turn's place in the queue for the model."""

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


_own_ticket: ContextVar[TurnTicket | None] = ContextVar("own_ticket", default=None)


class TurnLock:
    def __init__(self) -> None:
        self.speaking = asyncio.Lock()
        """Held while a turn asks the model, and free while it waits for a command, which may take minutes."""
        self._tickets: set[TurnTicket] = set()

    @property
    def is_empty(self) -> bool:
        return not self._tickets

    @contextmanager
    def ticket(self) -> Iterator[TurnTicket]:
        if sum(not ticket.called_off.done() for ticket in self._tickets) >= MAX_OPEN_TURNS:
            raise Fault("conflict", f"I am busy with {MAX_OPEN_TURNS} messages. Try again later.")
        ticket = TurnTicket()
        self._tickets.add(ticket)
        token = _own_ticket.set(ticket)
        try:
            yield ticket
        finally:
            _own_ticket.reset(token)
            self._tickets.discard(ticket)

    def call_off(self, reason: str) -> None:
        """Spares the turn whose own command this comes from."""
        for ticket in self._tickets - {_own_ticket.get()}:
            if not ticket.called_off.done():
                ticket.called_off.set_result(reason)
