"""What the modes share with which an idle bot looks after itself."""

from minehive_game.smelting import TICKS_PER_SECOND
from minehive_proto.basics import OVERWORLD, Outcome
from minehive_proto.skills.walking import Go
from minehive_runtime.body_link.limbs import Limbs
from minehive_runtime.modes.view import View

SUNSET = 12000
AFTERNOON = 6500
ERRAND_SECONDS = 90
BACK_SECONDS = 40
# Trees and herds do not come quickly to where there were none. One try still falls into each afternoon.
RETRY_SECONDS = 120
# After a login, an order or a word. With a person near, the next order is likelier to come.
ALONE_SECONDS = 60
IN_COMPANY_SECONDS = 180
BACK_WITHIN = 3


def is_at_risk(view: View) -> bool:
    senses = view.senses
    return senses.game_mode == "survival" and senses.difficulty != "peaceful" and senses.dimension == OVERWORLD


def is_dark(view: View) -> bool:
    """Monsters spawn in a thunderstorm too."""
    return view.senses.time_of_day >= SUNSET or view.senses.weather == "thunder"


def may_forage(view: View) -> bool:
    """While items are reserved, a goal may still count on the bot and on what it holds."""
    senses = view.senses
    has_daylight = not is_dark(view) and senses.time_of_day + ERRAND_SECONDS * TICKS_PER_SECOND <= SUNSET
    is_left_alone = view.seconds_since_called > (IN_COMPANY_SECONDS if senses.person_near else ALONE_SECONDS)
    is_free = is_left_alone and not view.reserved and not senses.handover_near
    return is_at_risk(view) and has_daylight and is_free and view.is_safe(16)


def may_search(view: View) -> bool:
    """A bot walks out of sight only when the night draws near, and nobody is there to miss it."""
    return view.senses.time_of_day >= AFTERNOON and not view.senses.person_near


async def come_back(limbs: Limbs, view: View, outcome: Outcome) -> Outcome:
    """A player finds the bot where they left it, even after an errand that used up its time."""
    limbs.extend(BACK_SECONDS)
    await limbs.perform(Go(position=view.senses.position, within=BACK_WITHIN))
    return outcome
