"""A bot's body as an action sees it."""

import math
from collections.abc import Sequence
from typing import Any

from minehive_game.buildings.cells import Spot
from minehive_game.buildings.obstacles import Survey
from minehive_proto.agents import Vitals
from minehive_proto.basics import Outcome, Position
from minehive_proto.sites import SiteContents
from minehive_runtime.limbs import Limbs
from minehive_runtime.parts import Parts
from minehive_runtime.puppet import Puppet

VIEW_BLOCKS = 256
# Every server shows players who are this near.
SURELY_IN_VIEW = 24
GUARD_BLOCKS = 10


class JobHands:
    def __init__(self, parts: Parts, limbs: Limbs, other: str | None, other_at: Position | None) -> None:
        self.other = other
        self._other_at = other_at
        self._parts = parts
        self._limbs = limbs

    def vitals(self) -> Vitals:
        sensed = self._parts.puppet.senses.model_dump(include={"position", "health", "food", "inventory"})
        return Vitals(**sensed, action=self._parts.reflexes.doing)

    def monsters(self) -> list[int]:
        return [monster.id for monster in self._parts.puppet.senses.monsters if monster.distance <= GUARD_BLOCKS]

    async def act(self, skill: str, **args: Any) -> Outcome:
        return await self._limbs.act(skill, **args)

    async def find_other(self) -> None:
        if self._other_at and await self.distance_to_other() == math.inf:
            await self.act("go", position=self._other_at, within=SURELY_IN_VIEW)

    async def distance_to_other(self) -> float:
        puppet = self._parts.puppet
        there, here = (await players_in_view(puppet)).get(self.other or ""), puppet.senses.position
        return here.distance_to(there) if here and there else math.inf

    async def blocks_at(self, cells: Sequence[Spot]) -> dict[Spot, str]:
        return await blocks_at(self._parts.puppet, cells)

    async def survey(self, cells: Sequence[Spot]) -> Survey:
        seen = await self._parts.puppet.ask("readSite", cells=cells, closely=True)
        return Survey().add(cells, SiteContents.model_validate(seen))

    def limit(self, seconds: float) -> None:
        self._limbs.limit(seconds)


async def players_in_view(puppet: Puppet) -> dict[str, Position]:
    seen = (await puppet.ask("entities", radius=VIEW_BLOCKS))["entities"]
    return {entity["name"]: Position.model_validate(entity["position"]) for entity in seen if entity["player"]}


async def blocks_at(puppet: Puppet, cells: Sequence[Spot], *, exact: bool = False) -> dict[Spot, str]:
    blocks = (await puppet.ask("cells", cells=cells, exact=exact))["blocks"]
    return {cell: block for cell, block in zip(cells, blocks, strict=True) if block}
