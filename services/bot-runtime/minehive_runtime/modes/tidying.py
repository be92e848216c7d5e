from minehive_proto.basics import Outcome
from minehive_proto.skills.tidying import Tidy
from minehive_runtime.body_link.limbs import Limbs
from minehive_runtime.modes.catalogue import mode
from minehive_runtime.modes.view import View

# Time for a user to look at what was done, or to give the next order.
SETTLED_SECONDS = 60
DUSK = 12000
NIGHT_RADIUS = 4


def has_time_to_tidy(view: View) -> bool:
    """While items are reserved, a goal may still have a use for the bot's shaft and furnace."""
    is_idle = view.seconds_idle > SETTLED_SECONDS and not view.reserved
    return view.senses.untidy and is_idle and view.is_safe(16) and not view.senses.handover_near


@mode(when=has_time_to_tidy, priority=45, interrupts=(), seconds=120, cooldown=2)
async def tidying(limbs: Limbs, view: View) -> Outcome:
    """When idle, close the bot's holes, take down its pillars, tables and furnaces, and fell and replant cut trees."""
    is_night = view.senses.time_of_day >= DUSK
    return await limbs.perform(Tidy(radius=NIGHT_RADIUS, leaves_cover=False) if is_night else Tidy())
