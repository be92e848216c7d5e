"""Crafting, smelting and anvil work, at a station nearby or at the bot's own, which it takes along again."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from minehive_game.crafting import Layout, fuels_among, lacking, layouts
from minehive_proto.basics import Outcome, Position, describe_items
from minehive_proto.skills.anvil import ApplyBook, Repair
from minehive_proto.skills.building import PlaceBlock
from minehive_proto.skills.gathering import Dig
from minehive_proto.skills.making import AtFurnace, ClearFurnace, Craft, Smelt
from minehive_proto.skills.skill import Code, R, Report, Skill
from minehive_proto.world.belongings import Permit
from minehive_runtime.commands.catalogue import action
from minehive_runtime.order import Count, ItemName, Order
from minehive_runtime.prompting.own_account import noted

SMELT_SECONDS = 7 * 3600  # a full inventory, at 10 s for each item
ANVILS = ("anvil", "chipped_anvil", "damaged_anvil")


@dataclass
class _Station:
    """Runs a skill, and puts down the bot's own station if the skill finds none."""

    _order: Order
    _item: str
    _role: str
    _placed: Position | None = None

    async def perform(
        self, skill_at: Callable[[Position | None], Skill[R, Code]], lacks_it: Callable[[Report[R, Code]], bool]
    ) -> Report[R, Code]:
        limbs = self._order.limbs
        report = await limbs.perform(skill_at(self._placed))
        if not lacks_it(report) or self._placed or self._item not in self._order.senses.inventory:
            return report
        placing = await limbs.perform(PlaceBlock(item=self._item))
        if placing.status != "done":
            return report.model_copy(update={"status": placing.status, "text": placing.text, "data": placing.data})
        self._placed = placing.result.position
        return await limbs.perform(skill_at(self._placed))

    async def pack_up(self, outcome: Outcome) -> Outcome:
        if self._placed is None:
            return outcome
        remark = f" The bot's {self._role} was left at {self._placed}."
        if not outcome.data.get("left") and not outcome.data.get("holds_others"):
            digging = await self._order.limbs.perform(Dig(position=self._placed), Permit())
            if digging.status == "done":
                return outcome
            remark += f" {digging.text}" if digging.status == "failed" else ""
        return outcome.model_copy(update={"text": outcome.text + remark})


@action
async def craft_recipe(order: Order, recipe_name: ItemName, num: Count = 1) -> Outcome:
    """Run a recipe this many times, from what the bot carries. Uses a table nearby or its own."""
    plan = layouts(recipe_name, num, order.senses.inventory, order.game)
    if not plan:
        return _failed("missing_items", lacking(recipe_name, order.senses.inventory, order.game))

    table = _Station(order, "crafting_table", "table")
    made = 0
    for layout in plan:
        last = await table.perform(partial(_craft, recipe_name, layout), lambda report: report.code == "needs_table")
        made += last.result.gained
        if last.status != "done":
            break

    remarks = [f"Crafted {made} {recipe_name}."]
    status, data = last.status, {"gained": {recipe_name: made} if made else {}}
    if status != "done":
        remarks.append(last.text)
        data = last.data | data
    elif (runs := sum(layout.runs for layout in plan)) < num:
        status = "failed"
        remarks.append(f"That is {runs} of {num} runs. {lacking(recipe_name, order.senses.inventory, order.game)}")
    return await table.pack_up(Outcome(status=status, text=" ".join(remarks), data=data))


def _craft(item: str, layout: Layout, table: Position | None) -> Craft:
    return Craft(item=item, grid=layout.grid, runs=layout.runs, count=layout.count, table=table)


@action(seconds=SMELT_SECONDS)
async def smelt_item(order: Order, item_name: ItemName, num: Count = 1) -> Outcome:
    """Smelt or cook this many of an input, such as raw_iron, with carried fuel in a furnace nearby or its own."""
    carried = order.senses.inventory
    if item_name not in order.game.smelting:
        inputs = [item for item, smelting in order.game.smelting.items() if smelting.result == item_name]
        meant = max(inputs, key=lambda item: (item in carried, item.startswith("raw_")), default=None)
        return _failed("unknown", f"{item_name} cannot be smelted." + (f" Name the input: {meant}." if meant else ""))
    if (held := carried.get(item_name, 0)) < num:
        return _failed("missing_items", f"The bot has only {held} of {num} {item_name}.")

    furnace = _Station(order, "furnace", "furnace")
    result = order.game.smelting[item_name].result
    fuels = fuels_among(carried, order.game)
    outcome = await furnace.perform(
        lambda placed: Smelt(item=item_name, result=result, count=num, fuels=fuels, furnace=placed),
        # A furnace that goes missing in mid-job has had the items put in already.
        lambda report: report.code == "needs_furnace" and not report.result.furnace,
    )
    return await furnace.pack_up(noted(order.body, "furnace", _with_what_is_left(outcome)))


def _with_what_is_left(outcome: Report[AtFurnace, str]) -> Outcome:
    """However the smelting ended: whatever cuts it short words its own reason."""
    left, place = outcome.result.left, outcome.result.furnace
    if not left:
        return outcome
    remark = f"{describe_items(left)} stayed in the furnace at {place}; !clearFurnace or a later goal fetches that."
    return outcome.model_copy(update={"text": f"{outcome.text} {remark}"})


@action
async def clear_furnace(order: Order) -> Outcome:
    """Take everything out of the nearest furnace within 32."""
    return noted(order.body, "furnace", await order.limbs.perform(ClearFurnace()))


@action
async def repair_item(order: Order, item_name: ItemName) -> Outcome:
    """Mend a worn tool or armour at an anvil nearby or its own. It takes levels, and carried material."""
    return await _at_anvil(order, Repair(item=item_name))


@action
async def apply_book(order: Order, item_name: ItemName, enchantment: str = "") -> Outcome:
    """Put a carried enchanted book onto an item, at an anvil nearby or its own. It takes levels."""
    name = enchantment.strip().lower().removeprefix("minecraft:").replace(" ", "_")
    return await _at_anvil(order, ApplyBook(item=item_name, enchantment=name))


async def _at_anvil(order: Order, work: Repair | ApplyBook) -> Outcome:
    anvil = _Station(order, next(filter(order.senses.inventory.get, ANVILS), ANVILS[0]), "anvil")
    outcome = await anvil.perform(
        lambda placed: work.model_copy(update={"anvil": placed}), lambda report: report.code == "needs_anvil"
    )
    return await anvil.pack_up(outcome)


def _failed(code: str, text: str) -> Outcome:
    return Outcome(status="failed", text=text, data={"code": code, "gained": {}})
