"""Scraping the wax or one stage of age off a block of aged copper. Waxing is a recipe."""

from collections.abc import Iterator
from typing import final

from minehive_game.corrections import conversions, matching
from minehive_game.data import GameData
from minehive_planner import timing
from minehive_planner.way import Portion, Way, simplest_first
from minehive_proto.skills.using import Treat

PICKAXES = ("stone_pickaxe", "iron_pickaxe", "diamond_pickaxe", "netherite_pickaxe")


@final
class Scraping(Way):
    skill = Treat

    @staticmethod
    def offers(game: GameData) -> Iterator[Way]:
        axes = simplest_first(matching(".*_axe", game.items))
        for block, scraped in conversions("scraping", game.items).items():
            yield Scraping(game=game, result=scraped, needs={(block,): 1}, tools=axes, gear=(PICKAXES,))

    def seconds(self, tool: str | None) -> float:
        return timing.PLACE_SECONDS + timing.block_seconds(self.result, PICKAXES[0], self.game)

    def steps(self, portion: Portion) -> Iterator[Treat]:
        (block,) = portion.items
        yield Treat(item=self.result, count=portion.total, block=block, tool="axe")
