"""Sends one request with a ticket, and books it however it ends."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeVar

from minehive_brain.models.providers.failures import ModelFailure
from minehive_brain.models.spending.ledger import CallCost, SpendingLedger
from minehive_brain.models.spending.limits import Reservation
from minehive_proto.faults import Fault

Answer = TypeVar("Answer")


class Meter:
    def __init__(self, ledger: SpendingLedger) -> None:
        self._ledger = ledger
        self._running: set[asyncio.Task[Any]] = set()

    async def run(self, claim: Reservation, send: Callable[[], Awaitable[tuple[CallCost, Answer]]]) -> Answer:
        """Raises a Fault if the call may not start, and the ModelFailure if it failed.

        A provider bills a request that was cancelled, so a paid one runs to its end and its true cost is booked.
        """
        sent = answered = False

        async def call() -> Answer:
            nonlocal sent, answered
            alive = asyncio.create_task(self._ledger.keep_alive(claim))
            try:
                await self._ledger.admit(claim)
                sent = True
                bill, answer = await send()
                answered = True
                await self._ledger.settle(claim, bill, None)
                return answer
            except ModelFailure as failure:
                answered = True
                pause = await self._ledger.settle(claim, None, failure)
                failure.retry_seconds = pause.seconds if pause else None
                failure.in_a_row = pause.failures if pause else 1
                raise
            except BaseException:
                with suppress(Fault):  # the ticket then runs out by itself
                    await self._ledger.abandon(claim, sent=sent)
                raise
            finally:
                alive.cancel()

        task = asyncio.create_task(call())
        self._running.add(task)
        task.add_done_callback(self._forget)
        try:
            await asyncio.wait([task])
        except asyncio.CancelledError:
            if not answered and not (sent and (claim.dollars or claim.unpriced_tokens)):
                task.cancel()
            raise
        return task.result()

    async def close(self) -> None:
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)

    def _forget(self, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)
        if not task.cancelled():
            task.exception()  # its asker may have gone
