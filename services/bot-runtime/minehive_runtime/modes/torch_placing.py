from minehive_proto.basics import Outcome
from minehive_proto.skills.building import Torch
from minehive_runtime.body_link.limbs import Limbs
from minehive_runtime.modes.catalogue import ACTIONS, FOLLOW, GUARDING, mode
from minehive_runtime.modes.view import View

DIM = 6


def is_in_the_dark(view: View) -> bool:
    return view.senses.light <= DIM and view.may_spend("torch") and not view.senses.handover_near


def wants_a_torch(view: View) -> bool:
    """A job is stopped for it only where the bot digs, so a walk by night leaves no trail of torches."""
    has_time = view.job in (None, FOLLOW, GUARDING) or (view.senses.at_unlit_work and view.is_safe(8))
    # Light would also put a spawner out.
    return has_time and not view.is_besieging and is_in_the_dark(view)


@mode(when=wants_a_torch, priority=70, interrupts=ACTIONS, seconds=10, cooldown=5, paused_by_stay=True)
async def torch_placing(limbs: Limbs, view: View) -> Outcome:
    """Put a torch down where it is dark, also while mining."""
    return await limbs.perform(Torch())
