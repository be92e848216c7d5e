from minehive_proto.basics import Outcome
from minehive_proto.skills.fighting import Defend
from minehive_runtime.body_link.frames import SeenEntity
from minehive_runtime.body_link.limbs import Limbs
from minehive_runtime.modes.catalogue import ALL, mode
from minehive_runtime.modes.view import View

GUARD_BLOCKS = 5


def enemy(view: View) -> SeenEntity | None:
    """Health is not looked at: cowardice comes first, so a weak bot fights only if it cannot or may not flee."""
    by_player = view.senses.hurt is not None and view.senses.hurt.by_player
    return (None if by_player else view.attacker) or view.monster_within(GUARD_BLOCKS)


@mode(when=enemy, priority=110, interrupts=(ALL, "hunting"), seconds=60, cooldown=0, max_backoff=4, paused_by_stay=True)
async def self_defense(limbs: Limbs, view: View) -> Outcome:
    """Fight a mob that attacks, or a monster that is about to. Players are never hit back."""
    target = enemy(view)
    assert target
    return await limbs.perform(Defend(id=target.id))
