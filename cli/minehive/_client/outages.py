"""Lets a long wait outlast a restart of the gateway or of a service behind it."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from minehive._client.errors import Unavailable

T = TypeVar("T")
POLL_SECONDS = 0.25


class Outage:
    PAUSE_SECONDS = 0.5
    LONGEST_SECONDS = 60

    def __init__(self) -> None:
        self._since: float | None = None

    def end(self) -> None:
        self._since = None

    async def sit_out(self, error: Unavailable) -> None:
        """Pause before the next try, or raise the error if it has lasted too long."""
        now = asyncio.get_running_loop().time()
        self._since = now if self._since is None else self._since
        if now - self._since > self.LONGEST_SECONDS:
            raise error
        await asyncio.sleep(self.PAUSE_SECONDS)


async def poll(ask: Callable[[], Awaitable[T]], until: Callable[[T], bool]) -> T:
    outage = Outage()
    while True:
        try:
            answer = await ask()
        except Unavailable as error:
            await outage.sit_out(error)
            continue
        if until(answer):
            return answer
        outage.end()
        await asyncio.sleep(POLL_SECONDS)
