from minehive_proto.basics import Outcome
from minehive_proto.skills.gathering import Recover
from minehive_runtime.body_link.limbs import Limbs
from minehive_runtime.modes.catalogue import FOLLOW, STEPS, mode
from minehive_runtime.modes.view import View


@mode(
    when=lambda view: view.senses.grave and view.is_safe(8),
    priority=90,
    interrupts=(FOLLOW, STEPS),
    seconds=180,
    cooldown=5,
    paused_by_stay=True,
)
async def item_recovery(limbs: Limbs, view: View) -> Outcome:
    """After a death, go back for the dropped items unless monsters or lava are there."""
    outcome = await limbs.perform(Recover())
    if outcome.status == "done":
        limbs.call_off_steps("The bot has got back what it dropped.")
    return outcome
