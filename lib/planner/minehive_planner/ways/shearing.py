"""Cutting leaves, plants and cobwebs with shears, which keep them whole."""

from collections.abc import Iterator
from typing import final

from minehive_game.corrections import RULES, matching
from minehive_game.data import GameData
from minehive_planner import timing
from minehive_planner.way import Origin, Portion, Way
from minehive_proto.skills.gathering import Collect


@final
class Shearing(Way):
    skill = Collect

    @staticmethod
    def offers(game: GameData) -> Iterator[Way]:
        for block in matching(RULES["shearing"], game.blocks):
            yield Shearing(game=game, result=block, origin=Origin(block), tools=("shears",))

    def seconds(self, tool: str | None) -> float:
        return timing.block_seconds(self.result, tool, self.game)

    def steps(self, portion: Portion) -> Iterator[Collect]:
        yield Collect(item=self.result, count=portion.total, blocks=[self.result], near=portion.near)
