"""What a blueprint must be like to be accepted, whatever form it came in."""

from collections.abc import Iterator
from functools import cache

from minehive_game.block_states import check_state, item_for
from minehive_game.buildings.cells import TWO_CELLS, Cells, cells_of
from minehive_game.buildings.design import Design
from minehive_game.buildings.finishing import is_wet, leaking, touch_for
from minehive_game.buildings.placement import Placement, as_named, carries, unlayable_property
from minehive_game.data import GameData
from minehive_game.spots import Spot, beside, position_of
from minehive_game.words.columns import WORLD_EDGE
from minehive_game.words.goals import BadGoal
from minehive_proto.world.block_states import AIR, BlockState
from minehive_proto.world.blueprints import Blueprint

MAX_SIDE = 256
MAX_BLOCKS = 250_000
MAX_KINDS = 1000
# Where each cell is written out, air included.
MAX_CELLS = 2**19
LOWEST_Y, HIGHEST_Y = -64, 319
TOO_LARGE = (
    f"A building may be up to {MAX_SIDE} blocks long, wide and high, with up to {MAX_BLOCKS:,} blocks of "
    f"{MAX_KINDS:,} kinds. Make this one smaller, or split it into several goals."
)
TOO_MANY_CELLS = (
    f"In words or JSON, a building may have {MAX_CELLS:,} cells with its air, and be up to {MAX_SIDE} blocks long, "
    "wide and high. Make this one smaller, or give it as a schematic."
)


def check_size(cells: Cells) -> None:
    """Raises BadGoal."""
    xs, ys, zs = axes = list(zip(*cells, strict=True))
    blocks = [state.name for state in cells.values() if state.name != AIR.name]
    longest = max(max(axis) - min(axis) + 1 for axis in axes)
    if longest > MAX_SIDE or len(blocks) > MAX_BLOCKS or len(set(blocks)) > MAX_KINDS:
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
    wet = {spot for spot, state in design.blocks.items() if is_wet(state)}
    for spot in sorted(leaking(wet, cells, game, ground=design.low[1] - 1)):
        yield spot, f"The water at {position_of(spot)} would run out. Give it walls and a floor, or leave it out."
    judged = cache(lambda state: (as_named(state, Placement()), unlayable_property(state, game)))
    for spot, state in design.blocks.items():
        if not state.properties:
            continue
        placement, key = judged(state)
        holders = [design.cells.get(beside(spot, side)) for side in placement.against]
        if key:
            fault = f"they cannot set its {key} yet. Leave {key} out."
        elif TWO_CELLS.fullmatch(state.name) and spot not in design.paired:
            fault = "it takes two cells, and no other agrees with it. Add or correct its other half."
        elif placement.is_attached and (any if placement.needs_all else all)(
            _is_no_hold(each, game) for each in holders
        ):
            fault = f"nothing holds it. Turn it, or put a block at {position_of(beside(spot, placement.against[0]))}."
        else:
            continue
        yield spot, f"Bots cannot lay the {state} at {position_of(spot)}: {fault}"


def _is_no_hold(state: BlockState | None, game: GameData) -> bool:
    """A cell that is no part of the building may be one."""
    return state is not None and not carries(state.name, game)


def can_be_laid(state: BlockState, game: GameData) -> bool:
    return (touch.item if (touch := touch_for(state)) else item_for(state.name)) in game.items


def _checked(given: BlockState, game: GameData) -> BlockState:
    try:
        state = check_state(given, game)
    except ValueError as fault:
        raise BadGoal(str(fault)) from None
    if state.name in ("air", "cave_air", "void_air"):
        return AIR
    if not can_be_laid(state, game):
        raise BadGoal(
            f"Bots cannot build with {state.name}, since no item is placed as that block. Use another, or air."
        )
    return state
