"""Crafting and smelting, at a station nearby or at the bot's own, which it takes along again."""

from typing import Any

from minehive_game.crafting import fuels_among, lacking, layouts
from minehive_proto.basics import Outcome, Position, describe_items
from minehive_proto.hive.belongings import Permit
from minehive_runtime.commands.catalogue import action
from minehive_runtime.commands.order import Count, ItemName, Order
from minehive_runtime.turns.own_account import noted

SMELT_SECONDS = 7 * 3600  # a full inventory, at 10 s for each item


class _Station:
    """Runs a skill, and puts down the bot's own table or furnace if the skill finds none."""

    def __init__(self, order: Order, item: str, role: str) -> None:
        self._order = order
        self._item = item
        self._role = role
        self._placed: Position | None = None

    async def act(self, skill: str, **args: Any) -> Outcome:
        limbs = self._order.limbs
        outcome = await limbs.act(skill, **args, **{self._role: self._placed})
        # A furnace that goes missing in mid-job has had the items put in already.
        is_lacking = outcome.data.get("code") == f"needs_{self._role}" and not outcome.data.get(self._role)
        if not is_lacking or self._placed or self._item not in self._order.body.senses.inventory:
            return outcome
        placing = await limbs.act("place", item=self._item)
        if placing.status != "done":
            return placing
        self._placed = Position.model_validate(placing.data["position"])
        return await self.act(skill, **args)

    async def pack_up(self, outcome: Outcome) -> Outcome:
        if self._placed is None:
            return outcome
        remark = f" The bot's {self._role} was left at {self._placed}."
        if not outcome.data.get("left") and not outcome.data.get("holds_others"):
            digging = await self._order.limbs.act("dig", position=self._placed, permit=Permit())
            if digging.status == "done":
                return outcome
            remark += f" {digging.text}" if digging.status == "failed" else ""
        return outcome.model_copy(update={"text": outcome.text + remark})


@action
async def craft_recipe(order: Order, recipe_name: ItemName, num: Count = 1) -> Outcome:
    """Run a recipe this many times, from what the bot carries. Uses a table nearby or its own."""
    plan = layouts(recipe_name, num, order.body.senses.inventory, order.game)
    if not plan:
        return _failed("missing_items", lacking(recipe_name, order.body.senses.inventory, order.game))

    table = _Station(order, "crafting_table", "table")
    made = 0
    for layout in plan:
        last = await table.act("craft", item=recipe_name, grid=layout.grid, runs=layout.runs, count=layout.count)
        made += last.data.get("gained", 0)
        if last.status != "done":
            break

    remarks = [f"Crafted {made} {recipe_name}."]
    status, data = last.status, {"gained": {recipe_name: made} if made else {}}
    if status != "done":
        remarks.append(last.text)
        data = last.data | data
    elif (runs := sum(layout.runs for layout in plan)) < num:
        status = "failed"
        remarks.append(f"That is {runs} of {num} runs. {lacking(recipe_name, order.body.senses.inventory, order.game)}")
    return await table.pack_up(Outcome(status=status, text=" ".join(remarks), data=data))


@action(seconds=SMELT_SECONDS)
async def smelt_item(order: Order, item_name: ItemName, num: Count = 1) -> Outcome:
    """Smelt or cook this many of an input, such as raw_iron, with carried fuel in a furnace nearby or its own."""
    carried = order.body.senses.inventory
    if item_name not in order.game.smelting:
        inputs = [item for item, smelting in order.game.smelting.items() if smelting.result == item_name]
        meant = max(inputs, key=lambda item: (item in carried, item.startswith("raw_")), default=None)
        return _failed("unknown", f"{item_name} cannot be smelted." + (f" Name the input: {meant}." if meant else ""))
    if (held := carried.get(item_name, 0)) < num:
        return _failed("missing_items", f"The bot has only {held} of {num} {item_name}.")

    furnace = _Station(order, "furnace", "furnace")
    result = order.game.smelting[item_name].result
    fuels = fuels_among(carried, order.game)
    outcome = await furnace.act("smelt", item=item_name, result=result, count=num, fuels=fuels)
    return await furnace.pack_up(_with_what_is_left(noted(order.body, "furnace", outcome)))


def _with_what_is_left(outcome: Outcome) -> Outcome:
    """However the smelting ended: whatever cuts it short words its own reason."""
    if not (left := outcome.data.get("left")):
        return outcome
    place = Position.model_validate(outcome.data["furnace"])
    remark = f"{describe_items(left)} stayed in the furnace at {place}; !clearFurnace or a later goal fetches that."
    return outcome.model_copy(update={"text": f"{outcome.text} {remark}"})


@action
async def clear_furnace(order: Order) -> Outcome:
    """Take everything out of the nearest furnace within 32."""
    return noted(order.body, "furnace", await order.limbs.act("clearFurnace"))


def _failed(code: str, text: str) -> Outcome:
    return Outcome(status="failed", text=text, data={"code": code, "gained": {}})
