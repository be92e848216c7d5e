from minehive_proto.basics import Outcome
from minehive_proto.skills.tidying import Tidy
from minehive_proto.world.belongings import Permit
from minehive_runtime.commands.catalogue import action
from minehive_runtime.order import Order


@action(seconds=300)
async def tidy(order: Order) -> Outcome:
    """Close your holes, take down your pillars, tables and furnaces, and fell and replant the trees that you cut."""
    # With a permit it counts as no work, so bots that tidy side by side do not wait for each other.
    return await order.limbs.perform(Tidy(), Permit())
