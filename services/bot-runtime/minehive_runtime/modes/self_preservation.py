from minehive_proto.basics import NETHER, Outcome
from minehive_proto.skills.fighting import Flee
from minehive_proto.skills.surviving import Breathe, Eat, Escape, Extinguish
from minehive_runtime.body_link.limbs import Limbs
from minehive_runtime.modes.catalogue import ALL, mode
from minehive_runtime.modes.diet import HEALING_FOOD, best_food
from minehive_runtime.modes.view import View

HALF_BREATH = 150
DYING = 5
FLEE_BLOCKS = 20


def needs_air(view: View) -> bool:
    """A job may dive for a while."""
    return view.senses.submerged and (view.job is None or view.senses.air <= HALF_BREATH)


def can_be_doused(view: View) -> bool:
    """There is no water in the Nether, and looking for it would lower the bot's shield."""
    return view.senses.burning and view.senses.dimension != NETHER


def is_dying(view: View) -> bool:
    return view.health < DYING and view.just_hurt and not view.is_besieging


def can_save_itself(view: View) -> bool:
    return not view.is_safe(8) or (view.food < HEALING_FOOD and best_food(view) is not None)


def is_in_danger(view: View) -> bool:
    senses = view.senses
    return bool(senses.hazard) or can_be_doused(view) or needs_air(view) or (is_dying(view) and can_save_itself(view))


# Failing to find water must not leave the bot deaf to the next danger, so the back-off stays short.
@mode(when=is_in_danger, priority=140, interrupts=ALL, cooldown=0, max_backoff=1, paused_by_stay=True)
async def self_preservation(limbs: Limbs, view: View) -> Outcome:
    """Get out of lava, fire, portals and falling blocks, put out flames, come up for air, and flee when near death."""
    if view.senses.hazard:
        return await limbs.perform(Escape())
    if needs_air(view):
        return await limbs.perform(Breathe())
    if can_be_doused(view):
        outcome = await limbs.perform(Extinguish())
        if outcome.status != "failed" or not (is_dying(view) and can_save_itself(view)):
            return outcome
    if view.is_safe(8) and (food := best_food(view)):
        return await limbs.perform(Eat(item=food))
    return await limbs.perform(Flee(distance=FLEE_BLOCKS))
