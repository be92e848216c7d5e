"""Reading a blueprint, and comparing it with what stands."""

from typing import Annotated

from pydantic import Field

from minehive_game.block_states import matches
from minehive_game.buildings.cells import Cells, cells_of, materials
from minehive_game.buildings.formats.minecollab import as_minecollab, cells_of_level
from minehive_game.buildings.validation import check_blocks
from minehive_game.spots import Spot
from minehive_game.words.goals import BadGoal
from minehive_proto import subjects
from minehive_proto.basics import Outcome, describe_items
from minehive_proto.world.block_states import AIR, BlockState
from minehive_proto.world.blueprints import Blueprint, Level
from minehive_runtime.body_link.in_view import blocks_at
from minehive_runtime.commands.catalogue import query
from minehive_runtime.order import Order, Refusal

MAX_FIXES_TOLD = 60

LevelNumber = Annotated[int, Field(ge=0)]


@query
async def get_blueprint(order: Order) -> Outcome:
    """List the blueprint's levels."""
    blueprint = await _blueprint(order)
    levels = as_minecollab(blueprint).levels
    lines = [f"It takes {describe_items(materials(blueprint, order.game))}."]
    lines += [_heading(number, level) for number, level in enumerate(levels)]
    return Outcome(status="done", text="\n".join(lines), data={"levels": len(levels)})


@query
async def get_blueprint_level(order: Order, level_num: LevelNumber) -> Outcome:
    """Show one level's blocks."""
    level = _level(await _blueprint(order), level_num)
    rows = [f"z {level.coordinates[2] + index}: {', '.join(row)}" for index, row in enumerate(level.placement)]
    text = "\n".join([f"{_heading(level_num, level)} In each row, x rises by 1 per block.", *rows])
    return Outcome(status="done", text=text, data=level.model_dump(mode="json"))


@query
async def check_blueprint(order: Order) -> Outcome:
    """List what is left to build."""
    return await _check(order, cells_of(await _blueprint(order)), "The building")


@query
async def check_blueprint_level(order: Order, level_num: LevelNumber) -> Outcome:
    """List what is left on one level."""
    return await _check(order, cells_of_level(_level(await _blueprint(order), level_num)), f"Level {level_num}")


async def _blueprint(order: Order) -> Blueprint:
    for call in (subjects.GOAL_BLUEPRINT, subjects.TASK_BLUEPRINT):
        if blueprint := (await order.bus.call(call, order.agent)).blueprint:
            try:
                return check_blocks(blueprint, order.game)
            except BadGoal as fault:
                raise Refusal(f"The blueprint is faulty. {fault}") from None
    raise Refusal("This bot has no blueprint. It has one during a construction task, or while the hive builds.")


def _level(blueprint: Blueprint, number: int) -> Level:
    levels = as_minecollab(blueprint).levels
    if number >= len(levels):
        raise Refusal(f"The blueprint's levels are 0 to {len(levels) - 1}. Choose one of those.")
    return levels[number]


def _heading(number: int, level: Level) -> str:
    x, y, z = level.coordinates
    return f"Level {number} starts at {x}, {y}, {z}."


async def _check(order: Order, wanted: Cells, what: str) -> Outcome:
    seen = await blocks_at(order.body, list(wanted))
    fixes = [_fix(spot, wanted[spot], found) for spot, found in seen.items() if not matches(wanted[spot], found)]
    lines = [f"{what} needs {len(fixes)} more fixes:", *fixes[:MAX_FIXES_TOLD]] if fixes else []
    if len(fixes) > MAX_FIXES_TOLD:
        lines.append(f"Those are the first {MAX_FIXES_TOLD}. Check again when they are done.")
    if unseen := len(wanted) - len(seen):
        lines.append(f"{unseen} cells are out of sight. Go nearer to check them.")
    text = "\n".join(lines) or f"{what} is complete."
    return Outcome(status="done", text=text, data={"fixes": len(fixes), "unseen": unseen})


def _fix(spot: Spot, wanted: BlockState, found: BlockState) -> str:
    place = ", ".join(map(str, spot))
    if found == AIR:
        return f"Place {wanted} at {place}."
    told = found if found.name == wanted.name else found.name
    return f"Remove the {told} at {place}." if wanted == AIR else f"Replace the {told} at {place} with {wanted}."
