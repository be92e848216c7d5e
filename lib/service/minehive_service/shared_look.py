"""One reading for all who ask at about the same time, and never an old one."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

Seen = TypeVar("Seen")


class SharedLook(Generic[Seen]):
    def __init__(self, look: Callable[[], Awaitable[Seen]], gap_seconds: float) -> None:
        """Looks begin at least `gap_seconds` apart, so their cost has a limit however many ask."""
        self._look, self._gap_seconds = look, gap_seconds
        self._in_order = asyncio.Lock()
        self._begun = 0
        self._last: tuple[int, Seen] | None = None
        self._next_at = 0.0

    async def fresh(self) -> Seen:
        """From a look that began after this call."""
        needed = self._begun + 1
        async with self._in_order:
            if not self._last or self._last[0] < needed:
                if (wait := self._next_at - time.monotonic()) > 0:
                    await asyncio.sleep(wait)
                self._begun += 1
                self._next_at = time.monotonic() + self._gap_seconds
                self._last = self._begun, await self._look()
            return self._last[1]
