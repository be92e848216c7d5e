from collections import Counter

from minehive_proto.basics import Outcome
from minehive_proto.skills.gathering import Collect
from minehive_proto.skills.making import Craft
from minehive_runtime.body_link.limbs import Limbs
from minehive_runtime.modes.catalogue import ACTIONS, mode
from minehive_runtime.modes.view import View
from minehive_runtime.modes.weapon_making import TABLE, craft_at_own_table

ROCKS = ("cobblestone", "cobbled_deepslate", "blackstone")
BEDS = ["stone", "deepslate", "blackstone"]
HEAD = 3


def crafts_for(held: Counter[str]) -> list[Craft]:
    """Those that end in a pickaxe, of stone if possible. None if there is too little wood."""
    own, crafts = held.copy(), list[Craft]()

    def make(item: str, count: int, grid: list[list[str | None]]) -> None:
        crafts.append(Craft(item=item, count=count, runs=1, grid=grid))
        own.update(crafts[-1].gains)
        own.subtract(crafts[-1].spends)

    def planks(count: int) -> list[str]:
        while len(found := [item for item in own.elements() if item.endswith("_planks")]) < count:
            if not (log := next((item for item in +own if item.endswith("_log")), None)):
                return []
            make(log.removeprefix("stripped_").replace("_log", "_planks"), 4, [[log]])
        return found[:count]

    if own["stick"] < 2:
        if not (pair := planks(2)):
            return []
        make("stick", 4, [[pair[0]], [pair[1]]])
    rock = _rock(own)[:HEAD]
    head = rock if len(rock) == HEAD else planks(HEAD)
    own.subtract(head)
    if not own[TABLE] and (four := planks(4)):
        make(TABLE, 1, [[*four[:2]], [*four[2:]]])
    tool = "stone_pickaxe" if head is rock else "wooden_pickaxe"
    make(tool, 1, [[*head], [None, "stick", None], [None, "stick", None]])
    return crafts if head else []


def _rock(held: Counter[str]) -> list[str]:
    return [item for item in held.elements() if item in ROCKS]


def _at_hand(view: View) -> Counter[str]:
    """A goal can get its sticks again, but not while its bot is shut in the rock."""
    return Counter({item: n for item, n in view.senses.inventory.items() if view.was_on_step or view.may_spend(item)})


def is_due(view: View) -> bool:
    is_at_work = view.senses.pickaxe_spent and view.job and not (view.handing_over or view.is_guarding)
    return bool(is_at_work and view.is_safe(8) and crafts_for(_at_hand(view) + Counter({ROCKS[0]: HEAD})))


@mode(when=is_due, priority=75, interrupts=ACTIONS, seconds=45, cooldown=5, paused_by_stay=True)
async def tool_making(limbs: Limbs, view: View) -> Outcome:
    """When its last pickaxe wears out at work, make another from the wood that it carries and the rock around."""
    held = _at_hand(view)
    if (lacking := HEAD - len(_rock(held))) > 0:
        held.update((await limbs.perform(Collect(blocks=BEDS, count=lacking))).result.gained)
    if not (crafts := crafts_for(held)):
        return Outcome(status="failed", text="There is neither rock nor wood enough for a pickaxe.")
    for craft in crafts[:-1]:
        if (outcome := await limbs.perform(craft)).status != "done":
            return outcome
    if TABLE in held or any(craft.item == TABLE for craft in crafts):
        return await craft_at_own_table(limbs, crafts[-1])
    return await limbs.perform(crafts[-1])
