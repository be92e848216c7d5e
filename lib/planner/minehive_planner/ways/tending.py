"""Shearing animals, filling buckets and bowls at them, and catching fish in buckets."""

from collections.abc import Iterator
from typing import final

from minehive_game.data import GameData
from minehive_planner.way import Origin, Portion, Way
from minehive_proto.skills.gathering import Tend


@final
class Tending(Way):
    skill = Tend
    origin: Origin

    @staticmethod
    def offers(game: GameData) -> Iterator[Way]:
        for row in game.tending:
            origin = Origin(row.animal, is_animal=True)
            if game.items[row.tool].durability:
                yield Tending(game=game, result=row.item, origin=origin, tools=(row.tool,))
            else:
                units = 1 if row.item == f"{row.animal}_bucket" else 0
                yield Tending(game=game, result=row.item, origin=origin, needs={(row.tool,): 1}, units=units)

    def seconds(self, tool: str | None) -> float:
        return 2.0

    def steps(self, portion: Portion) -> Iterator[Tend]:
        (tool,) = self.tools or portion.items
        yield Tend(item=self.result, count=portion.total, animal=self.origin.name, tool=tool, near=portion.near)
