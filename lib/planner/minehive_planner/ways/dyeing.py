"""Dyeing a wild sheep before it is shorn, which gives two wool for one dye on average."""

from collections.abc import Iterator
from typing import final

from minehive_game.corrections import matching
from minehive_game.data import GameData
from minehive_planner.way import Origin, Portion, Way
from minehive_proto.skills.using import Dye

SHEEP = Origin("sheep", is_animal=True)


@final
class Dyeing(Way):
    skill = Dye
    is_reliable = False

    @staticmethod
    def offers(game: GameData) -> Iterator[Way]:
        for dye in matching("(?!white_)<colour>_dye", game.items):
            wool = dye.replace("_dye", "_wool")
            yield Dyeing(game=game, result=wool, count=2, origin=SHEEP, needs={(dye,): 1}, tools=("shears",))

    def seconds(self, tool: str | None) -> float:
        return 3.0

    def steps(self, portion: Portion) -> Iterator[Dye]:
        (dye,) = portion.items
        yield Dye(item=self.result, count=portion.total, dye=dye, sheep=portion.runs, near=portion.near)
