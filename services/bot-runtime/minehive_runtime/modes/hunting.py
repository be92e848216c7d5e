from minehive_proto.basics import Outcome
from minehive_proto.skills.fighting import Attack
from minehive_runtime.body_link.frames import SeenEntity
from minehive_runtime.body_link.limbs import Limbs
from minehive_runtime.modes.catalogue import ACTIONS, FOLLOW, mode
from minehive_runtime.modes.diet import BADLY_HURT, STARVING, best_food, is_desperate, is_hungry
from minehive_runtime.modes.view import View

WARY_BLOCKS = 24


def quarry(view: View) -> SeenEntity | None:
    if not is_hungry(view) or best_food(view) or view.handing_over or not view.is_safe(10):
        return None
    if view.health <= BADLY_HURT and view.food > STARVING and not view.is_safe(WARY_BLOCKS):
        return None  # the chase would lead back to what it has just fled from
    if is_desperate(view):
        return next(iter(view.senses.prey), None)
    # Mere hunger is no reason to leave work, or to eat raw chicken.
    worthwhile = (animal for animal in view.senses.prey if animal.name != "chicken")
    return next(worthwhile, None) if view.job in (None, FOLLOW) and not view.senses.handover_near else None


@mode(when=quarry, priority=130, interrupts=ACTIONS, seconds=45, paused_by_stay=True)
async def hunting(limbs: Limbs, view: View) -> Outcome:
    """Kill a wild animal for its meat when hungry with nothing to eat."""
    prey = quarry(view)
    assert prey
    return await limbs.perform(Attack(id=prey.id))
