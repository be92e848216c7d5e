from minehive_proto.basics import Outcome
from minehive_proto.skills.fighting import Flee
from minehive_runtime.body_link.limbs import Limbs
from minehive_runtime.modes.catalogue import ALL, mode
from minehive_runtime.modes.diet import BADLY_HURT
from minehive_runtime.modes.fights import FLEE_BLOCKS, has_the_odds, pressing
from minehive_runtime.modes.view import View

# Monsters that a bot does not stand up to, and how near it lets them come.
DREADED = {"creeper": 6, "warden": 16, "wither": 16, "ravager": 10}


def is_afraid(view: View) -> bool:
    """A guard stands up to creepers and to bad odds, until it is badly hurt."""
    unbidden = (each for each in view.senses.monsters if not each.is_hunted)
    dreaded = [each.name for each in unbidden if each.distance <= DREADED.get(each.name, -1)]
    if any(name != "creeper" or not view.is_guarding for name in dreaded):
        return True
    if view.is_besieging:  # running would turn its back on the fireballs
        return False
    foes = pressing(view)
    if view.health <= BADLY_HURT:
        return not view.is_safe(6) or any(foe.shoots for foe in foes)
    return bool(foes) and not view.is_guarding and not has_the_odds(view, foes)


@mode(when=is_afraid, priority=120, interrupts=(ALL, "hunting"), cooldown=0, max_backoff=8, paused_by_stay=True)
async def cowardice(limbs: Limbs, view: View) -> Outcome:
    """Run from attackers when health is low or the odds are bad, and from creepers."""
    return await limbs.perform(Flee(distance=FLEE_BLOCKS))
