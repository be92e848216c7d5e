from minehive_proto.basics import Outcome
from minehive_proto.skills.building import Torch
from minehive_runtime.body_link.limbs import Limbs
from minehive_runtime.modes.catalogue import mode
from minehive_runtime.modes.view import View

DIM = 6


def is_in_the_dark(view: View) -> bool:
    return view.senses.light <= DIM and view.may_spend("torch") and not view.senses.handover_near


@mode(when=is_in_the_dark, priority=70, seconds=10, cooldown=5, paused_by_stay=True)
async def torch_placing(limbs: Limbs, view: View) -> Outcome:
    """Put a torch down where it is dark."""
    return await limbs.perform(Torch())
