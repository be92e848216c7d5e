from minehive_game.spots import spot_of
from minehive_game.words.points import parse_point
from minehive_proto.basics import Outcome, Position, Text
from minehive_proto.skills.chests import Store, Take, ViewChest
from minehive_runtime.commands.catalogue import action
from minehive_runtime.order import ALL, Count, ItemName, ItemNameOrAll, Order, Refusal
from minehive_runtime.prompting.own_account import noted


@action
async def put_in_chest(order: Order, item_name: ItemNameOrAll, num: Count = 1, at: Text = "") -> Outcome:
    """Put items, or "all" that the bot carries, into the nearest chest within 32, or the one at "x y z"."""
    items = await order.belongings() if item_name == ALL else {item_name: num}
    return await order.limbs.perform(Store(items=items, chest=_chest(at)))


@action
async def take_from_chest(order: Order, item_name: ItemName, num: Count = 1, at: Text = "") -> Outcome:
    """Take up to this many items from the nearest chest within 32, or the one at "x y z"."""
    return noted(order.body, "chest", await order.limbs.perform(Take(items={item_name: num}, chest=_chest(at))))


@action
async def view_chest(order: Order) -> Outcome:
    """Walk to the nearest chest within 32 and list what it holds."""
    return await order.limbs.perform(ViewChest())


def _chest(at: str) -> Position | None:
    if not at.strip():
        return None
    if not (point := parse_point(at)):
        raise Refusal('Give the chest\'s place as three numbers, such as "10 64 -3".')
    x, y, z = spot_of(point)
    return Position(x=x, y=y, z=z)
