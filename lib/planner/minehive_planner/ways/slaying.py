"""Killing monsters. Each is counted for one of its drops, and its site's `ripens_in` is the time until nightfall."""

from collections.abc import Iterator
from typing import NamedTuple, final

from minehive_game.data import GameData
from minehive_game.monsters import NIGHTLY, SPOILS
from minehive_game.recipes import Choices
from minehive_planner.way import Growth, Origin, Portion, Way
from minehive_proto.skills.slaying import Slay

_METALS = ("iron", "diamond", "netherite")
_KEEN_SWORDS = tuple(f"{metal}_sword" for metal in _METALS)
_ARMOR = tuple(tuple(f"{metal}_{piece}" for metal in _METALS) for piece in ("chestplate", "leggings"))


class Fight(NamedTuple):
    swords: Choices = ("stone_sword", *_KEEN_SWORDS)
    gear: tuple[Choices, ...] = ()
    seconds: float = 25
    """To find one and kill it."""
    blows: int = 8
    """With those for the other monsters that the bot meets meanwhile."""
    patience_seconds: float = 240


FIGHTS = {
    "skeleton": Fight(gear=(("shield",),)),
    "creeper": Fight(seconds=35),
    "enderman": Fight(_KEEN_SWORDS, _ARMOR, seconds=120, blows=20, patience_seconds=540),
    "slime": Fight(seconds=10, blows=4, patience_seconds=90),
}


@final
class Slaying(Way):
    skill = Slay
    origin: Origin
    kills = True

    @staticmethod
    def offers(game: GameData) -> Iterator[Way]:
        for monster, item, kills in SPOILS:
            fight = FIGHTS.get(monster, Fight())
            yield Slaying(
                game=game,
                result=item,
                origin=Origin(monster, is_animal=True),
                units=kills if monster in NIGHTLY else 0,  # a slime splits into many
                tools=fight.swords,
                gear=fight.gear,
                growth=Growth() if monster in NIGHTLY else None,
            )

    @property
    def _fight(self) -> Fight:
        return FIGHTS.get(self.origin.name, Fight())

    @property
    def wear(self) -> int:
        return max(1, self.units) * self._fight.blows

    @property
    def is_reliable(self) -> bool:
        """Arrows are safer to craft."""
        return self.result not in self.game.recipes or self.result in self.game.origins

    def seconds(self, tool: str | None) -> float:
        return self._fight.seconds

    def steps(self, portion: Portion) -> Iterator[Slay]:
        yield Slay(
            item=self.result,
            count=portion.total,
            monster=self.origin.name,
            near=portion.near,
            is_sighted=not self.growth,
            seconds=round(portion.wait_seconds),
            patience_seconds=self._fight.patience_seconds,
        )
