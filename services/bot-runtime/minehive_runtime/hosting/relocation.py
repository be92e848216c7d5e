"""Hands bots over to other runtimes, one at a time: all of them before this one stops, or some while it is crowded."""

import asyncio
import logging
import time
from collections.abc import Mapping
from contextlib import suppress

from minehive_proto import subjects
from minehive_proto.agents.messages import Departure, HandOverRequest
from minehive_proto.faults import Fault
from minehive_runtime.hosting.host import Host

log = logging.getLogger(__name__)

BALANCE_SECONDS = 1
# A bot with a goal is often idle for a moment, between two steps or two turns.
RESTED_SECONDS = 3
# For this long, a crowded runtime waits for a bot that has rested. Then any that is idle for a moment will do.
CROWDED_PATIENCE_SECONDS = 30
# The share of a drain's time in which busy bots may finish what they have in hand.
FINISHING_SHARE = 0.4


def next_to_go(idle_seconds: Mapping[str, float | None], least: float | None) -> str | None:
    """The bot that has been idle longest, if that is at least `least`. None stands for busy, in both arguments."""
    rests = {name: -1 if seconds is None else seconds for name, seconds in idle_seconds.items()}
    name = max(rests, key=rests.__getitem__, default=None)
    return name if name and (least is None or rests[name] >= least) else None


class Relocator:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._crowded_since = time.monotonic()

    async def balance(self) -> None:
        """Never interrupts a bot. One that is not in the game stays, so that a failed one does not try again."""
        if not self._host.is_crowded or self._host.is_leaving:
            self._crowded_since = time.monotonic()
            return
        least = RESTED_SECONDS if time.monotonic() - self._crowded_since < CROWDED_PATIENCE_SECONDS else 0
        if self._choose(least):
            await self._move_one(least)

    async def drain(self) -> None:
        """Ends when no bot is left, the time is up, or there is nowhere to go. Whoever is left must queue up."""
        host, seconds = self._host, self._host.settings.drain_seconds
        host.is_leaving = True
        host.has_news.ring()
        impatient_at = time.monotonic() + FINISHING_SHARE * seconds
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while host.agents:
                    try:
                        departure = await self._move_one(0 if time.monotonic() < impatient_at else None)
                    except Fault as fault:
                        if fault.code == "timeout":  # a gateway that is slow, not gone
                            continue
                        break
                    if not departure.has_place:
                        break
                    await asyncio.sleep(departure.wait_seconds)
        if host.agents:
            log.info("%d bots leave the game together, and come back once a runtime has room.", len(host.agents))

    async def _move_one(self, least_idle: float | None) -> Departure:
        host = self._host
        parting = HandOverRequest(runtime=host.id, server=str(host.settings.server), is_draining=host.is_leaving)
        departure = await host.bus.call(subjects.HAND_OVER, parting)
        if departure.has_place and not departure.wait_seconds and (name := self._choose(least_idle)):
            await host.release(name)
        return departure

    def _choose(self, least_idle: float | None) -> str | None:
        host = self._host
        movable = (agent for agent in host.agents.values() if agent.body.online or host.is_leaving)
        return next_to_go({agent.body.name: agent.idle_seconds for agent in movable}, least_idle)
