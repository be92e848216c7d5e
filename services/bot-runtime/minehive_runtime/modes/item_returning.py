from minehive_proto.basics import Outcome
from minehive_proto.skills.giving import GiveBack
from minehive_runtime.body_link.limbs import Limbs
from minehive_runtime.modes.catalogue import mode
from minehive_runtime.modes.item_collecting import is_settled
from minehive_runtime.modes.view import View


@mode(
    when=lambda view: view.senses.owner_near and is_settled(view) and view.is_safe(8),
    priority=85,
    seconds=90,
    cooldown=2,
    paused_by_stay=True,
)
async def item_returning(limbs: Limbs, view: View) -> Outcome:
    """Give players back the things of theirs that the bot has picked up by accident."""
    assert view.senses.owner_near
    return await limbs.perform(GiveBack(player=view.senses.owner_near))
