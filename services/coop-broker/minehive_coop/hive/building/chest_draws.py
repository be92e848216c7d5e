"""What each builder takes from the chests, so that it holds its own part of the coming levels."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from minehive_coop.hive.building.work_split import FREE_SLOTS, patches
from minehive_game.block_states import item_for, items_in
from minehive_game.buildings.design import Design
from minehive_game.data import INVENTORY_SLOTS, GameData
from minehive_game.spots import Spot
from minehive_proto.basics import Items, Position
from minehive_proto.skills.chests import Take


class Need(NamedTuple):
    spot: Spot
    item: str
    amount: int


Levels = Sequence[Sequence[Need]]


def levels_of(design: Design, course: Sequence[Spot], timely: Sequence[Spot], unlaid: Iterable[Spot]) -> Levels:
    """The course in hand, then the timely cells from the bottom up, and then the others."""
    above = defaultdict[int, list[Spot]](list)
    for spot in sorted(set(timely).difference(course)):
        above[spot[1]].append(spot)
    return [
        [Need(spot, item_for(design.cells[spot].name), items_in(design.cells[spot])) for spot in level]
        for level in (course, *(above[y] for y in sorted(above)), sorted(set(unlaid).difference(course, timely)))
    ]


def items_of(needs: Iterable[Need]) -> list[str]:
    return [need.item for need in needs for _ in range(need.amount)]


def supplied_levels(levels: Levels, pool: Items) -> Levels:
    """Up to the first that the pool does not cover."""
    left = Counter(pool)
    for number, level in enumerate(levels):
        left.subtract(items_of(level))
        if min(left.values(), default=0) < 0:
            return levels[:number]
    return levels


def draws(
    levels: Levels,
    stocks: Mapping[str, Items],
    inventories: Mapping[str, Items],
    chests: Mapping[Position, Items],
    game: GameData,
) -> dict[str, list[Take]]:
    """For as many levels as all can carry. `stocks` are the parts of their inventories that they may lay."""
    left = {place: Counter(contents) for place, contents in chests.items()}
    takes = defaultdict[str, list[Take]](list)
    for bot, wanted in _loads(levels, stocks, inventories, game).items():
        for place, contents in left.items():
            if items := wanted & contents:
                takes[bot].append(Take(chest=place, items=dict(items)))
                wanted.subtract(items)
                contents.subtract(items)
    # Each starts at another chest, so that they do not stand in each other's way.
    return {bot: own[n % len(own) :] + own[: n % len(own)] for n, (bot, own) in enumerate(takes.items())}


def _loads(
    levels: Levels, stocks: Mapping[str, Items], inventories: Mapping[str, Items], game: GameData
) -> dict[str, Counter[str]]:
    needed = {bot: Counter[str]() for bot in stocks}

    def fits(bot: str, items: Counter[str]) -> bool:
        after = Counter(inventories[bot]) + (items - Counter(stocks[bot]))
        return game.slots(after) <= max(INVENTORY_SLOTS - FREE_SLOTS, game.slots(inventories[bot]))

    for number, level in enumerate(levels):
        parts = patches(level, sorted(stocks), lambda need: need.spot)
        more = {bot: needed[bot] + Counter(items_of(part)) for bot, part in parts.items()}
        if all(fits(bot, items) for bot, items in more.items()):
            needed |= more
            continue
        for bot, part in parts.items() if number == 0 else ():  # even one level may be too much
            for item in items_of(part):
                needed[bot][item] += fits(bot, needed[bot] + Counter([item]))
        break
    return {bot: items - Counter(stocks[bot]) for bot, items in needed.items()}
