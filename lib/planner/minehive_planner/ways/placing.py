"""Putting down the stations that other ways use."""

from collections.abc import Collection, Iterator
from typing import final

from minehive_game.data import GameData
from minehive_planner import timing
from minehive_planner.way import (
    BENCHES,
    STANDING_COOKER,
    STANDING_FURNACE,
    STANDING_SMELTER,
    STANDING_TABLE,
    TABLE,
    Portion,
    Way,
    standing,
)
from minehive_proto.basics import Items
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
        for block in BENCHES:
            yield Placing(game=game, result=standing(block), needs={(block,): 1})
        for station in (STANDING_COOKER, STANDING_SMELTER):
            yield Placing(game=game, result=station, station=STANDING_FURNACE)

    @staticmethod
    def shortcuts(game: GameData, goal: Items, at_hand: Collection[str]) -> Iterator[Way]:
        """No blast furnace is made: a second furnace does as much, and takes no iron."""
        if "blast_furnace" in at_hand:
            yield Placing(game=game, result=STANDING_SMELTER, needs={("blast_furnace",): 1})

    def seconds(self, tool: str | None) -> float:
        return 0

    def steps(self, portion: Portion) -> Iterator[PlaceBlock]:
        return (PlaceBlock(item=block) for block in portion.items)
