"""What a blueprint must be like to be accepted, whatever form it came in."""

from collections.abc import Iterator

from minehive_game.block_states import check_state, item_for
from minehive_game.buildings.cells import TWO_CELLS, Cells, cells_of
from minehive_game.buildings.design import Design
from minehive_game.buildings.placement import Placement, as_named, carries, unlayable_property
from minehive_game.data import GameData
from minehive_game.spots import Spot, beside, position_of
from minehive_game.words.columns import WORLD_EDGE
from minehive_game.words.goals import BadGoal
from minehive_proto.world.block_states import AIR, BlockState
from minehive_proto.world.blueprints import Blueprint

MAX_SIDE = 64
MAX_CELLS = 65_536
MAX_BLOCKS = 10_000
MAX_KINDS = 200
LOWEST_Y, HIGHEST_Y = -64, 319
TOO_LARGE = (
    f"A building may be up to {MAX_SIDE} blocks long, wide and high, with up to {MAX_BLOCKS:,} blocks of "
    f"{MAX_KINDS} kinds in {MAX_CELLS:,} cells. Make this one smaller, or split it into several goals."
)


def check_size(cells: Cells) -> None:
    """Raises BadGoal."""
    xs, ys, zs = axes = list(zip(*cells, strict=True))
    blocks = [state.name for state in cells.values() if state != AIR]
    longest = max(max(axis) - min(axis) + 1 for axis in axes)
    if longest > MAX_SIDE or len(cells) > MAX_CELLS or len(blocks) > MAX_BLOCKS or len(set(blocks)) > MAX_KINDS:
        raise BadGoal(TOO_LARGE)
    if min(ys) < LOWEST_Y or max(ys) > HIGHEST_Y or max(map(abs, xs + zs)) >= WORLD_EDGE:
        raise BadGoal(
            f"The building would reach outside the world. Keep y from {LOWEST_Y} to {HIGHEST_Y}, "
            f"and x and z within {WORLD_EDGE:,} of 0."
        )


def check_blocks(blueprint: Blueprint, game: GameData) -> Blueprint:
    """Returns it with the game's own names. Raises BadGoal."""
    return blueprint.model_copy(update={"palette": [_checked(state, game) for state in blueprint.palette]})


def why_unlayable(blueprint: Blueprint, game: GameData) -> str:
    """The first of its states that bots cannot lay, and the fix. Empty if there is none."""
    return next((flaw for _, flaw in flaws(cells_of(blueprint), game)), "")


def flaws(cells: Cells, game: GameData) -> Iterator[tuple[Spot, str]]:
    design = Design(cells)
    for spot, state in design.blocks.items():
        if not state.properties:
            continue
        placement = as_named(state, Placement())
        holders = [design.cells.get(beside(spot, side)) for side in placement.against]
        if key := unlayable_property(state, game):
            fault = f"they cannot set its {key} yet. Leave {key} out."
        elif TWO_CELLS.fullmatch(state.name) and spot not in design.paired:
            fault = "it takes two cells, and no other agrees with it. Add or correct its other half."
        elif placement.is_attached and all(each and not carries(each.name, game) for each in holders):
            fault = f"nothing holds it. Turn it, or put a block at {position_of(beside(spot, placement.against[0]))}."
        else:
            continue
        yield spot, f"Bots cannot lay the {state} at {position_of(spot)}: {fault}"


def _checked(given: BlockState, game: GameData) -> BlockState:
    try:
        state = check_state(given, game)
    except ValueError as fault:
        raise BadGoal(str(fault)) from None
    if state.name in ("air", "cave_air", "void_air"):
        return AIR
    if item_for(state.name) not in game.items:
        raise BadGoal(
            f"Bots cannot build with {state.name}, since no item is placed as that block. Use another, or air."
        )
    return state
