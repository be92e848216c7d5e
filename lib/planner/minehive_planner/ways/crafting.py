"""Crafting, in the inventory's grid or at a table."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import final

from minehive_game.crafting import Layout, take_layouts
from minehive_game.data import GameData
from minehive_game.recipes import Recipe
from minehive_planner import timing
from minehive_planner.way import STANDING_TABLE, Portion, Way
from minehive_proto.skills.making import Craft


@final
@dataclass(frozen=True, eq=False, kw_only=True)
class Crafting(Way):
    skill = Craft
    step_seconds = timing.CRAFT_SECONDS
    recipe: Recipe

    @staticmethod
    def offers(game: GameData) -> Iterator[Way]:
        for item, recipes in game.recipes.items():
            for each in recipes:
                station = STANDING_TABLE if each.needs_table else None
                yield Crafting(game=game, result=item, count=each.count, needs=each.needs, station=station, recipe=each)

    def seconds(self, tool: str | None) -> float:
        return 0

    def steps(self, portion: Portion) -> Iterator[Craft]:
        for layout in _layouts(self.recipe, portion.runs, tuple(portion.items.items())):
            yield Craft(item=self.result, count=layout.count, runs=layout.runs, grid=layout.grid, table=portion.station)


@lru_cache(maxsize=4096)
def _layouts(recipe: Recipe, runs: int, items: tuple[tuple[str, int], ...]) -> list[Layout]:
    return take_layouts(recipe, runs, Counter(dict(items)))
