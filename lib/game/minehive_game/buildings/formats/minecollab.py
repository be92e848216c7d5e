"""MineCollab's JSON: levels, each with its coordinates and rows of blocks."""

from minehive_game.buildings.cells import Cells, blueprint_of, cells_in
from minehive_game.buildings.validation import MAX_CELLS, MAX_SIDE, TOO_MANY_CELLS, check_size
from minehive_game.spots import Spot
from minehive_game.words.goals import BadGoal
from minehive_proto.world.block_states import AIR, VOID, parse_state
from minehive_proto.world.blueprints import Blueprint, Level, MineCollabBlueprint


def read_minecollab(given: MineCollabBlueprint) -> Blueprint:
    """Each level becomes a region. Raises BadGoal."""
    count = sum(len(row) for level in given.levels for row in level.placement)
    if count > MAX_CELLS or any(max(_size(level)) > MAX_SIDE for level in given.levels):
        raise BadGoal(TOO_MANY_CELLS)
    parts = [(level.coordinates, _size(level), cells_of_level(level)) for level in given.levels]
    cells = {spot: state for _, _, level in parts for spot, state in level.items()}
    if not cells:
        raise BadGoal('The blueprint has no cells. Give each level a "placement": rows of block names.')
    if len(cells) < sum(len(level) for _, _, level in parts):
        raise BadGoal('Two levels of the blueprint cover the same cell. Give each level its own "coordinates".')
    check_size(cells)
    return blueprint_of(parts)


def as_minecollab(blueprint: Blueprint) -> MineCollabBlueprint:
    levels = []
    for region in blueprint.regions:
        cells = cells_in(region, blueprint.palette)
        xs, ys, zs = (range(start, start + length) for start, length in zip(region.corner, region.size, strict=True))
        for y in ys:
            ends = {z: max((x + 1 for x in xs if (x, y, z) in cells), default=xs.start) for z in zs}
            rows = [[str(cells.get((x, y, z), VOID)) for x in range(xs.start, ends[z])] for z in zs]
            levels.append(Level(coordinates=(xs.start, y, zs.start), placement=rows))
    return MineCollabBlueprint(levels=levels)


def cells_of_level(level: Level) -> Cells:
    """Raises BadGoal."""
    west, y, north = level.coordinates
    try:
        return {
            (x, y, z): parse_state(text) if text.strip() else AIR
            for z, row in enumerate(level.placement, north)
            for x, text in enumerate(row, west)
            if text != VOID.name
        }
    except ValueError as fault:
        raise BadGoal(str(fault)) from None


def _size(level: Level) -> Spot:
    return max(map(len, level.placement), default=0), 1, len(level.placement)
