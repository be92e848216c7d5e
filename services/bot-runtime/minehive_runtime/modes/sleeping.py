from minehive_proto.basics import OVERWORLD, Outcome, Position
from minehive_proto.skills.camping import Shelter
from minehive_proto.skills.surviving import Sleep
from minehive_proto.skills.walking import Stay
from minehive_runtime.body_link.limbs import Limbs
from minehive_runtime.modes.catalogue import ALL, mode
from minehive_runtime.modes.view import View

BED = "bed"
BED_BLOCKS = 16
# For the bot to land, and after its return for the players around it to appear.
PAUSE_SECONDS = 1


def is_bedtime(view: View) -> bool:
    senses = view.senses
    return senses.bedtime and senses.dimension == OVERWORLD and not view.handing_over and view.job != "!goToBed"


def own_bed(view: View) -> Position | None:
    """Nothing shows whose a bed is, so a bot uses only the one that it was given. One with a job stays where it is."""
    bed, here = view.places.get(BED), view.senses.position
    is_near = bed and here and here.distance_to(bed) <= BED_BLOCKS
    return bed.bare if bed and is_near and view.job is None and view.is_safe(16) else None


@mode(when=is_bedtime, priority=135, interrupts=ALL, seconds=600, cooldown=2, max_backoff=8)
async def sleeping(limbs: Limbs, view: View) -> Outcome:
    """When a player's night waits only for the bots, sleep in the bot's own bed, or leave the game until morning."""
    if bed := own_bed(view):
        slept = await limbs.perform(Sleep(near=bed, with_people=True))
        if slept.status != "failed" or slept.code == "not_night":
            return slept
    # A hole that is half dug would be forgotten, and stay open.
    is_dug_in = view.senses.sheltered and not bed
    await limbs.perform(Shelter(seconds=0) if is_dug_in else Stay(seconds=PAUSE_SECONDS))
    outcome = await limbs.step_out("It has left the game so that a player can sleep, and will be back in a moment.")
    await limbs.perform(Stay(seconds=PAUSE_SECONDS))
    return outcome
