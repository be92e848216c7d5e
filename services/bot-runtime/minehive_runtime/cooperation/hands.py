"""A bot's body as an action sees it."""

import math
from collections.abc import Sequence
from typing import Any

from minehive_game.buildings.cells import Spot
from minehive_game.buildings.obstacles import SiteSurvey
from minehive_proto.agents.messages import Vitals
from minehive_proto.basics import Outcome, Position
from minehive_proto.hive.sites import SiteContents
from minehive_runtime.body_link.limbs import Limbs
from minehive_runtime.body_link.remote_body import RemoteBody
from minehive_runtime.parts import AgentParts

VIEW_BLOCKS = 256
# Every server shows players who are this near.
SURELY_IN_VIEW = 24
GUARD_BLOCKS = 10


class JobHands:
    def __init__(self, parts: AgentParts, limbs: Limbs, other: str | None, other_at: Position | None) -> None:
        self.other = other
        self._other_at = other_at
        self._parts = parts
        self._limbs = limbs

    def vitals(self) -> Vitals:
        sensed = self._parts.body.senses.model_dump(include={"position", "health", "food", "inventory"})
        return Vitals(**sensed, action=self._parts.reflexes.doing)

    def monsters(self) -> list[int]:
        return [monster.id for monster in self._parts.body.senses.monsters if monster.distance <= GUARD_BLOCKS]

    async def act(self, skill: str, **args: Any) -> Outcome:
        return await self._limbs.act(skill, **args)

    async def find_other(self) -> None:
        if self._other_at and await self.distance_to_other() == math.inf:
            await self.act("go", position=self._other_at, within=SURELY_IN_VIEW)

    async def distance_to_other(self) -> float:
        body = self._parts.body
        there, here = (await players_in_view(body)).get(self.other or ""), body.senses.position
        return here.distance_to(there) if here and there else math.inf

    async def blocks_at(self, cells: Sequence[Spot]) -> dict[Spot, str]:
        return await blocks_at(self._parts.body, cells)

    async def survey(self, cells: Sequence[Spot]) -> SiteSurvey:
        seen = await self._parts.body.ask("readSite", cells=cells, closely=True)
        return SiteSurvey().add(cells, SiteContents.model_validate(seen))

    def limit(self, seconds: float) -> None:
        self._limbs.limit(seconds)


async def players_in_view(body: RemoteBody) -> dict[str, Position]:
    seen = (await body.ask("entities", radius=VIEW_BLOCKS))["entities"]
    return {entity["name"]: Position.model_validate(entity["position"]) for entity in seen if entity["player"]}


async def blocks_at(body: RemoteBody, cells: Sequence[Spot], *, exact: bool = False) -> dict[Spot, str]:
    blocks = (await body.ask("cells", cells=cells, exact=exact))["blocks"]
    return {cell: block for cell, block in zip(cells, blocks, strict=True) if block}
