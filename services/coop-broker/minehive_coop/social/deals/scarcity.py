"""Rough prices, in seconds, of the items that a bot cannot make where it stands."""

import math
from functools import cache

from minehive_game.data import GameData
from minehive_planner.sources import Operation, Yield, tools_for, ways_to_get

# Finding and digging one block that is not in sight, by the simplest tool that it needs.
_BLOCK_SECONDS = {"stone": 60, "iron": 600, "diamond": 600}
_COMMON_SECONDS = 10
_SMELT_SECONDS = 10
_ORIGIN_SECONDS = {"farming": 10, "mobs": 15}
_RARE_DROPS = ("nether_star", "shulker_shell", "ghast_tear", "blaze_rod", "breeze_rod", "ender_pearl")


def scarcity(item: str, game: GameData) -> float | None:
    """None if the game data tell nothing of what it takes, as for an elytra or a sapling."""
    return _prices(game).get(item)


@cache
def _prices(game: GameData) -> dict[str, float]:
    """Lowers each price to that of its cheapest source, until none moves."""
    prices: dict[str, float] = {
        item: _ORIGIN_SECONDS[origin]
        for item, origin in game.origins.items()
        if origin in _ORIGIN_SECONDS and item not in _RARE_DROPS
    }
    ways = [way for each in ways_to_get(game).values() for way in each if way.kind in ("collect", "craft")]
    while True:
        sources = [(way.result, _price_by(way, prices, game)) for way in ways]
        sources += [(s.result, prices[raw] + _SMELT_SECONDS) for raw, s in game.smelting.items() if raw in prices]
        lower = {
            item: price for item, price in sorted(sources, reverse=True) if price < prices.get(item, math.inf) - 1e-6
        }
        if not lower:
            return prices
        prices |= lower


def _price_by(way: Operation, prices: dict[str, float], game: GameData) -> float:
    if isinstance(dig := way.how, Yield):
        tier = (tools_for(dig.source, game)[0] or "").split("_")[0]
        return _BLOCK_SECONDS.get(tier, _COMMON_SECONDS) * dig.units / way.count
    inputs = (count * min(prices.get(item, math.inf) for item in choices) for choices, count in way.needs.items())
    return sum(inputs) / way.makes[way.result]
