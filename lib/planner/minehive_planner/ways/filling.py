"""Filling buckets and bottles."""

from collections.abc import Iterator
from typing import final

from minehive_game.corrections import RULES
from minehive_game.data import GameData
from minehive_planner.way import Origin, Portion, Way
from minehive_proto.skills.using import Scoop


@final
class Filling(Way):
    skill = Scoop
    origin: Origin

    @staticmethod
    def offers(game: GameData) -> Iterator[Way]:
        for block, vessel, item in RULES["filling"]:
            units = 0 if block == "water" else 1
            yield Filling(game=game, result=item, origin=Origin(block), needs={(vessel,): 1}, units=units)

    def seconds(self, tool: str | None) -> float:
        return 1.5

    def steps(self, portion: Portion) -> Iterator[Scoop]:
        (vessel,) = portion.items
        yield Scoop(item=self.result, count=portion.total, block=self.origin.name, vessel=vessel, near=portion.near)
