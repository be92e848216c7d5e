from collections import Counter

from minehive_proto.basics import Outcome
from minehive_proto.skills.building import PlaceBlock
from minehive_proto.skills.camping import CutWood
from minehive_proto.skills.gathering import Dig
from minehive_proto.skills.making import Craft
from minehive_runtime.body_link.limbs import Limbs
from minehive_runtime.modes.camping import ERRAND_SECONDS, RETRY_SECONDS, come_back, may_forage, may_search
from minehive_runtime.modes.catalogue import mode
from minehive_runtime.modes.view import View

SWORD = "wooden_sword"
TABLE = "crafting_table"


def is_unarmed(view: View) -> bool:
    return not any(item.endswith(("_sword", "_axe")) for item in view.senses.inventory)


def next_step(own: Counter[str], *, has_table: bool) -> CutWood | Craft:
    """Towards a sword, from nothing but what the bot has got for itself."""
    planks = [item for item in own.elements() if item.endswith("_planks")]
    if len(planks) < (2 if has_table else 4):
        if log := next((item for item in +own if item.endswith("_log")), None):
            return Craft(item=log.replace("_log", "_planks"), count=4, runs=1, grid=[[log]])
        return CutWood()
    if not has_table:
        return Craft(item=TABLE, count=1, runs=1, grid=[[*planks[:2]], [*planks[2:4]]])
    if own["stick"] < 1:
        return Craft(item="stick", count=4, runs=1, grid=[[planks[0]], [planks[1]]])
    return Craft(item=SWORD, count=1, runs=1, grid=[[planks[0]], [planks[1]], ["stick"]])


async def craft_at_own_table(limbs: Limbs, craft: Craft) -> Outcome:
    placing = await limbs.perform(PlaceBlock(item=TABLE))
    if placing.status != "done" or not (table := placing.result.position):
        return placing
    outcome = await limbs.perform(craft.model_copy(update={"table": table}))
    await limbs.perform(Dig(position=table))
    return outcome


@mode(
    when=lambda view: may_forage(view) and is_unarmed(view),
    priority=43,
    interrupts=(),
    is_absorbing=True,
    seconds=ERRAND_SECONDS,
    cooldown=5,
    max_backoff=RETRY_SECONDS,
)
async def weapon_making(limbs: Limbs, view: View) -> Outcome:
    """When idle by day with no sword or axe, make a wooden sword from a wild tree."""
    return await make_sword(limbs, view, CutWood(searches=may_search(view)))


async def make_sword(limbs: Limbs, view: View, cut: CutWood) -> Outcome:
    own, has_table = view.foraged, TABLE in view.senses.inventory
    while (step := next_step(own, has_table=has_table)).gains != {SWORD: 1}:
        if isinstance(step, CutWood):
            cutting = await limbs.perform(cut)
            own.update(cutting.result.gained)
            if cutting.status != "done":
                return await come_back(limbs, view, cutting)
            continue
        if (crafting := await limbs.perform(step)).status != "done":
            return await come_back(limbs, view, crafting)
        own.update(step.gains)
        own.subtract(step.spends)
        has_table |= step.item == TABLE
    assert isinstance(step, Craft)
    return await come_back(limbs, view, await craft_at_own_table(limbs, step))
