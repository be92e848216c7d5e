"""A blueprint as named cells, and the items that they are made of."""

import re
from collections import Counter
from collections.abc import Mapping

from minehive_game.data import GameData
from minehive_proto.basics import Items, Position
from minehive_proto.hive.blueprints import Blueprint, Level

Spot = tuple[int, int, int]
AIR = "air"
_TALL = re.compile(r".*_door|tall_grass|large_fern|sunflower|lilac|rose_bush|peony")
_ON_A_WALL = re.compile(r"wall_(?=torch|sign|hanging_sign|banner|head|skull|fan)")


def position_of(spot: Spot) -> Position:
    return Position(x=spot[0], y=spot[1], z=spot[2])


def cells_of(blueprint: Blueprint) -> dict[Spot, str]:
    """Air cells included."""
    return {spot: name for level in blueprint.levels for spot, name in cells_of_level(level).items()}


def cells_of_level(level: Level) -> dict[Spot, str]:
    x, y, z = level.coordinates
    return {
        (x + column, y, z + row): name for row, names in enumerate(level.placement) for column, name in enumerate(names)
    }


def item_for(block: str) -> str:
    """A wall torch is placed from a torch."""
    return _ON_A_WALL.sub("", block)


def matches(wanted: str, found: str) -> bool:
    return item_for(wanted) == item_for(found)


def second_halves(cells: Mapping[Spot, str]) -> dict[Spot, Spot]:
    """For each door or bed, by the cell that it is placed in: the other cell that it fills."""
    halves: dict[Spot, Spot] = {}
    taken: set[Spot] = set()
    for (x, y, z), name in sorted(cells.items()):
        if (x, y, z) in taken or not (name.endswith("_bed") or _TALL.fullmatch(name)):
            continue
        beside = [(x + 1, y, z), (x, y, z + 1)] if name.endswith("_bed") else [(x, y + 1, z)]
        if other := next((spot for spot in beside if cells.get(spot) == name and spot not in taken), None):
            halves[x, y, z] = other
            taken.add(other)
    return halves


def materials(blueprint: Blueprint, game: GameData) -> Items:
    """What it takes to build it on an empty site."""
    cells = cells_of(blueprint)
    free = set(second_halves(cells).values())
    items = Counter(item_for(name) for spot, name in cells.items() if spot not in free)
    return {item: count for item, count in items.items() if item in game.items}
