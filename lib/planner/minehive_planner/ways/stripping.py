"""Stripping logs, wood, stems, hyphae and bamboo blocks with an axe."""

from collections.abc import Iterator
from typing import final

from minehive_game.corrections import conversions, matching
from minehive_game.data import GameData
from minehive_planner import timing
from minehive_planner.way import Portion, Way, simplest_first
from minehive_proto.skills.stripping import Strip


@final
class Stripping(Way):
    skill = Strip
    wear = 2  # one use takes the bark off, and one digs the block up
    by_name_only = True

    @staticmethod
    def offers(game: GameData) -> Iterator[Way]:
        axes = simplest_first(matching(".*_axe", game.items))
        for log, stripped in conversions("stripping", game.items).items():
            yield Stripping(game=game, result=stripped, needs={(log,): 1}, tools=axes)

    def seconds(self, tool: str | None) -> float:
        return timing.PLACE_SECONDS + timing.block_seconds(self.result, tool, self.game)

    def steps(self, portion: Portion) -> Iterator[Strip]:
        (log,) = portion.items
        yield Strip(item=self.result, count=portion.total, log=log)
