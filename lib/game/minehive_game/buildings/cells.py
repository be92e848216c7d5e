"""A blueprint's cells: packing them into its grids, reading them out, and the items that they are made of."""

import base64
import re
import sys
import zlib
from array import array
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import compress, product

from minehive_game.block_states import item_for, items_in
from minehive_game.buildings.finishing import items_for_touches, roughed, touches_in
from minehive_game.data import GameData
from minehive_game.spots import Spot, beside, spots_in
from minehive_proto.basics import Items
from minehive_proto.world.block_states import AIR, BlockState
from minehive_proto.world.blueprints import Blueprint, Region, Side

Cells = Mapping[Spot, BlockState]
# Nothing has to be dug out of a cell that holds one of these.
EMPTY = ("air", "water", "lava")
TWO_CELLS = re.compile(r"\w*_(door|bed)|tall_grass|large_fern|sunflower|lilac|rose_bush|peony")


def blueprint_of(parts: Iterable[tuple[Spot, Spot, Cells]]) -> Blueprint:
    """Each part is a region's corner, size and cells."""
    palette: list[BlockState] = []
    regions = [region_with(Region(corner=corner, size=size, grid=""), cells, palette) for corner, size, cells in parts]
    return Blueprint(palette=palette, regions=regions)


def blueprint_in_one_piece(cells: Cells, air: bytes = b"") -> Blueprint:
    """`air` is a grid that has 1 for further cells of air."""
    (west, bottom, north), (east, top, south) = corners_of(cells)
    size, palette = (east - west + 1, top - bottom + 1, south - north + 1), [AIR] if air else []
    region = region_with(
        Region(corner=(west, bottom, north), size=size, grid=(air and _packed(air)) or ""), cells, palette
    )
    return Blueprint(palette=palette, regions=[region])


def region_with(region: Region, cells: Cells, palette: list[BlockState]) -> Region:
    """With those of the cells that lie in it. New states are added to the palette."""
    (west, bottom, north), (width, height, depth) = region.corner, region.size
    grid = _grid(region) if region.grid else array("H", bytes(2 * width * height * depth))
    numbers = {str(state): number for number, state in enumerate(palette, start=1)}
    for (x, y, z), state in cells.items():
        if 0 <= x - west < width and 0 <= y - bottom < height and 0 <= z - north < depth:
            if (text := str(state)) not in numbers:
                palette.append(state)
                numbers[text] = len(palette)
            grid[((y - bottom) * depth + z - north) * width + x - west] = numbers[text]
    if sys.byteorder == "big":
        grid.byteswap()
    return region.model_copy(update={"grid": _packed(grid.tobytes())})


def changed(blueprint: Blueprint, cells: Cells) -> Blueprint:
    """With other states in cells that it has."""
    palette = list(blueprint.palette)
    regions = [region_with(r, cells, palette) for r in blueprint.regions]
    return Blueprint(palette=palette, regions=regions)


def extended(blueprint: Blueprint, cells: Cells) -> Blueprint:
    """With one more region, of cells that it does not have."""
    palette, box = list(blueprint.palette), blueprint_in_one_piece(cells).regions[0]
    added = region_with(box.model_copy(update={"grid": ""}), cells, palette)
    return Blueprint(palette=palette, regions=[*blueprint.regions, added])


def _packed(grid: bytes) -> str:
    return base64.b64encode(zlib.compress(grid)).decode()


def _grid(region: Region) -> "array[int]":
    grid = array("H", zlib.decompress(base64.b64decode(region.grid)))
    if sys.byteorder == "big":
        grid.byteswap()
    return grid


def corners_of(cells: Cells) -> tuple[Spot, Spot]:
    """The lowest north-west one, and the highest south-east one."""
    xs, ys, zs = zip(*cells, strict=True)
    return (min(xs), min(ys), min(zs)), (max(xs), max(ys), max(zs))


def cells_of(blueprint: Blueprint) -> Cells:
    """Air cells included."""
    return {spot: state for region in blueprint.regions for spot, state in cells_in(region, blueprint.palette).items()}


def cells_in(region: Region, palette: Sequence[BlockState]) -> Cells:
    numbered = zip(spots_in(region.corner, region.size), _grid(region), strict=True)
    return {spot: palette[index - 1] for spot, index in numbered if index}


def blocks_of(blueprint: Blueprint) -> Cells:
    """Without the air, of which a large building has millions of cells."""
    blocks, palette = {}, blueprint.palette
    is_block = [False, *(state != AIR for state in palette)]
    for region in blueprint.regions:
        grid, (west, bottom, north), (width, _, depth) = _grid(region), region.corner, region.size
        for index in compress(range(len(grid)), map(is_block.__getitem__, grid)):
            row, x = divmod(index, width)
            blocks[west + x, bottom + row // depth, north + row % depth] = palette[grid[index] - 1]
    return blocks


def cells_between(blueprint: Blueprint, low: Spot, high: Spot) -> Cells:
    """Both corners are included."""
    cells = {}
    for region in blueprint.regions:
        (west, bottom, north), (width, _, depth) = region.corner, region.size
        bounds = zip(low, high, region.corner, region.size, strict=True)
        xs, ys, zs = (range(max(a, start), min(b + 1, start + length)) for a, b, start, length in bounds)
        if not (xs and ys and zs):
            continue
        grid = _grid(region)
        for y, z in product(ys, zs):
            start = ((y - bottom) * depth + z - north) * width + xs.start - west
            row = enumerate(grid[start : start + len(xs)], xs.start)
            cells.update({(x, y, z): blueprint.palette[index - 1] for x, index in row if index})
    return cells


def second_halves(cells: Cells) -> dict[Spot, Spot]:
    """For each door or bed, by the cell that it is placed in: the other cell that it fills."""
    halves: dict[Spot, Spot] = {}
    names = set(filter(TWO_CELLS.fullmatch, {state.name for state in cells.values()}))
    free = {spot: state for spot, state in cells.items() if state.name in names}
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
    touches = touches_in(cells := blocks_of(blueprint))
    cells = roughed(cells, touches)
    free = set(second_halves(cells).values())
    items = items_for(state for spot, state in cells.items() if spot not in free)
    items += items_for_touches(touches.values())
    return {item: count for item, count in items.items() if item in game.items and item != AIR.name}
