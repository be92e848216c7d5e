"""The skills that make, move and use up items."""

from typing import Literal

from minehive_proto.basics import Outcome
from minehive_proto.skills.gathering import PickUpAll
from minehive_proto.skills.handling import Unequip
from minehive_runtime.commands import items, making, storage, survival, villagers
from minehive_runtime.commands.coding.catalogue import skill
from minehive_runtime.commands.coding.verdict import needless, true_if
from minehive_runtime.order import Count, ItemName, Order

ALL = -1

CountOrAll = Count | Literal[-1]


# These take the same arguments as their commands.
skill("smeltItem")(making.smelt_item)
skill("clearFurnace", name="clearNearestFurnace")(making.clear_furnace)
skill("viewChest")(storage.view_chest)
skill("consume")(survival.consume)
skill("showVillagerTrades")(villagers.show_villager_trades)
skill("tradeWithVillager")(villagers.trade_with_villager)


@skill("craftRecipe")
async def craft_recipe(order: Order, item_name: ItemName, num: Count = 1) -> Outcome:
    outcome = await making.craft_recipe(order, item_name, num)
    return true_if(outcome.data.get("gained"), outcome)


@skill()
async def pickup_nearby_items(order: Order) -> Outcome:
    outcome = await order.limbs.perform(PickUpAll())
    return needless(outcome.text, value=True) if outcome.status == "done" and not outcome.result.gained else outcome


@skill("equip")
async def equip(order: Order, item_name: Literal["hand"] | ItemName) -> Outcome:
    return await (order.limbs.perform(Unequip()) if item_name == "hand" else items.equip(order, item_name))


@skill("discard")
async def discard(order: Order, item_name: ItemName, num: CountOrAll = -1) -> Outcome:
    count = order.senses.inventory.get(item_name, 1) if num == ALL else num
    outcome = await items.discard(order, item_name, count)
    return true_if(outcome.data.get("discarded"), outcome)


@skill("putInChest")
async def put_in_chest(order: Order, item_name: ItemName, num: CountOrAll = -1) -> Outcome:
    count = order.senses.inventory.get(item_name, 1) if num == ALL else num
    outcome = await storage.put_in_chest(order, item_name, count)
    return true_if(outcome.data.get("stored"), outcome)


@skill("takeFromChest")
async def take_from_chest(order: Order, item_name: ItemName, num: CountOrAll = -1) -> Outcome:
    if num == ALL:
        view = await storage.view_chest(order)
        if view.status != "done":
            return view
        num = view.data["items"].get(item_name, 1)
    outcome = await storage.take_from_chest(order, item_name, num)
    return true_if(outcome.data.get("taken"), outcome)


@skill("givePlayer")
async def give_to_player(order: Order, item_type: ItemName, username: str, num: Count = 1) -> Outcome:
    return await items.give_player(order, username, item_type, num)
