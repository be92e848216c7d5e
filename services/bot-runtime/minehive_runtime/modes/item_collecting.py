from minehive_proto.basics import Outcome
from minehive_proto.skills.gathering import PickUp
from minehive_runtime.body_link.limbs import Limbs
from minehive_runtime.modes.catalogue import mode
from minehive_runtime.modes.view import View

# Hive steps follow each other closely, and a bot should be where the plan left it.
SETTLED_SECONDS = 2


def is_settled(view: View) -> bool:
    return view.job is not None or view.seconds_idle > SETTLED_SECONDS


def sees_free_item(view: View) -> bool:
    return view.senses.drop is not None and is_settled(view) and view.is_safe(12)


@mode(when=sees_free_item, priority=80, seconds=15, cooldown=0.5, paused_by_stay=True)
async def item_collecting(limbs: Limbs, view: View) -> Outcome:
    """Pick up the swarm's own items within 8 blocks, and those that were tossed to the bot."""
    drop = view.senses.drop
    assert drop
    return await limbs.perform(PickUp(id=drop.id))
