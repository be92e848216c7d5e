"""Cutting stone. Crafting gives the same items, but wastes a third of the blocks on stairs, and most of the copper."""

import math
from collections.abc import Collection, Iterator
from functools import cache
from typing import final

from minehive_game.data import GameData
from minehive_planner import timing
from minehive_planner.way import Portion, Way
from minehive_proto.basics import Items
from minehive_proto.skills.benches import Cut

# For fewer, the blocks that are saved never make up for a stonecutter's iron.
MANY_STAIRS, MUCH_COPPER = 48, 4


@final
class Stonecutting(Way):
    skill = Cut
    bench = "stonecutter"
    is_optional = True
    step_seconds = timing.WINDOW_SECONDS

    @staticmethod
    def offers(game: GameData) -> Iterator[Way]:
        return iter(())

    @staticmethod
    def shortcuts(game: GameData, goal: Items, at_hand: Collection[str]) -> Iterator[Way]:
        is_at_hand = Stonecutting.bench in at_hand
        return (way for way in _cuts(game) if is_at_hand or goal.get(way.result, 0) >= _many(way.result))

    def seconds(self, tool: str | None) -> float:
        return 0

    def steps(self, portion: Portion) -> Iterator[Cut]:
        (block,) = portion.items
        yield Cut(item=self.result, count=portion.total, block=block, each=self.count, bench=portion.station)


@cache
def _cuts(game: GameData) -> list[Way]:
    return [
        Stonecutting(game=game, result=item, count=count, needs={(block,): 1})
        for block, cuts in game.stonecutting.items()
        for item, count in cuts.items()
    ]


def _many(item: str) -> float:
    return MUCH_COPPER if "copper" in item else MANY_STAIRS if item.endswith("_stairs") else math.inf
