"""Decides who drives a bot's limbs: one claim at a time."""

import asyncio
import time
from collections.abc import Callable
from contextvars import copy_context
from dataclasses import dataclass
from enum import IntEnum

from minehive_proto.basics import Outcome
from minehive_proto.skills.skill import AnySkill

# The body ends an action at its deadline and says how far it got. The arbiter steps in only after that.
OVERTIME_SECONDS = 1.0


class Rank(IntEnum):
    STEP = 1  # hive work waits its turn
    ORDER = 2  # the newest order displaces the job that came before it
    MODE = 3  # pauses the jobs that it may interrupt, and gives way to the others


@dataclass(eq=False)
class LimbClaim:
    label: str
    rank: Rank
    deadline: float
    interrupts: Callable[["LimbClaim"], bool] = lambda _: False

    def __post_init__(self) -> None:
        self.made_at = time.monotonic()
        self.is_endless = False
        """It lasts until the next order, as following does."""
        self.outlives_death = False
        self.is_planned = False
        """It is a step of a goal, which the hive plans anew if it is interrupted."""
        self.is_through = False
        """It was the last step that a plan had for the bot, and is done."""
        self.context = copy_context()
        """Tells on whose behalf it was made."""
        self.skill: AnySkill | None = None
        """The one that it runs, or ran last."""
        self.items: set[str] = set()
        """Those that its skills have named."""
        self.granted = asyncio.Future[None]()
        self.revoked = asyncio.Future[Outcome]()
        self.halted = asyncio.Future[None]()
        """Set when the running skill must stop, for good or for a pause."""
        self.paused_by: str | None = None

    def revoke(self, why: Outcome) -> None:
        if not self.revoked.done():
            self.revoked.set_result(why)
            self.halted.set_result(None)

    def pause(self, by: str) -> None:
        self.paused_by = by
        self.halted.set_result(None)
        self.granted, self.halted = asyncio.Future(), asyncio.Future()


class Arbiter:
    """A revoked claim keeps the limbs until it is released, so two never drive at once.

    Only a mode takes them on the spot. That is safe since the body winds up one skill before it starts the next.
    """

    def __init__(self) -> None:
        self.holder: LimbClaim | None = None
        self.on_new_order: Callable[[str], None] = lambda _: None
        """Gets the reason why whatever was ordered before is no longer wanted. A stop counts as an order."""
        self.stops = 0  # lets a slow command see that it was stopped before it had the limbs
        self.halts = 0  # those of the stops that were for the whole swarm
        self._waiting: list[LimbClaim] = []

    @property
    def claims(self) -> list[LimbClaim]:
        """Those still in force, the holder first."""
        return [claim for claim in (self.holder, *self._waiting) if claim and not claim.revoked.done()]

    @property
    def job(self) -> LimbClaim | None:
        """The order or step in hand, even while a mode has paused it."""
        jobs = (claim for claim in self.claims if claim.rank is not Rank.MODE)
        return max(jobs, key=lambda claim: claim.rank, default=None)

    @property
    def order(self) -> LimbClaim | None:
        return next((claim for claim in self.claims if claim.rank is Rank.ORDER), None)

    def admits(self, interrupts: Callable[[LimbClaim], bool]) -> bool:
        """Whether a mode with this rule may have the limbs now."""
        return all(interrupts(claim) for claim in self.claims)

    def request(self, claim: LimbClaim) -> None:
        displaced = Outcome(status="interrupted", text=f"Interrupted by {claim.label}.")
        if claim.rank is Rank.ORDER:
            self.on_new_order(displaced.text)
        for other in self.claims:
            if other.rank is Rank.MODE:
                if claim.rank is Rank.MODE or not other.interrupts(claim):
                    other.revoke(displaced)
            elif claim.rank is Rank.ORDER and (other is self.holder or other.paused_by or other.rank is Rank.ORDER):
                other.revoke(displaced)
        if claim.rank is Rank.MODE and self.holder:
            if not self.holder.revoked.done():
                self.holder.pause(claim.label)
                self._waiting.insert(0, self.holder)
            self.holder = None
        self._waiting.append(claim)
        self._grant()

    def release(self, claim: LimbClaim) -> None:
        if claim is self.holder:
            self.holder = None
        elif claim in self._waiting:
            self._waiting.remove(claim)
        self._grant()

    def stop(self, reason: str) -> None:
        self.stops += 1
        self.on_new_order(reason)
        for claim in self.claims:
            claim.revoke(Outcome(status="interrupted", text=reason))

    def tick(self, now: float) -> None:
        for claim in (self.holder, *self._waiting):
            if claim and now > claim.deadline + OVERTIME_SECONDS:
                claim.revoke(Outcome(status="timed_out", text=f"Ran out of time for {claim.label}."))

    def _grant(self) -> None:
        if self.holder is None and self.claims:
            self.holder = max(self.claims, key=lambda claim: claim.rank)
            self._waiting.remove(self.holder)
            self.holder.granted.set_result(None)
