"""A command and a mode of your own. Try it with: minehive up --plugin examples/plugin.py"""

from typing import Annotated

from minehive_runtime.plugin import Limbs, Order, Outcome, Position, View, action, mode, within


@action
async def go_east(order: Order, blocks: Annotated[int, within(1, 64, "[]")] = 8) -> Outcome:
    """Walk some blocks to the east."""
    here = order.senses.position
    assert here  # a bot that takes orders is in the world
    return await order.limbs.act("go", position=Position(x=here.x + blocks, y=here.y, z=here.z), within=1)


@mode(when=lambda view: "poppy" in view.senses.inventory and view.senses.held != "poppy", before="idle_staring")
async def flower_holding(limbs: Limbs, view: View) -> Outcome:
    """Hold a poppy when there is nothing else to do."""
    return await limbs.act("equip", item="poppy")
