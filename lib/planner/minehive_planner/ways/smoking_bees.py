"""Honey and honeycomb from full wild nests. Each takes a campfire, which does not survive being taken up."""

from collections.abc import Iterator
from typing import final

from minehive_game.data import GameData
from minehive_planner.way import Origin, Portion, Way
from minehive_proto.skills.using import TakeHoney

BOTTLE = "glass_bottle"


@final
class SmokingBees(Way):
    skill = TakeHoney

    @staticmethod
    def offers(game: GameData) -> Iterator[Way]:
        nest, fire = Origin("bee_nest"), ("campfire",)
        yield SmokingBees(game=game, result="honeycomb", count=3, origin=nest, needs={fire: 1}, tools=("shears",))
        yield SmokingBees(game=game, result="honey_bottle", origin=nest, needs={fire: 1, (BOTTLE,): 1})

    def seconds(self, tool: str | None) -> float:
        return 7.0

    def steps(self, portion: Portion) -> Iterator[TakeHoney]:
        tool = self.tool or BOTTLE
        yield TakeHoney(item=self.result, count=portion.total, nests=portion.runs, tool=tool, near=portion.near)
