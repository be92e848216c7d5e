"""Decides who drives a bot's limbs: one claim at a time."""

import asyncio
from enum import IntEnum

from minehive_proto.basics import Outcome

# The body ends an action at its deadline and says how far it got. The arbiter steps in only after that.
OVERTIME_SECONDS = 1.0


class Rank(IntEnum):
    STEP = 1  # hive work waits its turn
    ORDER = 2  # the newest order displaces whatever came before it


class Claim:
    def __init__(self, label: str, rank: Rank, deadline: float) -> None:
        self.label = label
        self.rank = rank
        self.deadline = deadline
        loop = asyncio.get_running_loop()
        self.granted: asyncio.Future[None] = loop.create_future()
        self.revoked: asyncio.Future[Outcome] = loop.create_future()

    def revoke(self, why: Outcome) -> None:
        if not self.revoked.done():
            self.revoked.set_result(why)


class Arbiter:
    """A revoked claim keeps the limbs until it is released, so two never drive at once."""

    def __init__(self) -> None:
        self.holder: Claim | None = None
        self.stops = 0  # lets a turn see that it was stopped while its model thought
        self._waiting: list[Claim] = []

    def request(self, claim: Claim) -> None:
        if claim.rank is Rank.ORDER:
            for other in self._claims():
                if other is self.holder or other.rank is Rank.ORDER:
                    other.revoke(Outcome(status="interrupted", text=f"Interrupted by {claim.label}."))
        self._waiting.append(claim)
        self._grant()

    def release(self, claim: Claim) -> None:
        if claim is self.holder:
            self.holder = None
        elif claim in self._waiting:
            self._waiting.remove(claim)
        self._grant()

    def stop(self, reason: str) -> None:
        self.stops += 1
        for claim in self._claims():
            claim.revoke(Outcome(status="interrupted", text=reason))

    def tick(self, now: float) -> None:
        for claim in self._claims():
            if now > claim.deadline + OVERTIME_SECONDS:
                claim.revoke(Outcome(status="timed_out", text=f"Ran out of time for {claim.label}."))

    def _claims(self) -> list[Claim]:
        return [self.holder, *self._waiting] if self.holder else self._waiting

    def _grant(self) -> None:
        live = [claim for claim in self._waiting if not claim.revoked.done()]
        if self.holder is None and live:
            self.holder = max(live, key=lambda claim: claim.rank)
            self._waiting.remove(self.holder)
            self.holder.granted.set_result(None)
