"""Putting down the stations that other ways use."""

from collections.abc import Iterator
from typing import final

from minehive_game.data import GameData
from minehive_planner import timing
from minehive_planner.way import STANDING_COOKER, STANDING_FURNACE, STANDING_TABLE, TABLE, Portion, Way
from minehive_proto.skills.building import PlaceBlock


@final
class Placing(Way):
    skill = PlaceBlock

    @property
    def step_seconds(self) -> float:
        return timing.PLACE_SECONDS if self.needs else 0

    @staticmethod
    def offers(game: GameData) -> Iterator[Way]:
        for block, station in ((TABLE, STANDING_TABLE), ("furnace", STANDING_FURNACE), ("smoker", STANDING_COOKER)):
            yield Placing(game=game, result=station, needs={(block,): 1})
        yield Placing(game=game, result=STANDING_COOKER, station=STANDING_FURNACE)

    def seconds(self, tool: str | None) -> float:
        return 0

    def steps(self, portion: Portion) -> Iterator[PlaceBlock]:
        return (PlaceBlock(item=block) for block in portion.items)
