"""Sends a heartbeat in full only if it has news or would bring some. Otherwise a pulse of fixed size does."""

import time
from collections.abc import Awaitable, Callable

from minehive_proto.agents.messages import Heartbeat, Leases, Pulse, PulseAnswer

# The gateway keeps the vitals of the last full one, to show while a runtime does not answer.
FULL_SECONDS = 10


class Reporter:
    def __init__(
        self, send_full: Callable[[Heartbeat], Awaitable[Leases]], send_pulse: Callable[[Pulse], Awaitable[PulseAnswer]]
    ) -> None:
        self._send_full, self._send_pulse = send_full, send_pulse
        self._settled: Leases | None = None
        self._told: object = None
        self._full_at = 0.0

    async def report(self, beat: Heartbeat) -> Leases:
        gist = beat.version, beat.leaving, beat.released, [(a.epoch, a.state, a.reason) for a in beat.agents]
        settled, self._settled = self._settled, None  # after a fault, the next is in full
        if settled and gist == self._told and time.monotonic() < self._full_at:
            pulse = Pulse(runtime=beat.runtime, roster_revision=settled.roster_revision, areas_mark=settled.areas_mark)
            if (short := await self._send_pulse(pulse)).is_current:
                self._settled = settled
                return settled.model_copy(update={"is_crowded": short.is_crowded})
        answer = await self._send_full(beat)
        if not answer.granted and len(answer.kept) == len(beat.agents):
            self._settled, self._told, self._full_at = answer, gist, time.monotonic() + FULL_SECONDS
        return answer
