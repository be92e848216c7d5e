from typing import Annotated

from minehive_proto.basics import Outcome, Position
from minehive_proto.profiles.profile import GameName
from minehive_proto.skills.surviving import Sleep
from minehive_proto.skills.walking import DigDown, Follow, Go, SeekBlock, SeekEntity, Surface
from minehive_runtime.commands.catalogue import action
from minehive_runtime.order import BlockName, Coordinate, Distance, Order, within

ENDLESS_SECONDS = 21 * 24 * 3600  # Node's timers hold no more than 24 days
LEAST_SEARCH_RANGE = 32
NIGHT_SECONDS = 840  # a thunderstorm can add to a night's 550

Height = Annotated[float, within(-64, 320)]


@action
async def go_to_player(order: Order, player_name: str = "me", closeness: Distance = 2) -> Outcome:
    """Walk to a player who is in view."""
    return await order.limbs.perform(Go(player=order.player(player_name), within=closeness))


@action(seconds=ENDLESS_SECONDS)
async def follow_player(order: Order, player_name: str = "me", follow_dist: Distance = 3) -> Outcome:
    """Follow a player until stopped or given another order."""
    player = order.player(player_name)
    order.goes_on(f"Following {player} until the next order.")
    return await order.limbs.perform(Follow(player=player, within=follow_dist))


@action
async def go_to_coordinates(order: Order, x: Coordinate, y: Height, z: Coordinate, closeness: Distance = 1) -> Outcome:
    """Walk to a place."""
    return await order.limbs.perform(Go(position=Position(x=x, y=y, z=z), within=closeness))


@action
async def search_for_block(
    order: Order, type: BlockName, search_range: Annotated[float, within(10, 512)] = 64
) -> Outcome:
    """Walk to within 4 of the nearest block of a kind."""
    return await order.limbs.perform(SeekBlock(block=type, radius=max(search_range, LEAST_SEARCH_RANGE)))


@action
async def search_for_entity(
    order: Order, type: GameName, search_range: Annotated[float, within(32, 512)] = 64
) -> Outcome:
    """Walk to within 4 of the nearest entity of a kind, such as a cow."""
    return await order.limbs.perform(SeekEntity(entity=type, radius=search_range))


@action
async def dig_down(order: Order, distance: Annotated[int, within(1, 384, "[]")]) -> Outcome:
    """Dig straight down this many blocks; stops before water, lava or a drop."""
    return await order.limbs.perform(DigDown(distance=distance))


@action
async def go_to_surface(order: Order) -> Outcome:
    """Climb or dig up to the open sky."""
    return await order.limbs.perform(Surface())


@action(seconds=NIGHT_SECONDS)
async def go_to_bed(order: Order) -> Outcome:
    """Sleep in the nearest free bed within 32, until woken."""
    return await order.limbs.perform(Sleep())
