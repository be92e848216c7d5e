"""A blueprint's cells: packing them into its grids, reading them out, and the items that they are made of."""

import base64
import re
import struct
import zlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from minehive_game.block_states import item_for, items_in
from minehive_game.data import GameData
from minehive_game.spots import Spot, beside, spots_in
from minehive_proto.basics import Items
from minehive_proto.world.block_states import BlockState
from minehive_proto.world.blueprints import Blueprint, Region, Side

Cells = Mapping[Spot, BlockState]
# Nothing has to be dug out of a cell that holds one of these.
EMPTY = ("air", "water", "lava")
TWO_CELLS = re.compile(r"\w*_(door|bed)|tall_grass|large_fern|sunflower|lilac|rose_bush|peony")


def blueprint_of(parts: Iterable[tuple[Spot, Spot, Cells]]) -> Blueprint:
    """Each part is a region's corner, size and cells."""
    palette: dict[BlockState, int] = {}
    regions = []
    for corner, size, cells in parts:
        states = map(cells.get, spots_in(corner, size))
        indexes = [palette.setdefault(state, len(palette) + 1) if state else 0 for state in states]
        grid = base64.b64encode(zlib.compress(struct.pack(f"<{len(indexes)}H", *indexes))).decode()
        regions.append(Region(corner=corner, size=size, grid=grid))
    return Blueprint(palette=list(palette), regions=regions)


def blueprint_in_one_piece(cells: Cells) -> Blueprint:
    (west, bottom, north), (east, top, south) = corners_of(cells)
    return blueprint_of([((west, bottom, north), (east - west + 1, top - bottom + 1, south - north + 1), cells)])


def corners_of(cells: Cells) -> tuple[Spot, Spot]:
    """The lowest north-west one, and the highest south-east one."""
    xs, ys, zs = zip(*cells, strict=True)
    return (min(xs), min(ys), min(zs)), (max(xs), max(ys), max(zs))


def cells_of(blueprint: Blueprint) -> Cells:
    """Air cells included."""
    return {spot: state for region in blueprint.regions for spot, state in cells_in(region, blueprint.palette).items()}


def cells_in(region: Region, palette: Sequence[BlockState]) -> Cells:
    indexes = struct.iter_unpack("<H", zlib.decompress(base64.b64decode(region.grid)))
    numbered = zip(spots_in(region.corner, region.size), indexes, strict=True)
    return {spot: palette[index - 1] for spot, (index,) in numbered if index}


def second_halves(cells: Cells) -> dict[Spot, Spot]:
    """For each door or bed, by the cell that it is placed in: the other cell that it fills."""
    halves: dict[Spot, Spot] = {}
    free = {spot: state for spot, state in cells.items() if TWO_CELLS.fullmatch(state.name)}
    for spot, state in sorted(free.items()):
        sides: tuple[Side, ...] = ("east", "south", "west", "north") if state.name.endswith("_bed") else ("up",)
        for side in sides:
            if spot in free and (other := beside(spot, side)) in free and _are_halves(state, free[other], side):
                halves[spot] = other
                del free[spot], free[other]
    return halves


def _are_halves(first: BlockState, second: BlockState, side: Side) -> bool:
    facing = side if side != "up" else {**first.properties, **second.properties}.get("facing", "")
    is_first = first.allows(part="foot", half="lower", facing=facing)
    return first.name == second.name and is_first and second.allows(part="head", half="upper", facing=facing)


def items_for(states: Iterable[BlockState]) -> Counter[str]:
    return Counter(item_for(state.name) for state in states for _ in range(items_in(state)))


def materials(blueprint: Blueprint, game: GameData) -> Items:
    """What it takes to build it on an empty site."""
    cells = cells_of(blueprint)
    free = set(second_halves(cells).values())
    items = items_for(state for spot, state in cells.items() if spot not in free)
    return {item: count for item, count in items.items() if item in game.items}
