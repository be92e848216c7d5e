from collections import Counter
from typing import Any

from minehive_game.crafting import craftable as craftable_from
from minehive_proto import subjects
from minehive_proto.agents.messages import Empty
from minehive_proto.basics import Outcome, Place, describe_items
from minehive_proto.skills.looking import Entities, Nearby, Worn
from minehive_runtime.commands.catalogue import query
from minehive_runtime.order import Order

BLOCK_RADIUS = 8
TABLE_RADIUS = 16
MOB_RADIUS = 16
PLAYER_RADIUS = 64
VIEW_RADIUS = 512
TICKS_PER_HOUR = 1000
SUNRISE_HOUR = 6


@query
async def stats(order: Order) -> Outcome:
    """Position, health, food, surroundings, what the bot is doing, who is online and which modes are on."""
    senses = order.senses
    doing = order.reflexes.doing
    bots = await _other_bots(order)
    people = [name for name in senses.players if name != order.body.name and name not in bots]
    modes = [name for name, on in order.reflexes.switches().items() if on]
    text = (
        f"Position: {senses.position}. Game mode: {senses.game_mode}. Health: {senses.health or 0:g} of 20. "
        f"Food: {senses.food or 0:g} of 20. Biome: {senses.biome or 'unknown'}. Weather: {senses.weather}. "
        f"Time: {_clock(senses.time_of_day)}. Doing: {doing or 'nothing'}. Players: {_listed(people)}. "
        f"Bots: {_listed(list(bots))}. Modes on: {_listed(modes)}."
    )
    data = senses.model_dump(include={*_STATS}) | {"action": doing, "bots": list(bots), "modes": modes}
    return Outcome(status="done", text=text, data=data)


_STATS = ("position", "game_mode", "health", "food", "held", "biome", "weather", "time_of_day", "players")


@query
async def where(order: Order) -> Outcome:
    """Where the bot is, how far that is from you, and what it is doing."""
    seen = (await order.body.ask(Entities(radius=VIEW_RADIUS))).entities
    asker = next((each for each in seen if each.player and each.name == order.caller.name), None)
    distance = f", {asker.distance:.0f} blocks from you" if asker and order.caller.role != "guest" else ""
    text = f"I am at {order.senses.position}{distance}. Doing: {order.reflexes.doing or 'nothing'}."
    return Outcome(status="done", text=text, data=order.senses.model_dump(include={"position"}))


@query
async def inventory(order: Order) -> Outcome:
    """What the bot carries and wears."""
    worn = (await order.body.ask(Worn())).worn
    items = order.senses.inventory
    text = f"Inventory: {describe_items(items)}. Of these it wears: {_listed(worn)}."
    return Outcome(status="done", text=text, data={"inventory": items, "worn": worn})


@query
async def nearby_blocks(order: Order) -> Outcome:
    """The kinds of block within 8, and those below, at and above the bot."""
    seen = await order.body.ask(Nearby(radius=BLOCK_RADIUS))
    text = (
        f"Blocks nearby: {_listed(list(seen.blocks))}. Below: {seen.below}. At legs: {seen.legs}. "
        f"At head: {seen.head}. First overhead: {seen.overhead or 'none'}."
    )
    return Outcome(status="done", text=text, data=seen.model_dump())


@query
async def craftable(order: Order) -> Outcome:
    """The items that the bot can craft right now; a crafting table counts if carried or within 16."""
    nearby = (await order.body.ask(Nearby(radius=TABLE_RADIUS))).blocks
    carried = order.senses.inventory
    items = craftable_from(carried, order.game, has_table="crafting_table" in carried | nearby)
    return Outcome(status="done", text=f"Craftable: {_listed(items)}.", data={"craftable": items})


@query
async def entities(order: Order) -> Outcome:
    """Players within 64, the other bots, counts of mobs and dropped items within 16, and villagers' ids."""
    seen = (await order.body.ask(Entities(radius=PLAYER_RADIUS))).entities
    bots = list(await _other_bots(order))
    people = [entity.name for entity in seen if entity.player and entity.name not in bots]
    near = [{"name": e.name, **e.position.model_dump()} for e in seen if not e.player and e.distance <= MOB_RADIUS]
    mobs = dict(Counter(each["name"] for each in near))
    text = f"Players nearby: {_listed(people)}. Bots online: {_listed(bots)}. Nearby: {describe_items(mobs)}."
    data: dict[str, Any] = {"players": people, "bots": bots, "mobs": mobs, "near": near}
    if villagers := [
        {"id": e.id, "profession": e.profession} for e in seen if e.profession and e.distance <= MOB_RADIUS
    ]:
        text += " Villagers: " + ", ".join(f"{each['profession']} (id {each['id']})" for each in villagers) + "."
        data["villagers"] = villagers
    return Outcome(status="done", text=text, data=data)


@query
async def time(order: Order) -> Outcome:
    """The time of day in the game."""
    ticks = order.senses.time_of_day
    return Outcome(status="done", text=f"It is {_clock(ticks)}.", data={"time_of_day": ticks})


@query
async def weather(order: Order) -> Outcome:
    """The weather: clear, rain or thunder."""
    now = order.senses.weather
    return Outcome(status="done", text=f"Weather: {now}.", data={"weather": now})


@query
async def positions(order: Order) -> Outcome:
    """Where the swarm's bots are, and the players that this bot can see."""
    seen = (await order.body.ask(Entities(radius=VIEW_RADIUS))).entities
    players = {e.name: e.position.as_place(order.senses.dimension) for e in seen if e.player}
    places = await _other_bots(order) | players
    if own := order.senses.position:
        places = {order.body.name: own} | places
    data: dict[str, Any] = {"positions": {name: place.model_dump() for name, place in places.items()}}
    return Outcome(status="done", text="; ".join(f"{name} at {at}" for name, at in places.items()) + ".", data=data)


async def _other_bots(order: Order) -> dict[str, Place]:
    positions = (await order.bus.call(subjects.WHEREABOUTS, Empty())).positions
    return {name: at for name, at in positions.items() if name != order.body.name}


def _listed(names: list[str]) -> str:
    return ", ".join(names) or "none"


def _clock(ticks: int) -> str:
    hours, rest = divmod(ticks, TICKS_PER_HOUR)
    part = "morning" if ticks < 6000 else "afternoon" if ticks < 12000 else "night"
    return f"{(hours + SUNRISE_HOUR) % 24:02}:{rest * 60 // TICKS_PER_HOUR:02} ({part})"
