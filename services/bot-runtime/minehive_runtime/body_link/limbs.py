"""One job's use of a bot's limbs, under the arbiter."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable, Coroutine
from typing import Any, Self, TypeVar

from minehive_proto.basics import Outcome
from minehive_proto.hive.time_spent import TimeSpent
from minehive_proto.skills.catalogue import skill_from
from minehive_proto.skills.skill import AnySkill, Code, R, Report, Skill
from minehive_proto.world.belongings import Permit
from minehive_runtime.body_link.arbiter import Arbiter, LimbClaim, Rank
from minehive_runtime.body_link.remote_body import RemoteBody
from minehive_runtime.body_link.resuming import combine

Value = TypeVar("Value")
# Of the time of a job that has run out of it.
NOTABLE_SHARE = 0.25
# The one mode whose delay says nothing against a step or its place.
RECOVERY = "item_recovery"


class JobEnded(Exception):
    def __init__(self, why: Outcome) -> None:
        super().__init__(why.text)
        self.why = why


class Limbs:
    """Asked for at the first act, so a job that ends before it moves interrupts nothing. Held until the job ends."""

    def __init__(
        self,
        body: RemoteBody,
        arbiter: Arbiter,
        label: str,
        rank: Rank,
        seconds: float,
        interrupts: Callable[[LimbClaim], bool] = lambda _: False,
    ) -> None:
        self._body = body
        self._arbiter = arbiter
        self.claim = LimbClaim(label, rank, time.monotonic() + seconds, interrupts)
        self._requested = False
        self.permit: Permit | None = Permit()
        """Whose chests and furnaces the job may use. Only a direct order does without."""
        self.needed: list[str] | None = None
        """In a step of the hive, the items that its goal has a use for. Other junk may then go, to make room."""
        self._stops = arbiter.stops
        self.has_acted = False
        self._spent: dict[str, float] = defaultdict(float)  # seconds, by what the body did in a step of the hive
        self._lost_to: dict[str, float] = defaultdict(float)  # seconds, by the mode that cut in

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._arbiter.release(self.claim)

    @property
    def spent(self) -> TimeSpent:
        return TimeSpent(**self._spent, reflexes=sum(self._lost_to.values()))

    def take(self) -> None:
        if not self._requested:
            self._requested = True
            if self._stops != self._arbiter.stops:
                self.interrupt("Stopped before it began.")
            if not self.claim.revoked.done():
                self._arbiter.request(self.claim)

    def interrupt(self, reason: str) -> None:
        self.claim.revoke(Outcome(status="interrupted", text=reason))

    def fail_job(self, why: Outcome) -> None:
        """For a mode that finds that the job it paused cannot go on."""
        if (job := self._arbiter.job) and job.paused_by:
            job.revoke(why)

    def call_off_steps(self, reason: str) -> None:
        """For a mode after which the plan of a goal no longer fits."""
        for claim in self._arbiter.claims:
            if claim.is_planned:
                claim.revoke(Outcome(status="interrupted", text=reason))

    def limit(self, seconds: float) -> None:
        """Bring the deadline forward."""
        self.claim.deadline = min(self.claim.deadline, time.monotonic() + seconds)

    def extend(self, seconds: float) -> None:
        """Put the deadline back, so that this much time is left."""
        self.claim.deadline = max(self.claim.deadline, time.monotonic() + seconds)

    def check(self) -> None:
        """Raises JobEnded if the job was stopped or displaced, or is out of time."""
        claim = self.claim
        if time.monotonic() > claim.deadline:
            claim.revoke(Outcome(status="timed_out", text=f"Ran out of time for {claim.label}."))
        if claim.revoked.done():
            raise JobEnded(claim.revoked.result())

    async def during(self, work: Coroutine[Any, Any, Value]) -> Value:
        """Wait for something that needs no limbs, as part of the job. If that ends first, `work` is cancelled."""
        self.take()
        task = asyncio.create_task(work)
        ends: list[asyncio.Future[Any]] = [task, self.claim.revoked]
        try:
            await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
        finally:
            task.cancel()
        self.check()
        return task.result()

    async def step_out(self, reason: str) -> Outcome:
        """For a mode: leave the game for a while. The job that it has paused goes on afterwards."""
        body = self._body
        if not self.claim.revoked.done() and body.online:
            body.absence.begin(reason)
            body.leave()
            if order := self._arbiter.order:
                order.deadline += body.absence.seconds
        try:
            await self.during(body.absence.wait())
        except JobEnded as ended:
            return ended.why
        return Outcome(status="done", text="Left the game, and came back.") if body.online else body.absent()

    async def act(self, skill: str, **arguments: object) -> Outcome:
        """The plugins' way to `perform`, with the skill given by name."""
        try:
            asked = skill_from(skill, arguments)
        except ValueError as error:
            return Outcome(status="refused", text=f"A plugin's call of limbs.act is wrong. {error}")
        return await self.perform(asked)

    async def perform(self, skill: Skill[R, Code], permit: Permit | None = None) -> Report[R, Code]:
        """If a mode cuts in, the rest runs afterwards and the report covers all parts. `permit` replaces the job's."""
        self.claim.skill = skill
        self.claim.items.update(skill.named_items)
        self.take()
        parts: list[Outcome] = []
        last = await self._in_parts(skill, permit or self.permit, parts)
        outcome = combine(parts, self._with_delays_told(last), skill.parameters()[0].tallies())
        return Report(**dict(outcome), result=skill.result_of(outcome.data))

    async def _in_parts(self, skill: AnySkill, permit: Permit | None, parts: list[Outcome]) -> Outcome:
        """Returns the last part, and adds those before it to `parts`."""
        claim, arguments = self.claim, skill.arguments()
        while await self._has_turn():
            halted, self.has_acted = claim.halted, True
            seconds = max(claim.deadline - time.monotonic(), 0.001)
            part = await self._body.act(skill, arguments, permit, self.needed, seconds, halted)
            for activity, spent in part.data.pop("spent", {}).items():
                self._spent[activity] += spent
            if part.status != "interrupted" or not halted.done():
                return part
            rest = part.data.get("rest", {})
            data = {name: value for name, value in part.data.items() if name != "rest"}
            if claim.revoked.done():
                why = claim.revoked.result()
                return why.model_copy(update={"data": data | why.data})
            if rest is None:
                return Outcome(status="interrupted", text=f"Interrupted by {claim.paused_by}.", data=data)
            parts.append(part)
            arguments = {name: value for name, value in (arguments | rest).items() if value is not None}
        return claim.revoked.result()

    async def _has_turn(self) -> bool:
        claim = self.claim
        while not claim.revoked.done() and self._arbiter.holder is not claim:
            verdicts: list[asyncio.Future[Any]] = [claim.granted, claim.revoked]
            holder, since = self._arbiter.holder, time.monotonic()
            await asyncio.wait(verdicts, return_when=asyncio.FIRST_COMPLETED)
            if holder and holder.rank is Rank.MODE:
                self._lost_to[holder.label] += time.monotonic() - since
        return not claim.revoked.done()

    def _with_delays_told(self, outcome: Outcome) -> Outcome:
        """Work that runs out of time because the bot had to fight or flee is not slow work."""
        lost = sum(self._lost_to.values())
        if outcome.status != "timed_out" or lost <= NOTABLE_SHARE * (time.monotonic() - self.claim.made_at):
            return outcome
        mode = max(self._lost_to, key=self._lost_to.__getitem__)
        text = f"{outcome.text} {lost:.0f} s went to modes, above all {mode}."
        is_excused = mode == RECOVERY and self.claim.is_planned
        return outcome.model_copy(update={"text": text, "status": "interrupted" if is_excused else outcome.status})
