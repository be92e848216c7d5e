from minehive_proto.basics import Outcome
from minehive_proto.skills.surviving import Unstick
from minehive_runtime.body_link.limbs import Limbs
from minehive_runtime.modes.catalogue import ACTIONS, mode
from minehive_runtime.modes.view import View

STUCK_TICKS = 40


# The cooldown lets a walk that sticks again find another way, or give up, by itself.
@mode(
    when=lambda view: view.senses.stuck_ticks >= STUCK_TICKS,
    priority=100,
    interrupts=ACTIONS,
    seconds=15,
    cooldown=20,
    paused_by_stay=True,
)
async def unstuck(limbs: Limbs, view: View) -> Outcome:
    """Work free after 40 ticks of trying to move without getting anywhere."""
    outcome = await limbs.perform(Unstick())
    if outcome.code == "stuck":
        limbs.fail_job(outcome)
    return outcome
