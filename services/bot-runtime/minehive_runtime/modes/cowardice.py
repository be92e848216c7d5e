from minehive_proto.basics import Outcome
from minehive_proto.skills.fighting import Flee
from minehive_runtime.body_link.limbs import Limbs
from minehive_runtime.modes.catalogue import ALL, mode
from minehive_runtime.modes.diet import BADLY_HURT
from minehive_runtime.modes.view import View

FLEE_BLOCKS = 20
# Monsters that a bot does not stand up to, and how near it lets them come.
DREADED = {"creeper": 6, "warden": 16, "wither": 16, "ravager": 10}


def is_afraid(view: View) -> bool:
    if any(monster.distance <= DREADED.get(monster.name, -1) for monster in view.senses.monsters):
        return True
    return view.health <= BADLY_HURT and not view.is_safe(6)


@mode(when=is_afraid, priority=120, interrupts=(ALL, "hunting"), cooldown=0, max_backoff=8, paused_by_stay=True)
async def cowardice(limbs: Limbs, view: View) -> Outcome:
    """Run from attackers when health is low, and from creepers always."""
    return await limbs.perform(Flee(distance=FLEE_BLOCKS))
