"""Sees whether a player or a foreign bot keeps its word. The bot goes on with its own affairs meanwhile."""

import asyncio
from collections import Counter
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from minehive_proto.basics import Items, Outcome, describe_items
from minehive_proto.cooperation.jobs import AwaitBlocks
from minehive_proto.skills.giving import Deliver, Give, Receive
from minehive_proto.skills.looking import Entities
from minehive_runtime.body_link.arbiter import Rank
from minehive_runtime.body_link.in_view import blocks_at
from minehive_runtime.body_link.limbs import JobEnded, Limbs
from minehive_runtime.body_link.remote_body import RemoteBody
from minehive_runtime.parts import AgentParts

LOOK_SECONDS = 0.25
SURVEY_SECONDS = 1
FETCH_SECONDS = 4
NEAR_BLOCKS = 12
# A giver may walk off as soon as it has tossed.
PARTING_SECONDS = 15


@dataclass(eq=False)
class Debt:
    owed: Counter[str]
    paid: Counter[str] = field(default_factory=Counter)
    near_until: float = 0
    """Gains count only while the debtor is near, or just was."""


@dataclass
class PaymentCounter:
    """Counts each item that a bot gains towards one debt at most, the oldest first."""

    counted: Items = field(default_factory=dict)
    debts: list[Debt] = field(default_factory=list)
    tossed: Counter[str] = field(default_factory=Counter)
    """In the bot's own hand-over, which picks a missed toss up again."""

    def count(self, inventory: Items, now: float, *, is_giving: bool = False) -> None:
        gain, loss = Counter(inventory) - Counter(self.counted), Counter(self.counted) - Counter(inventory)
        gain, self.tossed = gain - self.tossed, self.tossed - gain + loss if is_giving else Counter()
        self.counted = inventory
        for debt in self.debts:
            if now < debt.near_until:
                share = gain & debt.owed
                gain -= share
                debt.owed -= share
                debt.paid += share


_counters: WeakKeyDictionary[RemoteBody, PaymentCounter] = WeakKeyDictionary()


async def await_items(parts: AgentParts, watch: Limbs, giver: str, items: Items) -> Outcome:
    body, clock = parts.body, asyncio.get_running_loop().time
    counter, debt = _counters.setdefault(body, PaymentCounter()), Debt(Counter(items))

    def count() -> None:
        job = parts.arbiter.job
        counter.count(
            body.senses.inventory, clock(), is_giving=job is not None and isinstance(job.skill, Give | Deliver)
        )

    if not counter.debts:  # what left the bot while nothing was watched is no toss
        counter.counted, counter.tossed = body.senses.inventory, Counter()
    count()
    counter.debts.append(debt)
    try:
        while True:
            near = {entity.name for entity in (await body.ask(Entities(radius=NEAR_BLOCKS))).entities}
            if giver in near:
                debt.near_until = clock() + PARTING_SECONDS
            count()
            if not debt.owed:
                text = f"Received {describe_items(items)} from {giver}."
                return Outcome(status="done", text=text, data={"received": items})
            watch.check()
            if "item" in near and clock() < debt.near_until and parts.arbiter.job is None:
                with Limbs(body, parts.arbiter, f"receive from {giver}", Rank.STEP, FETCH_SECONDS) as limbs:
                    since = body.senses.inventory
                    fetching = await limbs.perform(Receive(player=giver, items=dict(debt.owed), since=since))
                if fetching.code == "inventory_full":
                    return fetching.model_copy(update={"data": {"code": "inventory_full", "received": debt.paid}})
            await asyncio.sleep(LOOK_SECONDS)
    except JobEnded as ended:
        return ended.why.model_copy(update={"data": {"received": dict(debt.paid)}})
    finally:
        counter.debts.remove(debt)


async def await_blocks(parts: AgentParts, watch: Limbs, build: AwaitBlocks) -> Outcome:
    """The bot judges by what is in its view. A site that it cannot see counts against nobody."""
    while True:
        seen = await blocks_at(parts.body, build.cells)
        facts = {"standing": sum(state.name == build.block for state in seen.values())}
        if facts["standing"] == len(build.cells):
            return Outcome(status="done", text=f"All {len(build.cells)} {build.block} stand.", data=facts)
        try:
            watch.check()
        except JobEnded as ended:
            unseen = {"code": "not_seen"} if len(seen) < len(build.cells) else {}
            return ended.why.model_copy(update={"data": {**facts, **unseen}})
        await asyncio.sleep(SURVEY_SECONDS)
