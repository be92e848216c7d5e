from minehive_game.words import names
from minehive_proto.basics import Outcome
from minehive_proto.profiles.profile import GameName
from minehive_proto.skills.building import PlaceBlock
from minehive_proto.skills.gathering import Collect
from minehive_proto.skills.giving import Give, GiveBack
from minehive_proto.skills.handling import Discard, Equip, Use
from minehive_proto.skills.using import Scoop
from minehive_runtime.commands.catalogue import action
from minehive_runtime.order import ALL, BlockName, BlockOrItemName, Count, ItemName, ItemNameOrAll, Order, Refusal

LIQUIDS = ("water", "lava")
# Blocks that a player means too when asking for one of these.
_ALSO_MEANT = {"dirt": "grass_block", "cobblestone": "stone", "cobbled_deepslate": "deepslate"}
# Blocks that come from an item of another name.
PLACED_BY = {
    "water": "water_bucket",
    "lava": "lava_bucket",
    "redstone_wire": "redstone",
    "tripwire": "string",
    "wheat": "wheat_seeds",
    "carrots": "carrot",
    "potatoes": "potato",
    "beetroots": "beetroot_seeds",
    "wall_torch": "torch",
}


@action
async def collect_blocks(order: Order, type: BlockName, num: Count = 1) -> Outcome:
    """Break this many blocks of one kind within 64 and pick up the drops; water and lava need empty buckets."""
    if type in LIQUIDS:
        return await order.limbs.perform(Scoop(item=f"{type}_bucket", count=num, block=type))
    also = f"deepslate_{type}" if type.endswith("_ore") else _ALSO_MEANT.get(type, "")
    return await order.limbs.perform(Collect(blocks=[b for b in (type, also) if b in order.game.blocks], count=num))


@action
async def place_here(order: Order, type: BlockOrItemName) -> Outcome:
    """Step aside and place one block or item where the bot stood."""
    return await order.limbs.perform(PlaceBlock(item=PLACED_BY.get(type, type), here=True))


@action
async def equip(order: Order, item_name: ItemName) -> Outcome:
    """Hold an item, or wear it if it is armour."""
    return await order.limbs.perform(Equip(item=item_name))


@action
async def give_player(order: Order, player_name: str, item_name: ItemNameOrAll, num: Count = 1) -> Outcome:
    """Walk to a player and hand over up to this many items, or "all" that the bot carries."""
    count = min(num, order.senses.inventory.get(item_name, num))
    player = order.player(player_name)
    items = await order.belongings() if item_name == ALL else {item_name: count}
    near = await order.limbs.during(order.position_of_bot(player))
    outcome = await order.limbs.perform(Give(player=player, items=items, near=near))
    if outcome.status != "done" or count == num:
        return outcome
    text = f"{outcome.text} That was all that the bot had, of the {num} asked for."
    return Outcome(status="failed", text=text, data=outcome.data | {"code": "missing_items"})


@action
async def give_back(order: Order, player_name: str = "") -> Outcome:
    """Hand a player, or you, their things that the bot picked up by accident, and those of unknown owners."""
    return await order.limbs.perform(GiveBack(player=order.player(player_name or order.caller.name), unclaimed=True))


@action
async def discard(order: Order, item_name: ItemName, num: Count = 1) -> Outcome:
    """Throw items away a few blocks off, and come back."""
    return await order.limbs.perform(Discard(item=item_name, count=num))


@action
async def use_on(order: Order, tool_name: GameName, target: GameName = "nothing") -> Outcome:
    """Right-click with an item or "hand" on the nearest entity or block of a kind, or on "nothing"."""
    try:
        item = None if tool_name == "hand" else names.item_name(tool_name, order.game)
        if target == "nothing":
            return await order.limbs.perform(Use(item=item))
        if target in order.game.entities and target not in order.game.blocks:
            return await order.limbs.perform(Use(item=item, entity=target))
        return await order.limbs.perform(Use(item=item, block=names.block_name(target, order.game)))
    except names.UnknownName as error:
        raise Refusal(str(error)) from None
