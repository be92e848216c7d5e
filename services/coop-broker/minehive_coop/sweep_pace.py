"""The broker's sweeps look often while a request, job, deal or vote is open, and seldom while none is."""

import time
from collections.abc import Awaitable, Callable
from typing import NoReturn

from minehive_service.background import Alarm, repeat

BUSY_SECONDS = 0.25
IDLE_SECONDS = 1.5
AFTERGLOW_SECONDS = 2


class SweepPace:
    def __init__(self) -> None:
        self._busy_until = 0.0
        self._alarms: list[Alarm] = []

    def quicken(self) -> None:
        """For whoever finds something open: one sweep's rows are the next one's work."""
        if time.monotonic() > self._busy_until:
            for alarm in self._alarms:
                alarm.ring()
        self._busy_until = time.monotonic() + AFTERGLOW_SECONDS

    async def keep(self, sweep: Callable[[], Awaitable[object]], alarm: Alarm | None = None) -> NoReturn:
        self._alarms.append(alarm := alarm or Alarm())
        await repeat(sweep, lambda: BUSY_SECONDS if time.monotonic() < self._busy_until else IDLE_SECONDS, alarm)
