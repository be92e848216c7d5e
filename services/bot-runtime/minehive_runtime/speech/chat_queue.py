"""The one queue for a bot's chat and server commands."""

import asyncio
import logging
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

log = logging.getLogger(__name__)

# Vanilla kicks at the 10th line of a burst and forgives one a second, or fewer while it lags.
BURST = 5
SECONDS_PER_LINE = 1.3
MAX_WAITING = 100


class ChatQueue:
    def __init__(self) -> None:
        self._lines: deque[str] = deque()
        self._forgiven_at = 0.0
        self._one_at_a_time = asyncio.Lock()
        self._granted: asyncio.Event | None = None

    def __len__(self) -> int:
        return len(self._lines)

    def add(self, lines: list[str]) -> None:
        if len(self._lines) + len(lines) > MAX_WAITING:
            log.warning("Dropped a message: %d chat lines are already waiting.", len(self._lines))
        else:
            self._lines.extend(lines)

    @asynccontextmanager
    async def line_of_its_own(self) -> AsyncIterator[None]:
        """Lets the caller send one line itself. The others wait meanwhile, so what the server prints is its answer."""
        async with self._one_at_a_time:
            self._granted = asyncio.Event()
            try:
                await self._granted.wait()
                yield
            finally:
                self._granted = None

    def due(self, now: float) -> list[str]:
        if self._granted:
            if not self._granted.is_set() and self._spend(now):
                self._granted.set()
            return []
        lines = []
        while self._lines and self._spend(now):
            lines.append(self._lines.popleft())
        return lines

    def _spend(self, now: float) -> bool:
        if self._forgiven_at - now > (BURST - 1) * SECONDS_PER_LINE:
            return False
        self._forgiven_at = max(self._forgiven_at, now) + SECONDS_PER_LINE
        return True
