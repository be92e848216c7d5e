"""The skills that walk and wait."""

import asyncio
from typing import Annotated

from pydantic import Field

from minehive_proto.basics import Message, Outcome, Position
from minehive_proto.profiles.profile import GameName
from minehive_proto.skills.fighting import Flee
from minehive_proto.skills.walking import MoveAway, PassDoor, SeekBlock, SeekEntity
from minehive_runtime.commands import survival, walking
from minehive_runtime.commands.coding.catalogue import skill
from minehive_runtime.commands.coding.fighting import creatures
from minehive_runtime.commands.coding.verdict import needless
from minehive_runtime.order import BlockName, Coordinate, Distance, Order


class WalkGoal(Message):
    """A position, or what pathfinder's GoalNear holds."""

    x: Coordinate
    y: walking.Height
    z: Coordinate
    range_squared: float = Field(1, alias="rangeSq", ge=0)


class HasPosition(Message):
    position: Position


# These take the same arguments as their commands.
skill("moveAway")(survival.move_away)
skill("goToBed")(walking.go_to_bed)
skill("goToSurface")(walking.go_to_surface)


@skill()
async def wait(order: Order, milliseconds: float) -> Outcome:
    await order.limbs.during(asyncio.sleep(milliseconds / 1000))
    return needless("", value=True)


@skill("stay")
async def stay(order: Order, seconds: Annotated[float, Field(ge=-1, lt=survival.DAY_SECONDS)] = 30) -> Outcome:
    return await survival.stay(order, round(seconds))


@skill("goToCoordinates")
async def go_to_position(
    order: Order, x: Coordinate, y: walking.Height, z: Coordinate, min_distance: Distance = 2
) -> Outcome:
    return await walking.go_to_coordinates(order, x, y, z, min_distance)


@skill("goToCoordinates")
async def go_to_goal(order: Order, goal: WalkGoal) -> Outcome:
    return await walking.go_to_coordinates(order, goal.x, goal.y, goal.z, goal.range_squared**0.5)


@skill("searchForBlock")
async def go_to_nearest_block(
    order: Order, block_type: BlockName, min_distance: Distance = 2, range: Distance = 64
) -> Outcome:
    return await order.limbs.perform(SeekBlock(block=block_type, radius=range, within=max(min_distance, 2)))


@skill("searchForEntity")
async def go_to_nearest_entity(
    order: Order, entity_type: GameName, min_distance: Distance = 2, range: Distance = 64
) -> Outcome:
    return await order.limbs.perform(SeekEntity(entity=entity_type, radius=range, within=min_distance))


@skill("goToPlayer")
async def go_to_player(order: Order, username: str, distance: Distance = 3) -> Outcome:
    return await walking.go_to_player(order, username, distance)


@skill("followPlayer")
async def follow_player(order: Order, username: str, distance: Distance = 4) -> Outcome:
    return await walking.follow_player(order, username, distance)


@skill("moveAway")
async def move_away_from_entity(order: Order, entity: HasPosition, distance: Distance = 16) -> Outcome:
    return await order.limbs.perform(MoveAway(distance=distance, origin=entity.position))


@skill("moveAway")
async def avoid_enemies(order: Order, distance: Distance = 16) -> Outcome:
    if not await creatures(order, distance):
        return needless(f"There is no monster within {distance:g} blocks.", value=True)
    return await order.limbs.perform(Flee(distance=distance, shuns_all=True))


@skill("goToCoordinates")
async def use_door(order: Order, door_pos: Position | None = None) -> Outcome:
    return await order.limbs.perform(PassDoor(position=door_pos))


@skill("digDown")
async def dig_down(order: Order, distance: Annotated[int, Field(ge=1, le=384)] = 10) -> Outcome:
    return await walking.dig_down(order, distance)
