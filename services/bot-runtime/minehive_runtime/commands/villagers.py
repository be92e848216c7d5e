from typing import Annotated

from pydantic import Field

from minehive_proto.basics import Outcome
from minehive_proto.skills.trading import Browse, Trade
from minehive_runtime.commands.catalogue import action
from minehive_runtime.order import Count, Order

EntityId = Annotated[int, Field(ge=0)]


@action
async def show_villager_trades(order: Order, id: EntityId) -> Outcome:
    """Go to a villager, by its id from !entities, and list its numbered offers."""
    return await order.limbs.perform(Browse(villager=id))


@action
async def trade_with_villager(order: Order, id: EntityId, index: Count, count: Count = 1) -> Outcome:
    """Take a villager's offer, by its number from !showVillagerTrades, this many times."""
    return await order.limbs.perform(Trade(villager=id, index=index, count=count))
