"""Brewing. One step takes its bottles all the way, as from water by way of awkward to fire resistance."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cache
from typing import final

from minehive_game.data import GameData
from minehive_game.potions import BOTTLES, BREWING_SECONDS, BREWS_PER_FUEL, FUEL
from minehive_planner import timing
from minehive_planner.way import Portion, Way
from minehive_proto.basics import Items
from minehive_proto.skills.benches import Brew

WATER_BOTTLE = BOTTLES[0]
Chain = tuple[tuple[str, str], ...]
"""Each ingredient, and the potion that it makes."""


@final
@dataclass(frozen=True, eq=False, kw_only=True)
class Brewing(Way):
    skill = Brew
    bench = "brewing_stand"
    batch = 3
    step_seconds = timing.WINDOW_SECONDS
    chain: Chain

    @staticmethod
    def offers(game: GameData) -> Iterator[Way]:
        return iter(_from(WATER_BOTTLE, game))

    @staticmethod
    def shortcuts(game: GameData, goal: Items, at_hand: Collection[str]) -> Iterator[Way]:
        """From potions that are there already."""
        bases = (base for base in game.brewing if base in at_hand and base != WATER_BOTTLE)
        return (way for base in bases for way in _from(base, game) if way.result in goal)

    def seconds(self, tool: str | None) -> float:
        return len(self.chain) * (BREWING_SECONDS + timing.WINDOW_SECONDS) / self.batch

    def steps(self, portion: Portion) -> Iterator[Brew]:
        ((base,),) = self.needs
        yield Brew(
            item=self.result,
            count=portion.runs,
            base=base,
            ingredients=[ingredient for ingredient, _ in self.chain],
            stages=[potion for _, potion in self.chain],
            fuel=-(-portion.runs // _bottles_per_fuel(self.chain)),
            bench=portion.station,
        )


def _bottles_per_fuel(chain: Chain) -> int:
    return Brewing.batch * (BREWS_PER_FUEL // len(chain))


@cache
def _from(base: str, game: GameData) -> list[Way]:
    """The shortest chains to each potion, one for each set of ingredients."""
    ways: list[Way] = []
    reached, chains = {base}, list[Chain]([()])
    while chains:
        longer: dict[tuple[str, ...], Chain] = {}
        for chain in chains:
            for ingredient, potion in game.brewing[chain[-1][1] if chain else base].items():
                if potion not in reached:
                    key = (potion, *sorted([ingredient, *(each for each, _ in chain)]))
                    longer.setdefault(key, (*chain, (ingredient, potion)))
        chains = list(longer.values())
        reached.update(key[0] for key in longer)
        for chain in chains:
            shared = (*((ingredient, Brewing.batch) for ingredient, _ in chain), (FUEL, _bottles_per_fuel(chain)))
            ways.append(Brewing(game=game, result=chain[-1][1], needs={(base,): 1}, shared=shared, chain=chain))
    return ways
