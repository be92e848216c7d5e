"""A bot's leave from the game, which it takes of its own accord."""

import asyncio
import math
import time

# Others need a few seconds to lie down or leave, and sleepers five to fall asleep.
FIRST_SECONDS = 15
MOST_SECONDS = 120
# A bot that is called away again this soon came back too early.
AGAIN_SECONDS = 30


class Absence:
    def __init__(self) -> None:
        self.reason = ""
        self.seconds = 0.0
        self._is_over = asyncio.Event()
        self._is_over.set()
        self._began_at = self._ended_at = -math.inf

    @property
    def is_on(self) -> bool:
        return not self._is_over.is_set()

    @property
    def seconds_left(self) -> float:
        return max(0, self._began_at + self.seconds - time.monotonic()) if self.is_on else 0

    def begin(self, reason: str) -> None:
        self.reason, self._began_at = reason, time.monotonic()
        is_again = self._began_at - self._ended_at < AGAIN_SECONDS
        self.seconds = min(2 * self.seconds, MOST_SECONDS) if is_again else FIRST_SECONDS
        self._is_over.clear()

    def end(self) -> None:
        """The bot is back, or has found that it cannot get in."""
        if self.is_on:
            self._ended_at = time.monotonic()
            self._is_over.set()

    async def wait(self) -> None:
        await self._is_over.wait()
