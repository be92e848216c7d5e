"""Rough prices, in seconds, of the items that a bot cannot make where it stands."""

import math
from functools import cache

from minehive_game.data import GameData
from minehive_planner.catalogue import ways_to_get
from minehive_planner.way import Way

# Finding and digging one block that is not in sight, by the simplest tool that it needs.
_BLOCK_SECONDS = {"stone": 60, "iron": 600, "diamond": 600}
_COMMON_SECONDS = 10
_ORIGIN_SECONDS = {"farming": 10, "mobs": 15}
_RARE_DROPS = ("nether_star", "shulker_shell", "ghast_tear", "blaze_rod", "breeze_rod", "ender_pearl")


def scarcity(item: str, game: GameData) -> float | None:
    """None if the game data tell nothing of what it takes, as for an elytra."""
    return _prices(game).get(item)


@cache
def _prices(game: GameData) -> dict[str, float]:
    """Lowers each price to that of its cheapest source, until none moves."""
    prices: dict[str, float] = {
        item: _ORIGIN_SECONDS[origin]
        for item, origin in game.origins.items()
        if origin in _ORIGIN_SECONDS and item not in _RARE_DROPS
    }
    ways = [way for each in ways_to_get(game).values() for way in each if _is_everyday(way)]
    while True:
        sources = [(way.result, _price_by(way, prices)) for way in ways]
        lower = {
            item: price for item, price in sorted(sources, reverse=True) if price < prices.get(item, math.inf) - 1e-6
        }
        if not lower:
            return prices
        prices |= lower


def _is_everyday(way: Way) -> bool:
    """An ore that is dug whole takes Silk Touch, and is no cheap source of what it smelts to."""
    is_plain = not way.origin or (way.origin.name in way.game.natural and not way.by_name_only)
    return way.has_simplest_tool and is_plain


def _price_by(way: Way, prices: dict[str, float]) -> float:
    """A rare drop counts as one block, since players come by heaps of those without trying."""
    block = _BLOCK_SECONDS.get((way.tool or "").split("_")[0], _COMMON_SECONDS) if way.origin else 0
    inputs = (count * min(prices.get(item, math.inf) for item in choices) for choices, count in way.needs.items())
    return (block + sum(inputs)) / way.count + max(way.waits.values(), default=0)
