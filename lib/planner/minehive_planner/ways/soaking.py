"""Making mud of dirt, with one bottle that is filled again and again."""

from collections.abc import Iterator
from typing import final

from minehive_game.data import GameData
from minehive_planner.way import Origin, Portion, Way
from minehive_proto.skills.using import Soak


@final
class Soaking(Way):
    skill = Soak

    @staticmethod
    def offers(game: GameData) -> Iterator[Way]:
        water, bottle = Origin("water"), ("glass_bottle",)
        yield Soaking(game=game, result="mud", needs={("dirt",): 1}, origin=water, units=0, gear=(bottle,))

    def seconds(self, tool: str | None) -> float:
        return 4.0

    def steps(self, portion: Portion) -> Iterator[Soak]:
        (block,) = portion.items
        yield Soak(item=self.result, count=portion.total, block=block, near=portion.near)
