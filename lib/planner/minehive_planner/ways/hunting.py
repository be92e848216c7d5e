"""Hunting farm animals. Each is counted for one of its drops."""

import math
from collections.abc import Iterator
from typing import final

from minehive_game.data import GameData
from minehive_planner.way import Origin, Portion, Way
from minehive_proto.skills.gathering import Hunt


@final
class Hunting(Way):
    skill = Hunt
    origin: Origin
    kills = True
    is_reliable = True

    @staticmethod
    def offers(game: GameData) -> Iterator[Way]:
        for animal, drops in game.loot.items():
            for drop in drops:
                origin, animals = Origin(animal, is_animal=True), 1 if drop.min else math.ceil(2 / drop.max)
                yield Hunting(game=game, result=drop.item, count=drop.min or 1, origin=origin, units=animals)

    def seconds(self, tool: str | None) -> float:
        return 9.0

    def steps(self, portion: Portion) -> Iterator[Hunt]:
        yield Hunt(item=self.result, count=portion.total, animal=self.origin.name, near=portion.near)
