from minehive_proto.basics import Outcome
from minehive_proto.skills.handling import Equip
from minehive_runtime.body_link.limbs import Limbs
from minehive_runtime.modes.catalogue import mode
from minehive_runtime.modes.view import View


def spare_piece(view: View) -> str | None:
    return next(filter(view.may_spend, view.senses.better_armor), None)


@mode(when=spare_piece, priority=60, seconds=10, cooldown=0.25)
async def armor_wearing(limbs: Limbs, view: View) -> Outcome:
    """Put on the best armour that the bot carries."""
    piece = spare_piece(view)
    assert piece
    return await limbs.perform(Equip(item=piece))
