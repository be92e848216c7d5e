"""Picking up the eggs that wild hens lay."""

from collections.abc import Iterator
from typing import final

from minehive_game.data import GameData
from minehive_planner.way import Growth, Origin, Portion, Way
from minehive_proto.skills.farming import LAYING_SECONDS, GatherEggs


@final
class Laying(Way):
    skill = GatherEggs

    @staticmethod
    def offers(game: GameData) -> Iterator[Way]:
        # Hens lay only while a player is near, and those that were never met take half the time at least.
        growth = Growth(least_seconds=LAYING_SECONDS / 2)
        yield Laying(game=game, result="egg", origin=Origin("chicken", is_animal=True), units=0, growth=growth)

    def seconds(self, tool: str | None) -> float:
        """For a flock of four."""
        return 110.0

    def steps(self, portion: Portion) -> Iterator[GatherEggs]:
        yield GatherEggs(item=self.result, count=portion.total, near=portion.near)
