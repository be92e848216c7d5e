"""Bone meal from plants that nobody would miss."""

from collections.abc import Iterator
from typing import final

from minehive_game.corrections import RULES, matching
from minehive_game.data import GameData
from minehive_planner.way import Portion, Way
from minehive_proto.skills.using import Compost

# The first plant makes a layer, and six more take 20 on average. The rest is for bad luck.
PLANTS = 26
PLANT_SECONDS = 0.15


@final
class Composting(Way):
    skill = Compost
    step_seconds = 4.0

    @staticmethod
    def offers(game: GameData) -> Iterator[Way]:
        plants = tuple(item for text in RULES["composting"] for item in matching(text, game.items))
        yield Composting(game=game, result="bone_meal", needs={plants: PLANTS}, gear=(("composter",),))

    def seconds(self, tool: str | None) -> float:
        return 1 + PLANTS * PLANT_SECONDS

    def steps(self, portion: Portion) -> Iterator[Compost]:
        yield Compost(item=self.result, count=portion.total, plants=portion.items)
