from typing import Annotated

from pydantic import Field

from minehive_proto.basics import Outcome, Position
from minehive_runtime.commands.catalogue import action
from minehive_runtime.commands.order import Coordinate, Distance, Order

Height = Annotated[float, Field(ge=-64, lt=320)]


@action
async def go_to_player(order: Order, player_name: str, closeness: Distance = 2) -> Outcome:
    """Walk to a player who is in view."""
    return await order.limbs.act("go", player=order.player(player_name), within=closeness)


@action
async def go_to_coordinates(order: Order, x: Coordinate, y: Height, z: Coordinate, closeness: Distance = 1) -> Outcome:
    """Walk to a place."""
    return await order.limbs.act("go", position=Position(x=x, y=y, z=z), within=closeness)
