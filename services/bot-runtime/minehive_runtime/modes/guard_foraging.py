from minehive_proto.basics import Outcome
from minehive_proto.skills.camping import CutWood, HuntSpare
from minehive_runtime.body_link.limbs import Limbs
from minehive_runtime.modes.camping import RETRY_SECONDS, come_back, is_at_risk, is_dark
from minehive_runtime.modes.catalogue import GUARDING, mode
from minehive_runtime.modes.food_gathering import lacks_food
from minehive_runtime.modes.view import View
from minehive_runtime.modes.weapon_making import is_unarmed, make_sword

# From there a guard is back in a few seconds.
RADIUS = 32
# By then the sun has burnt the night's zombies and skeletons.
MORNING = 1000


def wants_sword(view: View) -> bool:
    return "weapon_making" in view.modes_on and is_unarmed(view)


def wants_meat(view: View) -> bool:
    return "food_gathering" in view.modes_on and lacks_food(view)


def is_due(view: View) -> bool:
    senses = view.senses
    is_quiet = senses.time_of_day >= MORNING and not is_dark(view) and not senses.monsters and not view.just_hurt
    return view.job == GUARDING and is_at_risk(view) and is_quiet and (wants_sword(view) or wants_meat(view))


@mode(when=is_due, priority=44, interrupts=GUARDING, seconds=45, cooldown=5, max_backoff=RETRY_SECONDS)
async def guard_foraging(limbs: Limbs, view: View) -> Outcome:
    """While guarding by day with no monster in view, get a sword and meat from near the post."""
    if wants_sword(view):
        outcome = await make_sword(limbs, view, CutWood(radius=RADIUS))
        if outcome.data.get("code") != "none_nearby" or not wants_meat(view):
            return outcome
    return await come_back(limbs, view, await limbs.perform(HuntSpare(radius=RADIUS)))
