from minehive_proto.basics import NETHER, OVERWORLD, Outcome
from minehive_proto.skills.portals import BuildPortal, Cross
from minehive_runtime.commands.catalogue import action
from minehive_runtime.order import Order, Refusal


@action
async def use_portal(order: Order) -> Outcome:
    """Go through the nearest portal between the overworld and the Nether, and stay there."""
    _check_dimension(order)
    is_below = order.senses.dimension == NETHER
    return await order.limbs.perform(Cross(to="overworld" if is_below else "the_nether", stays=True))


@action
async def build_portal(order: Order) -> Outcome:
    """Build and light a Nether portal nearby, with 10 obsidian, 4 cobblestone and a flint_and_steel."""
    _check_dimension(order)
    return await order.limbs.perform(BuildPortal())


def _check_dimension(order: Order) -> None:
    dimension = order.senses.dimension
    if dimension not in (OVERWORLD, NETHER):
        raise Refusal(f"Portals work in the overworld and the Nether, and the bot is in {dimension}.")
