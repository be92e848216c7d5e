"""Carving pumpkins. The seeds that fall out are not counted on."""

from collections.abc import Iterator
from typing import final

from minehive_game.data import GameData
from minehive_planner import timing
from minehive_planner.way import Portion, Way
from minehive_proto.skills.using import Treat


@final
class Carving(Way):
    skill = Treat
    wear = 1

    @staticmethod
    def offers(game: GameData) -> Iterator[Way]:
        yield Carving(game=game, result="carved_pumpkin", needs={("pumpkin",): 1}, tools=("shears",))

    def seconds(self, tool: str | None) -> float:
        return timing.PLACE_SECONDS + timing.block_seconds(self.result, None, self.game)

    def steps(self, portion: Portion) -> Iterator[Treat]:
        yield Treat(item=self.result, count=portion.total, block="pumpkin", tool="shears")
