"""One bot's share of the hive's steps, and of jobs."""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from minehive_proto import subjects
from minehive_proto.agents.messages import Empty, Holdup
from minehive_proto.basics import Outcome
from minehive_proto.calls import Call
from minehive_proto.faults import Fault
from minehive_proto.hive.goals import CALLED_OFF, StepEnded, StepOrder
from minehive_proto.skills.giving import Give, Receive
from minehive_runtime.body_link.arbiter import Rank
from minehive_runtime.body_link.limbs import Limbs
from minehive_runtime.parts import AgentParts
from minehive_runtime.steps.leaving import Leaving
from minehive_runtime.steps.site_tidying import SiteTidying

RETRY_SECONDS = 0.5
REMEMBERED_STEPS = 256
# How long after a step the modes still leave the items of its goal alone.
RESERVE_SECONDS = 300


@dataclass(frozen=True)
class StepInHand:
    id: str
    label: str
    seconds: float
    keep: list[str]
    perform: Callable[[Limbs], Awaitable[Outcome]]
    report: Call[StepEnded, Empty]


class StepRunner:
    def __init__(self, parts: AgentParts) -> None:
        self._parts = parts
        self._tidying = SiteTidying(parts)
        self._leaving = Leaving()
        self.unstored: dict[str, Limbs] = {}
        self._steps: set[str] = set()  # those of them that are a goal's, and no job
        self._seen: deque[str] = deque(maxlen=REMEMBERED_STEPS)
        self._called_off: deque[str] = deque(maxlen=REMEMBERED_STEPS)
        self._reserved_until: dict[str, float] = {}

    def reserved(self, now: float) -> set[str]:
        """The items of goals that the bot works on, or just did."""
        return {item for item, until in self._reserved_until.items() if now < until}

    @property
    def holdup(self) -> Holdup | None:
        claim = self._parts.arbiter.job
        if claim is None or any(self.unstored[id].claim is claim for id in self._steps):
            return None
        return Holdup(label=claim.label, endless_for=time.monotonic() - claim.made_at if claim.is_endless else None)

    def start(self, order: StepOrder) -> None:
        if order.id not in self._seen:
            self._tidying.note(order)
            self._reserved_until |= dict.fromkeys(order.frees, 0)
        holdup, in_hand = self.holdup, self._parts.arbiter.order
        if holdup and in_hand and order.goal_seconds is not None and holdup.gives_way(order.goal_seconds):
            in_hand.revoke(Outcome(status="interrupted", text="Interrupted by a new goal."))
        perform = partial(self._perform_step, order)
        self.take_on(
            StepInHand(order.id, order.step.describe(), order.seconds, order.keep, perform, subjects.STEP_ENDED)
        )

    async def _perform_step(self, order: StepOrder, limbs: Limbs) -> Outcome:
        if not (self._parts.body.online or self._parts.body.absence.is_on):
            return self._parts.body.absent()
        if reason := self._parts.body.senses.against_reaching("The goal", order.dimension):
            return Outcome(status="interrupted", text=reason, data={"unbegun": True, "tossed": {}})
        limbs.permit, limbs.needed = order.permit, order.keep
        limbs.claim.is_planned = True
        work = order.step.work
        if isinstance(work, Give) and work.player == self._parts.body.name:
            work = Receive(player=order.step.bot, items=work.items)
        elif isinstance(work, Give):
            work = work.model_copy(update={"near": order.partner_at})
        outcome = await limbs.perform(work)
        self._leaving.note_work(limbs.claim.made_at, time.monotonic())
        chores = self._leaving.chores(self._parts.body.senses, order.next_place)
        if chores and outcome.status == "done" and not work.is_handover and self._parts.reflexes.switches()["tidying"]:
            await self._leaving.tidy(limbs, chores)
        limbs.claim.is_through = order.is_last and outcome.status == "done"
        return outcome

    def take_on(self, order: StepInHand) -> None:
        if order.id not in self._seen:
            self._seen.append(order.id)
            limbs = Limbs(self._parts.body, self._parts.arbiter, order.label, Rank.STEP, order.seconds)
            self.unstored[order.id] = limbs
            if order.report is subjects.STEP_ENDED:
                self._steps.add(order.id)
            if order.id in self._called_off:  # the stop has overtaken the order
                limbs.interrupt(CALLED_OFF)
            self._parts.tasks.start(self._carry_out(order, limbs))

    def stop(self, ids: list[str]) -> None:
        self._called_off.extend(ids)
        for id in ids:
            if limbs := self.unstored.get(id):
                limbs.interrupt(CALLED_OFF)

    def _reserve(self, order: StepInHand, seconds: float) -> None:
        self._reserved_until |= dict.fromkeys(order.keep, time.monotonic() + seconds)

    async def _carry_out(self, order: StepInHand, limbs: Limbs) -> None:
        try:
            self._reserve(order, order.seconds + RESERVE_SECONDS)
            with limbs:
                outcome = await order.perform(limbs)
            if not limbs.has_acted and order.id in self._steps:
                outcome = outcome.model_copy(update={"data": outcome.data | {"unbegun": True}})
            self._reserve(order, RESERVE_SECONDS)
            ended = StepEnded(id=order.id, agent=self._parts.body.name, outcome=outcome, spent=limbs.spent)
            while True:
                try:
                    await self._parts.bus.call(order.report, ended)
                    break
                except Fault:
                    await asyncio.sleep(RETRY_SECONDS)
        finally:
            del self.unstored[order.id]
            self._steps.discard(order.id)
