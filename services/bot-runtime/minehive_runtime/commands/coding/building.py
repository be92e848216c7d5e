"""The skills that change or use blocks."""

import math
from typing import Annotated, Literal
from weakref import WeakKeyDictionary

from pydantic import AfterValidator, BeforeValidator

from minehive_proto.basics import Message, Outcome, Position
from minehive_proto.profiles.profile import GameName
from minehive_proto.skills.building import PlaceBlock, SupportSide
from minehive_proto.skills.gathering import Collect, Dig
from minehive_proto.skills.handling import Use
from minehive_proto.skills.looking import BlockFacts, ReadBlock
from minehive_runtime.body_link.remote_body import RemoteBody
from minehive_runtime.commands import items
from minehive_runtime.commands.coding.catalogue import require, skill
from minehive_runtime.commands.coding.verdict import failed, needless, true_if
from minehive_runtime.commands.walking import Height
from minehive_runtime.order import BlockName, BlockOrItemName, Coordinate, Count, ItemName, Order, Refusal

ORES = ("coal", "iron", "gold", "diamond", "emerald", "redstone", "copper")


def _cell(x: float, y: float, z: float) -> Position:
    return Position(x=math.floor(x), y=math.floor(y), z=math.floor(z))


Cell = Annotated[Position, AfterValidator(lambda position: _cell(**dict(position)))]
Mineable = Annotated[BlockName, BeforeValidator(lambda name: f"{name}_ore" if name in ORES else name)]


class BlockArgument(Message):
    position: Cell


# Ground that the body spares for this reason may still be tilled, since a field grows at its edge.
FIELD_EDGE = "is the edge of a field"
# What each bot's code has placed. It may take that down again, though it spares other buildings.
_own_work: WeakKeyDictionary[RemoteBody, dict[Position, str]] = WeakKeyDictionary()


async def _look_at(order: Order, cell: Position) -> BlockFacts:
    seen = await order.body.ask(ReadBlock(position=cell))
    if not seen.loaded:
        raise Refusal(f"{cell} is out of the bot's view. Go there first.")
    return seen


@skill("collectBlocks")
async def collect_block(order: Order, block_type: Mineable, num: Count = 1, exclude: tuple[Cell, ...] = ()) -> Outcome:
    outcome: Outcome
    if exclude and block_type not in items.LIQUIDS:
        outcome = await order.limbs.perform(Collect(blocks=[block_type], count=num, exclude=list(exclude)))
    else:
        outcome = await items.collect_blocks(order, block_type, num)
    return true_if(outcome.data.get("gained"), outcome)


@skill("collectBlocks")
async def break_block_at(order: Order, x: Coordinate, y: Height, z: Coordinate) -> Outcome:
    cell = _cell(x, y, z)
    seen = await _look_at(order, cell)
    if seen.empty:
        return needless(f"There is only {seen.name} at {cell}.")
    # The areas and never_break hold for its own work too: the body sees to that.
    if seen.spared and _own_work.get(order.body, {}).get(cell) != seen.name:
        return failed(f"The {seen.name} at {cell} {seen.spared}.")
    outcome = await order.limbs.perform(Dig(position=cell))
    only_the_drop_is_lost = outcome.code == "not_received"
    return Outcome(status="done", text=outcome.text) if only_the_drop_is_lost else outcome


@skill("placeHere")
async def place_block(
    order: Order, block_type: BlockOrItemName, x: Coordinate, y: Height, z: Coordinate, place_on: SupportSide = "bottom"
) -> Outcome:
    cell = _cell(x, y, z)
    seen = await _look_at(order, cell)
    if seen.name == block_type:
        return needless(f"There is {block_type} at {cell} already.")
    item = block_type if order.body.is_cheating() else items.PLACED_BY.get(block_type, block_type)
    if block_type != "air" and not order.body.is_cheating() and item not in order.senses.inventory:
        return failed(f"There is no {item} in the inventory.")
    if block_type == "air" or not (seen.empty or seen.plant):
        require(order, "collectBlocks")
        clearing = await break_block_at(order, x, y, z)
        if block_type == "air" or clearing.status != "done":
            return clearing
    outcome = await order.limbs.perform(PlaceBlock(item=item, position=cell, side=place_on))
    if outcome.status == "done":
        _own_work.setdefault(order.body, {})[cell] = (await _look_at(order, cell)).name
    return outcome


@skill("useOn")
async def till_and_sow(
    order: Order, x: Coordinate, y: Height, z: Coordinate, seed_type: ItemName | None = None
) -> Outcome:
    soil, above = _cell(x, y, z), _cell(x, y + 1, z)
    ground, growth = await _look_at(order, soil), await _look_at(order, above)
    if ground.name == "farmland" and not (seed_type and growth.empty):
        return needless(f"There is farmland at {soil} already, under {growth.name}.", value=True)
    if ground.name != "farmland":
        hoe = next((item for item in order.senses.inventory if item.endswith("_hoe")), None)
        if ground.name not in ("grass_block", "dirt", "dirt_path"):
            return failed(f"The {ground.name} at {soil} cannot be tilled.")
        if ground.spared not in (None, FIELD_EDGE):
            return failed(f"The {ground.name} at {soil} {ground.spared}.")
        if hoe is None:
            return failed("There is no hoe in the inventory.")
        if growth.plant:
            require(order, "collectBlocks")
            await break_block_at(order, x, y + 1, z)
        tilling = await order.limbs.perform(Use(item=hoe, block=ground.name, position=soil))
        if tilling.status != "done" or not seed_type:
            return tilling
    return await order.limbs.perform(Use(item=seed_type, block="farmland", position=soil))


@skill("useOn")
async def activate_nearest_block(order: Order, type: BlockName) -> Outcome:
    return await items.use_on(order, "hand", type)


@skill("useOn")
async def use_tool_on(order: Order, tool_name: GameName, target_name: GameName) -> Outcome:
    return await items.use_on(order, tool_name, target_name)


@skill("useOn")
async def use_tool_on_block(order: Order, tool_name: Literal["hand"] | ItemName, block: BlockArgument) -> Outcome:
    name = (await _look_at(order, block.position)).name
    item = None if tool_name == "hand" else tool_name
    return await order.limbs.perform(Use(item=item, block=name, position=block.position))
