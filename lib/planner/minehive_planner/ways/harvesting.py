"""Harvesting ripe crops, which are planted again, and picking what bears again by itself."""

from collections.abc import Iterator
from typing import final

from minehive_game.data import GameData
from minehive_game.plants import PICKED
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
        for block, (item, count) in PICKED.items():
            yield Harvesting(game=game, result=item, count=count, origin=Origin(block))

    def seconds(self, tool: str | None) -> float:
        return 1.2

    def steps(self, portion: Portion) -> Iterator[Harvest]:
        yield Harvest(item=self.result, count=portion.total, blocks=[self.origin.name], near=portion.near)
