from minehive_proto.basics import Outcome
from minehive_proto.skills.tidying import Tidy
from minehive_runtime.body_link.limbs import Limbs
from minehive_runtime.modes.catalogue import mode
from minehive_runtime.modes.view import View

# After the bot's last step of a plan: time for the next plan or goal to come, and then for the rest of the team to end.
BETWEEN_GOALS_SECONDS = 5
AFTER_GOAL_SECONDS = 20
# After another step: the bot waits for a partner, or the goal has been called off.
BETWEEN_STEPS_SECONDS = 10
# After anything else: time for a user to look at what was done and give the next order.
SETTLED_SECONDS = 60
EVENING, DUSK, DAWN = 10000, 12000, 23500
NEAR_RADIUS = 24
EVENING_RADIUS = 64


def chores(view: View) -> Tidy | None:
    """A bot that a goal may soon need stays near, and leaves the tables and furnaces."""
    patience = BETWEEN_STEPS_SECONDS if view.was_on_step else SETTLED_SECONDS
    if view.seconds_idle <= (BETWEEN_GOALS_SECONDS if view.is_through else patience):
        return None
    is_awaited = bool(view.reserved) and not view.is_through
    time = view.senses.time_of_day
    tidy = Tidy(spared=sorted(view.reserved), takes_stations=not is_awaited, helps=view.was_on_step)
    if view.seconds_idle <= (AFTER_GOAL_SECONDS if view.is_through else SETTLED_SECONDS):
        tidy = tidy.model_copy(update={"radius": NEAR_RADIUS, "takes_stations": False})
    if DUSK <= time < DAWN:
        return tidy.model_copy(update={"radius": NEAR_RADIUS, "leaves_cover": False})
    return tidy.model_copy(update={"radius": min(tidy.radius, EVENING_RADIUS)}) if EVENING <= time < DUSK else tidy


def has_time_to_tidy(view: View) -> bool:
    return view.senses.untidy and view.is_safe(16) and not view.senses.handover_near and chores(view) is not None


@mode(when=has_time_to_tidy, priority=45, interrupts=(), is_absorbing=True, seconds=120, cooldown=2, max_backoff=5)
async def tidying(limbs: Limbs, view: View) -> Outcome:
    """When idle, close the bot's holes, take down its pillars, tables and furnaces, and fell and replant cut trees."""
    return await limbs.perform(chores(view) or Tidy())
