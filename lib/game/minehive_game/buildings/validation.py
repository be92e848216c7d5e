"""What a blueprint must be like to be accepted."""

from minehive_game.buildings.cells import AIR, cells_of, item_for
from minehive_game.data import GameData
from minehive_game.goals import BadGoal
from minehive_game.names import UnknownName, block_name
from minehive_proto.hive.blueprints import Blueprint, Level

MAX_SIDE = 64
MAX_CELLS = 65_536
MAX_BLOCKS = 10_000
MAX_KINDS = 200
LOWEST_Y, HIGHEST_Y = -64, 319
WORLD_EDGE = 29_999_984
TOO_LARGE = (
    f"A building may be up to {MAX_SIDE} blocks long, wide and high, with up to {MAX_BLOCKS:,} blocks of "
    f"{MAX_KINDS} kinds in {MAX_CELLS:,} cells. Make this one smaller, or split it into several goals."
)


def check_blueprint(blueprint: Blueprint, game: GameData) -> Blueprint:
    """Returns it with the game's own names. Raises BadGoal."""
    names = {name: _tidy(name, game) for name in dict.fromkeys(cells_of(check_size(blueprint)).values())}
    return Blueprint(
        levels=[
            Level(coordinates=level.coordinates, placement=[[names[name] for name in row] for row in level.placement])
            for level in blueprint.levels
        ]
    )


def check_size(blueprint: Blueprint) -> Blueprint:
    """Raises BadGoal."""
    count = sum(len(row) for level in blueprint.levels for row in level.placement)
    if count > MAX_CELLS:
        raise BadGoal(TOO_LARGE)
    cells = cells_of(blueprint)
    if not cells:
        raise BadGoal('The blueprint has no cells. Give each level a "placement": rows of block names.')
    if len(cells) < count:
        raise BadGoal('Two levels of the blueprint cover the same cell. Give each level its own "coordinates".')
    xs, ys, zs = axes = list(zip(*cells, strict=True))
    blocks = [name for name in cells.values() if name.strip().lower().removeprefix("minecraft:") not in (AIR, "")]
    longest = max(max(axis) - min(axis) + 1 for axis in axes)
    if longest > MAX_SIDE or len(blocks) > MAX_BLOCKS or len(set(blocks)) > MAX_KINDS:
        raise BadGoal(TOO_LARGE)
    if min(ys) < LOWEST_Y or max(ys) > HIGHEST_Y or max(map(abs, xs + zs)) >= WORLD_EDGE:
        raise BadGoal(
            f"The building would reach outside the world. Keep y from {LOWEST_Y} to {HIGHEST_Y}, "
            f"and x and z within {WORLD_EDGE:,} of 0."
        )
    return blueprint


def _tidy(text: str, game: GameData) -> str:
    """A state in brackets is dropped: bots work out for themselves which way a block faces."""
    try:
        name = block_name(text.partition("[")[0], game) if text.strip() else AIR
    except UnknownName as unknown:
        raise BadGoal(str(unknown)) from None
    if name in (AIR, "cave_air", "void_air"):
        return AIR
    if item_for(name) not in game.items:
        raise BadGoal(f"Bots cannot build with {name}, since no item is placed as that block. Use another, or air.")
    return name
