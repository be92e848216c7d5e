from minehive_proto.basics import Outcome
from minehive_proto.skills.camping import HuntSpare
from minehive_runtime.body_link.limbs import Limbs
from minehive_runtime.modes.camping import ERRAND_SECONDS, RETRY_SECONDS, come_back, may_forage, may_search
from minehive_runtime.modes.catalogue import mode
from minehive_runtime.modes.diet import HARMFUL, LAST_RESORT
from minehive_runtime.modes.view import View

# Food points. A bot that only waits uses next to none, and this heals it after a fight.
PROVISIONS = 9


def lacks_food(view: View) -> bool:
    senses = view.senses
    wholesome = senses.foods.keys() - HARMFUL - LAST_RESORT
    return sum(senses.foods[name] * senses.inventory.get(name, 0) for name in wholesome) < PROVISIONS


@mode(
    when=lambda view: may_forage(view) and lacks_food(view),
    priority=42,
    interrupts=(),
    is_absorbing=True,
    seconds=ERRAND_SECONDS,
    cooldown=5,
    max_backoff=RETRY_SECONDS,
)
async def food_gathering(limbs: Limbs, view: View) -> Outcome:
    """When idle by day with little food, hunt one animal of a wild herd, and leave a pair."""
    searches = may_search(view)
    outcome = await limbs.perform(HuntSpare(searches=searches))
    has_stayed = outcome.code == "not_allowed" or (outcome.code == "none_nearby" and not searches)
    return outcome if has_stayed else await come_back(limbs, view, outcome)
