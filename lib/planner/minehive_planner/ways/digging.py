"""Digging the blocks that the world generates."""

import math
from collections.abc import Iterator
from typing import final

from minehive_game.data import GameData
from minehive_planner import timing
from minehive_planner.way import Origin, Portion, Way, simplest_first
from minehive_proto.skills.gathering import Collect

# A rarer drop is dug for only if it cannot be crafted, as saplings and apples.
RAREST_DROP = 0.1
NEARLY_SURE = 0.9


@final
class Digging(Way):
    skill = Collect
    origin: Origin

    @staticmethod
    def offers(game: GameData) -> Iterator[Way]:
        for block in game.natural:
            for drop in game.drops[block]:
                if drop.chance >= RAREST_DROP or drop.item not in game.recipes:
                    yield Digging(
                        game=game,
                        result=drop.item,
                        count=drop.min,
                        origin=Origin(block),
                        units=1 if drop.chance >= NEARLY_SURE else math.ceil(1 / drop.chance),
                        tools=simplest_first(game.harvest_tools(block)),
                        speeds=game.tool_speeds.get(game.blocks[block].material, {}),
                    )

    def seconds(self, tool: str | None) -> float:
        return timing.block_seconds(self.origin.name, tool, self.game)

    def steps(self, portion: Portion) -> Iterator[Collect]:
        yield Collect(
            item=self.result,
            count=portion.total,
            blocks=[self.origin.name],
            near=portion.near,
            prospects=portion.is_unseen,
            enough=None if portion.held is None else portion.held + portion.total,
        )
