from minehive_proto.basics import Outcome
from minehive_proto.skills.chests import Store, Take, ViewChest
from minehive_runtime.commands.catalogue import action
from minehive_runtime.order import Count, ItemName, Order
from minehive_runtime.prompting.own_account import noted


@action
async def put_in_chest(order: Order, item_name: ItemName, num: Count = 1) -> Outcome:
    """Put items into the nearest chest within 32."""
    return await order.limbs.perform(Store(items={item_name: num}))


@action
async def take_from_chest(order: Order, item_name: ItemName, num: Count = 1) -> Outcome:
    """Take up to this many items from the nearest chest within 32."""
    return noted(order.body, "chest", await order.limbs.perform(Take(items={item_name: num})))


@action
async def view_chest(order: Order) -> Outcome:
    """Walk to the nearest chest within 32 and list what it holds."""
    return await order.limbs.perform(ViewChest())
