from minehive_proto.basics import Outcome
from minehive_proto.skills.walking import MakeRoom
from minehive_runtime.body_link.limbs import Limbs
from minehive_runtime.modes.catalogue import mode
from minehive_runtime.modes.item_collecting import is_settled
from minehive_runtime.modes.view import View


def is_crowded(view: View) -> bool:
    return view.senses.crowded and is_settled(view) and not view.senses.handover_near


@mode(when=is_crowded, priority=50, seconds=5, cooldown=2)
async def elbow_room(limbs: Limbs, view: View) -> Outcome:
    """Step aside when a player stands in the same spot."""
    return await limbs.perform(MakeRoom())
