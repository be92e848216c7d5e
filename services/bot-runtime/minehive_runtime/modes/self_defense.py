from minehive_proto.basics import Outcome
from minehive_proto.skills.fighting import Flee
from minehive_runtime.body_link.frames import SeenEntity
from minehive_runtime.body_link.limbs import Limbs
from minehive_runtime.modes.catalogue import ALL, mode
from minehive_runtime.modes.fights import FLEE_BLOCKS, defence, friends_attacker, pressing
from minehive_runtime.modes.view import View


def enemy(view: View) -> SeenEntity | None:
    """Its own odds are not looked at: cowardice comes first, so a weak bot fights only if it cannot or may not flee."""
    by_player = view.senses.hurt is not None and view.senses.hurt.by_player
    attacker = None if by_player else view.attacker
    if view.is_besieging and attacker and attacker.name == "blaze":
        return None
    if view.is_guarding:  # a guard chooses among the monsters by itself
        return attacker if attacker and all(each.id != attacker.id for each in view.senses.monsters) else None
    hunted = {each.id for each in view.senses.monsters if each.is_hunted}
    if own := next((each for each in (attacker, *pressing(view)) if each and each.id not in hunted), None):
        return own
    return None if view.handing_over else friends_attacker(view)


@mode(when=enemy, priority=110, interrupts=(ALL, "hunting"), seconds=60, cooldown=0, max_backoff=4, paused_by_stay=True)
async def self_defense(limbs: Limbs, view: View) -> Outcome:
    """Fight a mob that attacks the bot or a friend, or a monster that is about to. Players are never hit back."""
    target = enemy(view)
    assert target
    outcome = await limbs.perform(defence(view, target))
    if outcome.code == "no_path" and any(foe.id == target.id and foe.shoots for foe in pressing(view)):
        return await limbs.perform(Flee(distance=FLEE_BLOCKS))
    return outcome
