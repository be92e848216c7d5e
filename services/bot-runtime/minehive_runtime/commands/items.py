from minehive_game.crafting import Layout, lacking, layouts
from minehive_proto.basics import Outcome, Position
from minehive_runtime.commands.catalogue import action
from minehive_runtime.commands.order import BlockName, Count, ItemName, Order

TABLE = "crafting_table"
# Blocks that a player means too when asking for one of these.
_ALSO_MEANT = {"dirt": "grass_block", "cobblestone": "stone", "cobbled_deepslate": "deepslate"}


@action
async def collect_blocks(order: Order, type: BlockName, num: Count = 1) -> Outcome:
    """Break this many blocks of one kind nearby and pick up what they drop."""
    also = f"deepslate_{type}" if type.endswith("_ore") else _ALSO_MEANT.get(type, "")
    return await order.limbs.act("collect", blocks=[b for b in (type, also) if b in order.game.blocks], count=num)


@action
async def craft_recipe(order: Order, recipe_name: ItemName, num: Count = 1) -> Outcome:
    """Run a recipe this many times, from what the bot carries. Uses a table nearby or its own."""
    plan = layouts(recipe_name, num, order.puppet.senses.inventory, order.game)
    if not plan:
        text = lacking(recipe_name, order.puppet.senses.inventory, order.game)
        return Outcome(status="failed", text=text, data={"code": "missing_items", "gained": {}})

    made = 0
    own_table: Position | None = None
    for layout in plan:
        last = await _craft(order, recipe_name, layout, own_table)
        if last.data.get("code") == "needs_table" and not own_table and TABLE in order.puppet.senses.inventory:
            last = await order.limbs.act("place", item=TABLE)
            if last.status == "done":
                own_table = Position.model_validate(last.data["position"])
                last = await _craft(order, recipe_name, layout, own_table)
        made += last.data.get("gained", 0)
        if last.status != "done":
            break

    remarks = [f"Crafted {made} {recipe_name}."]
    status, data = last.status, {"gained": {recipe_name: made} if made else {}}
    if status != "done":
        remarks.append(last.text)
        data = last.data | data
    elif (runs := sum(layout.runs for layout in plan)) < num:
        status = "failed"
        remarks.append(
            f"That is {runs} of {num} runs. {lacking(recipe_name, order.puppet.senses.inventory, order.game)}"
        )
    if own_table and (await order.limbs.act("dig", position=own_table)).status != "done":
        remarks.append(f"The bot's table was left at {own_table}.")
    return Outcome(status=status, text=" ".join(remarks), data=data)


@action
async def place_here(order: Order, type: ItemName) -> Outcome:
    """Put one block from the inventory down beside the bot."""
    return await order.limbs.act("place", item=type)


@action
async def equip(order: Order, item_name: ItemName) -> Outcome:
    """Hold an item, or wear it if it is armour."""
    return await order.limbs.act("equip", item=item_name)


@action
async def give_player(order: Order, player_name: str, item_name: ItemName, num: Count = 1) -> Outcome:
    """Walk to a player and hand over items."""
    return await order.limbs.act("give", player=order.player(player_name), items={item_name: num})


async def _craft(order: Order, item: str, layout: Layout, table: Position | None) -> Outcome:
    return await order.limbs.act(
        "craft", item=item, grid=layout.grid, runs=layout.runs, count=layout.count, table=table
    )
