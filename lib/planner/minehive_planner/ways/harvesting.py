"""Harvesting ripe crops, which are planted again."""

from collections.abc import Iterator
from typing import final

from minehive_game.data import GameData
from minehive_planner.way import Origin, Portion, Way
from minehive_proto.skills.gathering import Harvest


@final
class Harvesting(Way):
    skill = Harvest
    origin: Origin

    @staticmethod
    def offers(game: GameData) -> Iterator[Way]:
        for block, crop in game.crops.items():
            for item in crop.gives:
                yield Harvesting(game=game, result=item, origin=Origin(block))

    def seconds(self, tool: str | None) -> float:
        return 1.2

    def steps(self, portion: Portion) -> Iterator[Harvest]:
        yield Harvest(item=self.result, count=portion.total, blocks=[self.origin.name], near=portion.near)
