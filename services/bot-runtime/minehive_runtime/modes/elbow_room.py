from minehive_proto.basics import Outcome
from minehive_proto.skills.walking import MakeRoom
from minehive_runtime.body_link.limbs import Limbs
from minehive_runtime.modes.catalogue import mode
from minehive_runtime.modes.view import View

SETTLED_SECONDS = 2


def is_crowded(view: View) -> bool:
    settled = view.job is not None or view.seconds_idle > SETTLED_SECONDS
    return view.senses.crowded and settled and not view.senses.handover_near


@mode(when=is_crowded, priority=50, seconds=5, cooldown=2)
async def elbow_room(limbs: Limbs, view: View) -> Outcome:
    """Step aside when a player stands in the same spot."""
    return await limbs.perform(MakeRoom())
