"""Where a blueprint lies, and putting it elsewhere."""

import operator

from minehive_game.buildings.cells import Cells, cells_between
from minehive_game.spots import position_of, spot_of
from minehive_proto.basics import Position
from minehive_proto.skills.sites import Doorway
from minehive_proto.world.block_states import AIR
from minehive_proto.world.blueprints import Blueprint, Box


def box_of(blueprint: Blueprint) -> Box:
    regions = [region for region in blueprint.regions if all(region.size)]
    far_corners = [[start + length - 1 for start, length in zip(r.corner, r.size, strict=True)] for r in regions]
    xs, ys, zs = zip(*(region.corner for region in regions), *far_corners, strict=True)
    return Box(low=position_of((min(xs), min(ys), min(zs))), high=position_of((max(xs), max(ys), max(zs))))


def are_within(one: Box, other: Box, blocks: int) -> bool:
    """Whether their ground plans overlap, once one of them is that much wider on every side."""
    along_x = one.low.x - blocks <= other.high.x and other.low.x <= one.high.x + blocks
    return along_x and one.low.z - blocks <= other.high.z and other.low.z <= one.high.z + blocks


def moved_to(blueprint: Blueprint, corner: Position) -> Blueprint:
    """With the corner of its first region there."""
    shift = tuple(map(operator.sub, spot_of(corner), blueprint.regions[0].corner))
    moved = [r.model_copy(update={"corner": tuple(map(operator.add, r.corner, shift))}) for r in blueprint.regions]
    return Blueprint(palette=blueprint.palette, regions=moved)


def _lowest_level(blueprint: Blueprint) -> Cells:
    """Of its first region, and so without a foundation that was added."""
    box, y = box_of(blueprint), blueprint.regions[0].corner[1]
    return cells_between(blueprint, (int(box.low.x), y, int(box.low.z)), (int(box.high.x), y, int(box.high.z)))


def doorways_of(blueprint: Blueprint) -> list[Doorway]:
    """The doors, steps and gaps at the foot of its north and south sides, where buildings from words have them."""
    cells, box = _lowest_level(blueprint), box_of(blueprint)
    west, east, north, south = map(int, (box.low.x, box.high.x, box.low.z, box.high.z))
    bottom = min((y for _, y, _ in cells), default=0)

    def is_way_in(x: int, z: int) -> bool:
        left, middle, right = (cells.get((x + dx, bottom, z), AIR) for dx in (-1, 0, 1))
        is_step = middle.name.endswith("_stairs") and left == right == AIR
        return is_step or middle.name.endswith("_door") or (middle == AIR and AIR not in (left, right))

    return [
        Doorway(x=x - west, z=z - north, outward=outward)
        for z, outward in ((north, -1), (south, 1))
        for x in range(west, east + 1)
        if is_way_in(x, z)
    ]


def doorsteps_of(blueprint: Blueprint) -> list[Box]:
    """The two cells before each of those."""
    low = box_of(blueprint).low

    def doorstep(doorway: Doorway) -> Box:
        north, south = sorted(low.z + doorway.z + steps * doorway.outward for steps in (1, 2))
        x = low.x + doorway.x
        return Box(low=Position(x=x, y=low.y, z=north), high=Position(x=x, y=low.y + 1, z=south))

    return [doorstep(doorway) for doorway in doorways_of(blueprint)]
