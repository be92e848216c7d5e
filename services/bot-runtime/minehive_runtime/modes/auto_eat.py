from minehive_proto.basics import Outcome
from minehive_proto.skills.surviving import Eat
from minehive_runtime.body_link.limbs import Limbs
from minehive_runtime.modes.catalogue import ALL, mode
from minehive_runtime.modes.diet import best_food, is_hungry
from minehive_runtime.modes.view import View


def wants_to_eat(view: View) -> bool:
    has_time = not (view.handing_over or view.is_besieging) and view.is_safe(6)
    return is_hungry(view) and best_food(view) is not None and has_time


@mode(when=wants_to_eat, priority=20, interrupts=ALL, seconds=10, cooldown=0)
async def auto_eat(limbs: Limbs, view: View) -> Outcome:
    """Eat from the inventory when hungry."""
    food = best_food(view)
    assert food
    return await limbs.perform(Eat(item=food))
