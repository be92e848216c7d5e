"""One job's use of a bot's limbs, under the arbiter."""

import asyncio
import time
from typing import Any, Self

from minehive_proto.basics import Outcome
from minehive_runtime.arbiter import Arbiter, Claim, Rank
from minehive_runtime.puppet import Puppet


class Limbs:
    """Asked for at the first act, so a job that ends before it moves interrupts nothing. Held until the job ends."""

    def __init__(self, puppet: Puppet, arbiter: Arbiter, label: str, rank: Rank, seconds: float) -> None:
        self._puppet = puppet
        self._arbiter = arbiter
        self._claim = Claim(label, rank, time.monotonic() + seconds)
        self._requested = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._arbiter.release(self._claim)

    def interrupt(self, reason: str) -> None:
        self._claim.revoke(Outcome(status="interrupted", text=reason))

    async def act(self, skill: str, **args: Any) -> Outcome:
        claim = self._claim
        if not self._requested:
            self._requested = True
            self._arbiter.request(claim)
        verdicts: list[asyncio.Future[Any]] = [claim.granted, claim.revoked]
        await asyncio.wait(verdicts, return_when=asyncio.FIRST_COMPLETED)
        if claim.revoked.done():
            return claim.revoked.result()
        given = {name: value for name, value in args.items() if value is not None}
        outcome = await self._puppet.act(skill, given, max(claim.deadline - time.monotonic(), 0.001), claim.revoked)
        if outcome.status == "interrupted" and claim.revoked.done():
            return claim.revoked.result().model_copy(update={"data": outcome.data})
        return outcome
