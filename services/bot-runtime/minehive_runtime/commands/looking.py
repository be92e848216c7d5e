from minehive_proto.basics import Outcome, describe_items
from minehive_runtime.commands.catalogue import query
from minehive_runtime.commands.order import Order

BLOCK_RADIUS = 8
ENTITY_RADIUS = 16


@query
async def stats(order: Order) -> Outcome:
    """Position, health, food, what the bot is doing and who is on the server."""
    senses = order.puppet.senses
    doing = order.arbiter.holder.label if order.arbiter.holder else None
    text = (
        f"Position: {senses.position}. Health: {senses.health or 0:g} of 20. Food: {senses.food or 0:g} of 20. "
        f"Doing: {doing or 'nothing'}. Players: {', '.join(senses.players)}."
    )
    return Outcome(status="done", text=text, data=senses.model_dump(exclude={"inventory"}) | {"action": doing})


@query
async def inventory(order: Order) -> Outcome:
    """What the bot carries and wears."""
    items = order.puppet.senses.inventory
    return Outcome(status="done", text=f"Inventory: {describe_items(items)}.", data={"inventory": items})


@query
async def nearby_blocks(order: Order) -> Outcome:
    """The kinds of block within 8."""
    blocks = (await order.puppet.ask("nearby", radius=BLOCK_RADIUS))["blocks"]
    return Outcome(status="done", text=f"Blocks nearby: {', '.join(blocks) or 'none'}.", data={"blocks": blocks})


@query
async def entities(order: Order) -> Outcome:
    """Players, mobs and dropped items within 16."""
    seen = (await order.puppet.ask("nearby", radius=ENTITY_RADIUS))["entities"]
    listed = ", ".join(f"{entity['name']} ({entity['distance']:.0f} away)" for entity in seen[:20])
    return Outcome(status="done", text=f"Nearby: {listed or 'nobody'}.", data={"entities": seen})
