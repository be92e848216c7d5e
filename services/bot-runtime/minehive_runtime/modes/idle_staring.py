from minehive_proto.basics import Outcome
from minehive_proto.skills.walking import Stare
from minehive_runtime.body_link.limbs import Limbs
from minehive_runtime.modes.catalogue import mode
from minehive_runtime.modes.view import View


@mode(when=lambda view: view.senses.company, priority=40, interrupts=(), seconds=10, cooldown=2)
async def idle_staring(limbs: Limbs, view: View) -> Outcome:
    """Watch whoever is near when there is nothing to do."""
    company = view.senses.company
    assert company
    return await limbs.perform(Stare(id=company.id))
