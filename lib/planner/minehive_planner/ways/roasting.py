"""Cooking without fuel, on a campfire that burns already. None is put down, since it could not be taken back."""

from collections.abc import Collection, Iterator
from typing import final

from minehive_game.data import GameData
from minehive_planner import timing
from minehive_planner.way import Portion, Way
from minehive_proto.basics import Items
from minehive_proto.skills.benches import Roast

ROASTING_SECONDS = 30


@final
class Roasting(Way):
    skill = Roast
    bench = "campfire"
    batch = 4
    is_optional = True
    step_seconds = timing.WINDOW_SECONDS

    @staticmethod
    def offers(game: GameData) -> Iterator[Way]:
        return iter(())

    @staticmethod
    def shortcuts(game: GameData, goal: Items, at_hand: Collection[str]) -> Iterator[Way]:
        for food, recipe in game.smelting.items() if Roasting.bench in at_hand else ():
            if recipe.food:
                yield Roasting(game=game, result=recipe.result, needs={(food,): 1})

    def seconds(self, tool: str | None) -> float:
        return ROASTING_SECONDS / self.batch + timing.PICKUP_SECONDS

    def steps(self, portion: Portion) -> Iterator[Roast]:
        (food,) = portion.items
        yield Roast(item=self.result, count=portion.total, food=food, bench=portion.station)
