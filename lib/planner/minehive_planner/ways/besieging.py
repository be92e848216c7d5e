"""Fighting blazes at their spawner in a fortress."""

from collections.abc import Iterator
from typing import final

from minehive_game.data import GameData
from minehive_planner.way import Origin, Portion, Way
from minehive_proto.skills.besieging import SPAWNER, Besiege

_METALS = ("iron", "diamond", "netherite")
# A stone axe hits as hard as one of diamond, and kills a blaze in half as many blows as an iron sword.
GEAR = (
    ("stone_axe", *(f"{metal}_axe" for metal in _METALS)),
    ("shield",),
    *(tuple(f"{metal}_{piece}" for metal in _METALS) for piece in ("chestplate", "leggings")),
)


@final
class Besieging(Way):
    skill = Besiege
    cover_blocks = 16

    @staticmethod
    def offers(game: GameData) -> Iterator[Way]:
        yield Besieging(game=game, result="blaze_rod", origin=Origin(SPAWNER), gear=GEAR)

    def seconds(self, tool: str | None) -> float:
        """Every second blaze drops one. Nobody should fight them alone, and at this price the work is shared out."""
        return 90.0

    def steps(self, portion: Portion) -> Iterator[Besiege]:
        yield Besiege(item=self.result, count=portion.total, spawner=portion.near)
