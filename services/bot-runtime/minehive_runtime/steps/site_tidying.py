"""A builder whose goal is cancelled or runs out of time still comes down, and fills the holes that it has dug."""

import asyncio
import math
from contextlib import suppress

from minehive_game.buildings.footprint import are_within, box_of
from minehive_proto import subjects
from minehive_proto.agents.messages import AgentRef
from minehive_proto.faults import Fault
from minehive_proto.hive.goals import StepOrder
from minehive_proto.skills.building import Lay
from minehive_proto.world.blueprints import Site
from minehive_runtime.body_link.arbiter import Rank
from minehive_runtime.body_link.limbs import Limbs
from minehive_runtime.parts import AgentParts

LOOK_SECONDS = 2
TIDY_SECONDS = 120
# A bot that has gone further from the site's corner than this and the site's own size is about something else.
NEAR = 24


class SiteTidying:
    def __init__(self, parts: AgentParts) -> None:
        self._parts = parts
        self._limbs: Limbs | None = None

    def note(self, order: StepOrder) -> None:
        """Any step comes first. The body then clears up before it walks off."""
        if self._limbs:
            self._limbs.interrupt("The hive has other work.")
        work, self._limbs = order.step.work, None
        if isinstance(work, Lay) and work.cells:
            # Made now, so that it stays still if it is told to stop at any time from here on.
            self._limbs = Limbs(
                self._parts.body, self._parts.arbiter, "leave the site and clear up", Rank.STEP, math.inf
            )
            self._parts.tasks.start(self._tidy_once_abandoned(order, work.site, self._limbs))

    async def _tidy_once_abandoned(self, order: StepOrder, site: Site, limbs: Limbs) -> None:
        with limbs:
            while True:
                await asyncio.sleep(LOOK_SECONDS)
                if limbs is not self._limbs:
                    return
                if self._parts.arbiter.job is None and await self._is_abandoned(order.agent, site):
                    break
            if self._parts.body.senses.dimension == order.dimension and self._is_near(site):
                limbs.limit(TIDY_SECONDS)
                await limbs.perform(Lay(cells=[], site=site, leaves=True))

    def _is_near(self, site: Site) -> bool:
        here = self._parts.body.senses.position
        return here is not None and here.distance_to(site.low) <= NEAR + site.low.distance_to(site.high)

    async def _is_abandoned(self, agent: AgentRef, site: Site) -> bool:
        with suppress(Fault):
            blueprint = (await self._parts.bus.call(subjects.GOAL_BLUEPRINT, agent)).blueprint
            return blueprint is None or not are_within(box_of(blueprint), site, 0)
        return False
