from minehive_proto.basics import Outcome
from minehive_proto.skills.camping import LeaveShelter, Shelter
from minehive_runtime.body_link.limbs import Limbs
from minehive_runtime.modes.camping import ALONE_SECONDS, is_at_risk, is_dark
from minehive_runtime.modes.catalogue import mode
from minehive_runtime.modes.view import View

# For the next step or order to come. A monster in view leaves less time.
SETTLED_SECONDS = 10
HURRIED_SECONDS = 2
LOOK_SECONDS = 5
# Until which tick of the morning a monster within how many blocks keeps a bot in. Creepers never burn, and some stay.
WARINESS = ((1500, 24), (4000, 16), (8000, 8), (24000, 3))


def must_hide(view: View) -> bool:
    senses = view.senses
    blocks = next(blocks for until, blocks in WARINESS if senses.time_of_day < until)
    return is_at_risk(view) and (is_dark(view) or (senses.lurker is not None and senses.lurker <= blocks))


def is_due(view: View) -> bool:
    senses = view.senses
    if senses.sheltered or not must_hide(view):
        return senses.sheltered
    if senses.monsters or view.just_hurt:
        return view.seconds_idle > HURRIED_SECONDS
    is_wanted = senses.person_near and view.seconds_since_called < ALONE_SECONDS
    return view.seconds_idle > SETTLED_SECONDS and not is_wanted and not senses.handover_near


@mode(when=is_due, priority=47, interrupts=(), is_absorbing=True, seconds=120, cooldown=0, max_backoff=20)
async def sheltering(limbs: Limbs, view: View) -> Outcome:
    """When idle at night or in a thunderstorm, dig in under a lid. In the morning, come out and fill the hole."""
    return await limbs.perform(Shelter(seconds=LOOK_SECONDS) if must_hide(view) else LeaveShelter())
