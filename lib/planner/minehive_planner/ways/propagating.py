"""More tall flowers from one, with bone meal."""

from collections.abc import Iterator
from typing import final

from minehive_game.corrections import RULES, matching
from minehive_game.data import GameData
from minehive_planner.way import Origin, Portion, Way
from minehive_proto.skills.using import Propagate


@final
class Propagating(Way):
    skill = Propagate
    by_name_only = True

    @staticmethod
    def offers(game: GameData) -> Iterator[Way]:
        for flower in matching(RULES["propagating"], game.items):
            yield Propagating(game=game, result=flower, origin=Origin(flower), units=0, needs={("bone_meal",): 1})

    def seconds(self, tool: str | None) -> float:
        return 1.5

    def steps(self, portion: Portion) -> Iterator[Propagate]:
        yield Propagate(item=self.result, count=portion.total, near=portion.near)
