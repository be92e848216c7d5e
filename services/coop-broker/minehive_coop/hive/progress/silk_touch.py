"""What the bot that enchants a pickaxe needs next."""

from collections.abc import Sequence

from minehive_coop.hive.progress.plan_progress import StepRecord
from minehive_proto.agents.messages import Observation
from minehive_proto.basics import Items
from minehive_proto.skills.anvil import ApplyBook, Repair
from minehive_proto.skills.enchanting import Enchant

TABLE, SHELF, LAPIS = "enchanting_table", "bookshelf", "lapis_lazuli"
# The weakest that digs every ore, and the cheapest thing that can be enchanted.
PICKAXE, SCRAP = "iron_pickaxe", "wooden_shovel"
# With fewer, the table's best offer is mostly too weak for Silk Touch. With more, it asks for more levels.
SHELVES = 6
# A try costs one level, and low levels are cheap. But the top offer may ask for up to five.
TRYING_LEVEL = 10
TRIES = 7
ANVIL = "anvil"
# For the book, and for four pieces of material.
ANVIL_LEVEL = 4
# Netherite is spent only on an order.
MENDING = {"iron_pickaxe": "iron_ingot", "diamond_pickaxe": "diamond"}
MOST_LAPIS_FOR_AN_OFFER = 3
# Coal ore gives one point on average, and a load of coal should fit in an inventory.
MOST_COAL = 256


def points_at(level: int) -> int:
    """All the experience that it takes."""
    return sum(9 * each - 158 if each >= 30 else 5 * each - 38 if each >= 15 else 2 * each + 7 for each in range(level))


def level_for_next_visit(bot: str, past: Sequence[StepRecord]) -> tuple[int, int]:
    """And how many tries to prepare for. An offer stands until its bot enchants something."""
    visits = [(work, r.data) for r in past if r.step.bot == bot and isinstance(work := r.step.work, Enchant) and r.data]
    result = visits[-1][0].result_of(visits[-1][1]) if visits else None
    if result and result.level_needed and not result.is_enchanted:
        return result.level_needed, 0
    return TRYING_LEVEL, TRIES


def anvil_work(view: Observation) -> tuple[Repair | ApplyBook, Items] | None:
    """What would give the bot Silk Touch at an anvil, and what it has to hold for that. One pickaxe stays plain."""
    if material := MENDING.get(view.spent_silk_touch):
        return Repair(item=view.spent_silk_touch), {material: 4}
    return (ApplyBook(item=PICKAXE, enchantment="silk_touch"), {PICKAXE: 2}) if view.has_silk_book else None


def level_for_anvil(past: Sequence[StepRecord]) -> int:
    """What has been through one before costs more."""
    asked = (work.result_of(r.data).level_needed for r in past if isinstance(work := r.step.work, Repair | ApplyBook))
    return max([ANVIL_LEVEL, *asked])


def coal_for(level: int, view: Observation) -> int:
    return min(MOST_COAL, max(0, points_at(level) - points_at(view.level)))


def supplies_for(tries: int, view: Observation) -> Items:
    """One pickaxe is enchanted, and one stays plain. Scrap that is held may be spent already, so it does not count."""
    scrap = {SCRAP: view.inventory.get(SCRAP, 0) + tries} if tries else {}
    return {PICKAXE: 2, LAPIS: tries + MOST_LAPIS_FOR_AN_OFFER, **scrap}
