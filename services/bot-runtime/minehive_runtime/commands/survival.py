from typing import Annotated

from pydantic import Field

from minehive_proto.basics import Outcome, Text
from minehive_proto.profiles.profile import GameName
from minehive_proto.skills.fighting import Attack, AttackPlayer
from minehive_proto.skills.handling import RunCode
from minehive_proto.skills.surviving import Eat
from minehive_proto.skills.walking import MoveAway, Stay
from minehive_runtime.commands.catalogue import action, query
from minehive_runtime.modes.diet import best_food
from minehive_runtime.modes.view import View
from minehive_runtime.order import Distance, ItemName, Order, Refusal

CODE_SECONDS = 120
DAY_SECONDS = 24 * 3600

Name = Annotated[GameName, Field(max_length=64)]


@action
async def attack(order: Order, type: Name, spare: bool = True) -> Outcome:
    """Kill the nearest mob of a type within 24 and pick up its drops. Unless spare is false, animals that are penned,
    named, tame, on a lead or young are left alone."""
    if type == "player":
        raise Refusal('Name the player: !attackPlayer("player_name")')
    return await order.limbs.perform(Attack(type=type, spare=spare))


@action
async def attack_player(order: Order, player_name: str) -> Outcome:
    """Fight a player until it is dead or more than 24 away."""
    return await order.limbs.perform(AttackPlayer(player=order.player(player_name)))


@action
async def consume(order: Order, item_name: ItemName) -> Outcome:
    """Eat or drink one of an item."""
    return await order.limbs.perform(Eat(item=item_name))


@action
async def eat(order: Order, item_name: ItemName | None = None) -> Outcome:
    """Eat one of an item, or else the best food that the bot carries."""
    if food := item_name or best_food(View(order.senses)):
        return await order.limbs.perform(Eat(item=food))
    return Outcome(status="failed", text="There is no wholesome food in the inventory.", data={"code": "missing_items"})


@action
async def move_away(order: Order, distance: Distance) -> Outcome:
    """Walk this far in any direction."""
    return await order.limbs.perform(MoveAway(distance=distance))


@action(seconds=DAY_SECONDS)
async def stay(order: Order, type: Annotated[int, Field(ge=-1, lt=DAY_SECONDS)]) -> Outcome:
    """Stay in place for this many seconds, or with -1 until the next order, whatever happens."""
    if type == -1:
        order.goes_on("Staying here until the next order.")
    with order.reflexes.paused(*(mode.name for mode in order.reflexes.modes if mode.paused_by_stay)):
        return await order.limbs.perform(Stay(seconds=None if type == -1 else type))


@action
async def set_mode(order: Order, mode_name: Name, on: bool) -> Outcome:
    """Switch a mode on or off. The bot keeps the switch."""
    known = order.reflexes.switches()
    if mode_name not in known:
        raise Refusal(f"There is no mode {mode_name!r}. The modes are {', '.join(known)}.")
    order.notebook.update(modes=order.notebook.notes.modes | {mode_name: on})
    return Outcome(status="done", text=f"{mode_name} is now {_word(on)}.", data={"mode": mode_name, "on": on})


@query
async def modes(order: Order, mode_name: Name = "") -> Outcome:
    """Which modes are on and which are off, in order of priority, or what one of them does."""
    listed = order.reflexes.overview()
    on, off = (", ".join(mode.name for mode in listed if mode.on == state) or "none" for state in (True, False))
    text = f"On: {on}. Off: {off}. !modes NAME explains one."
    if named := next((mode for mode in listed if mode.name == mode_name), None):
        switch = f'!setMode("{named.name}", {str(not named.on).lower()})'
        text = f"{named.name} ({_word(named.on)}): {named.description} {switch} switches it."
    facts = {mode.name: mode.model_dump(exclude={"name", "active"}) for mode in listed}
    return Outcome(status="done", text=text, data={"modes": facts})


@action(seconds=CODE_SECONDS)
async def run_code(order: Order, code: Text) -> Outcome:
    """Run raw JavaScript with bot, goals, Vec3, sleep and log (admins; needs allow_insecure_coding)."""
    order.require_admin()
    if not order.profile.allow_insecure_coding:
        raise Refusal("Raw code is off for this bot. Set allow_insecure_coding to true in its profile.")
    if not order.reflexes.switches()["cheat_mode"]:
        raise Refusal('cheat_mode is off. Switch it on with !setMode("cheat_mode", true)')
    return await order.limbs.perform(RunCode(code=code))


def _word(on: bool) -> str:
    return "on" if on else "off"
