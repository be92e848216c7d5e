"""A block's place as three whole numbers, and the sides that lead to its neighbours."""

import math
from collections.abc import Iterator
from itertools import product

from minehive_proto.basics import Position
from minehive_proto.world.blueprints import Side

Spot = tuple[int, int, int]
STEPS: dict[Side, Spot] = {
    "down": (0, -1, 0),
    "north": (0, 0, -1),
    "south": (0, 0, 1),
    "west": (-1, 0, 0),
    "east": (1, 0, 0),
    "up": (0, 1, 0),
}
AROUND: tuple[Side, ...] = ("north", "south", "west", "east")
CLOCKWISE: dict[str, Side] = {"north": "east", "east": "south", "south": "west", "west": "north"}
OPPOSITE: dict[str, Side] = dict(zip(STEPS, ("up", "south", "north", "east", "west", "down"), strict=True))


def position_of(spot: Spot) -> Position:
    return Position(x=spot[0], y=spot[1], z=spot[2])


def spot_of(position: Position) -> Spot:
    return math.floor(position.x), math.floor(position.y), math.floor(position.z)


def beside(spot: Spot, side: Side) -> Spot:
    (x, y, z), (dx, dy, dz) = spot, STEPS[side]
    return x + dx, y + dy, z + dz


def across(side: Side) -> tuple[Side, Side]:
    return ("west", "east") if side in ("north", "south") else ("north", "south")


def spots_in(corner: Spot, size: Spot) -> Iterator[Spot]:
    xs, ys, zs = (range(start, start + length) for start, length in zip(corner, size, strict=True))
    return ((x, y, z) for y, z, x in product(ys, zs, xs))
