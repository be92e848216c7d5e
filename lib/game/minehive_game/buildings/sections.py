"""A large building is put up in sections, side by side, so that builders see all that they work on."""

import math
from collections.abc import Iterator
from itertools import pairwise, product

from minehive_game.buildings.cells import cells_between, second_halves
from minehive_game.buildings.design import Design
from minehive_game.buildings.footprint import box_of
from minehive_game.spots import Spot, spot_of
from minehive_proto.world.block_states import AIR
from minehive_proto.world.blueprints import Blueprint

LONGEST_SIDE = 64
# The site is read after each round of work, which must not take longer in a larger building.
MOST_CELLS = 2**17

Section = tuple[Spot, Spot]
"""Its lowest north-west and highest south-east corners."""


def sections_of(blueprint: Blueprint) -> list[Section]:
    box = box_of(blueprint)
    (west, bottom, north), (east, top, south) = spot_of(box.low), spot_of(box.high)
    side = min(LONGEST_SIDE, math.isqrt(MOST_CELLS // (top - bottom + 1)))
    if box.size.x * box.size.y * box.size.z <= MOST_CELLS:
        side = LONGEST_SIDE
    return [
        ((xs[0], bottom, zs[0]), (xs[1] - 1, top, zs[1] - 1))
        for zs, xs in product(_strips(north, south, side), _strips(west, east, side))
    ]


def _strips(first: int, last: int, widest: int) -> Iterator[tuple[int, int]]:
    length = last - first + 1
    count = math.ceil(length / widest)
    return pairwise(first + length * number // count for number in range(count + 1))


def design_of(blueprint: Blueprint, section: Section) -> Design | None:
    """None if it has no cells. A bed across its edge goes with the foot."""
    (west, bottom, north), (east, top, south) = section
    cells = cells_between(blueprint, (west - 1, bottom, north - 1), (east + 1, top, south + 1))
    feet = {
        head: foot for foot, head in second_halves({s: state for s, state in cells.items() if state != AIR}).items()
    }

    def is_inside(spot: Spot) -> bool:
        return west <= spot[0] <= east and north <= spot[2] <= south

    own = {spot: state for spot, state in cells.items() if is_inside(feet.get(spot, spot))}
    return Design(own) if own else None
