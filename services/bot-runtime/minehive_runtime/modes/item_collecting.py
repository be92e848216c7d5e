from minehive_proto.basics import Outcome
from minehive_runtime.limbs import Limbs
from minehive_runtime.modes.catalogue import mode
from minehive_runtime.modes.view import View

# Hive steps follow each other closely, and a bot should be where the plan left it.
SETTLED_SECONDS = 2


def sees_free_item(view: View) -> bool:
    settled = view.job is not None or view.seconds_idle > SETTLED_SECONDS
    return view.senses.drop is not None and settled and view.is_safe(12)


@mode(when=sees_free_item, priority=80, seconds=15, cooldown=0.5, paused_by_stay=True)
async def item_collecting(limbs: Limbs, view: View) -> Outcome:
    """Pick up items that lie within 8 blocks, except those meant for someone else."""
    drop = view.senses.drop
    return await limbs.act("pickUp", id=drop and drop.id)
