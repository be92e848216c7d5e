"""Fishing. Tropical fish and treasure bite too seldom to be planned for."""

import math
from collections.abc import Iterator
from typing import final

from minehive_game.data import GameData
from minehive_planner.way import Origin, Portion, Way
from minehive_proto.skills.farming import Fish

CAST_SECONDS = 23.0
# Of all catches.
SHARES = {"cod": 0.51, "salmon": 0.2125, "pufferfish": 0.1105}


@final
class Fishing(Way):
    skill = Fish

    @staticmethod
    def offers(game: GameData) -> Iterator[Way]:
        for fish in SHARES:
            yield Fishing(game=game, result=fish, origin=Origin("water"), units=0, tools=("fishing_rod",))

    @property
    def wear(self) -> int:
        return math.ceil(1 / SHARES[self.result])

    def seconds(self, tool: str | None) -> float:
        return CAST_SECONDS / SHARES[self.result]

    def steps(self, portion: Portion) -> Iterator[Fish]:
        yield Fish(item=self.result, count=portion.total, near=portion.near)
