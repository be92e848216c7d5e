"""Fighting blazes at their spawner in a fortress."""

from collections.abc import Iterator
from typing import final

from minehive_game.data import GameData
from minehive_planner.way import Origin, Portion, Way
from minehive_proto.skills.besieging import SPAWNER, Besiege

SWORDS = ("stone_sword", "iron_sword", "diamond_sword", "netherite_sword")


@final
class Besieging(Way):
    skill = Besiege

    @staticmethod
    def offers(game: GameData) -> Iterator[Way]:
        yield Besieging(game=game, result="blaze_rod", origin=Origin(SPAWNER), gear=(SWORDS, ("shield",)))

    def seconds(self, tool: str | None) -> float:
        """Every second blaze drops one. Nobody should fight them alone, and at this price the work is shared out."""
        return 90.0

    def steps(self, portion: Portion) -> Iterator[Besiege]:
        yield Besiege(item=self.result, count=portion.total, spawner=portion.near)
