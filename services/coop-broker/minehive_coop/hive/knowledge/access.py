"""Which of the chests and furnaces that are known a goal may use. The bodies hold to the same rules."""

from collections.abc import Collection, Mapping

from minehive_game.smelting import COOK_SECONDS, TICKS_PER_SECOND
from minehive_proto.agents.messages import Observation
from minehive_proto.basics import Position
from minehive_proto.world.belongings import Belonging, Permit
from minehive_proto.world.surroundings import Batch, Chest, Furnace, Surroundings

MOST_CHESTS = 128
# A chest this far above or below every bot is more likely a dungeon's than a player's.
STOREYS_BLOCKS = 16


def permitted(
    known: Surroundings, seen: Mapping[str, Observation], permit: Permit, other_goals: Collection[str]
) -> Surroundings:
    """`other_goals` are the ids of those that are open, and so will fetch their own loads."""
    if not (views := list(seen.values())):
        return known
    ours = {each.position.bare: each for view in views for each in view.belongings}
    tick = max((view.tick or 0 for view in views), default=0)

    def is_offered(place: Position) -> bool:
        return place in permit.sources or any(area.holds(place) for area in views[0].grants)

    def may_use(chest: Chest) -> bool:
        return any(map(is_offered, chest.halves)) or all(half in ours and ours[half].placed for half in chest.halves)

    def distance(chest: Chest) -> float:
        return min(chest.position.distance_to(view.position) for view in views)

    def is_on_our_level(chest: Chest) -> bool:
        return any(abs(chest.position.y - view.position.y) <= STOREYS_BLOCKS for view in views)

    chests = sorted(known.chests, key=distance)
    furnaces = {
        each.position: _as_usable(
            each, ours.get(each.position), tick, other_goals, is_offered=is_offered(each.position)
        )
        for each in known.furnaces
    }
    changes = {
        "chests": [chest for chest in chests if may_use(chest)][:MOST_CHESTS],
        "off_limits": [chest.position for chest in chests if not may_use(chest) and is_on_our_level(chest)],
        "furnaces": list(filter(None, furnaces.values())),
        "furnaces_in_use": [place for place, furnace in furnaces.items() if not furnace],
    }
    return known.model_copy(update=changes)


def _as_usable(
    furnace: Furnace, ours: Belonging | None, tick: int, other_goals: Collection[str], *, is_offered: bool
) -> Furnace | None:
    load = ours and ours.load
    if ours and load and load.count:
        if load.goal in other_goals:
            return None
        seconds = load.waiting * COOK_SECONDS[furnace.block] - (tick - (ours.tick or tick)) / TICKS_PER_SECOND
        batch = Batch(item=load.result, count=load.count, seconds_left=max(0, seconds))
        return Furnace(block=furnace.block, position=furnace.position, fuel={}, batch=batch)
    if is_offered:
        return furnace
    fuel = {load.fuel: load.fuel_count} if load and load.fuel and load.fuel_count else {}
    return None if furnace.holds_others else furnace.model_copy(update={"fuel": fuel})


def advice_on(known: Surroundings) -> str:
    """For a goal that lacks something."""
    if not known.off_limits:
        return ""
    place, others = str(known.off_limits[0]).replace(",", ""), len(known.off_limits) - 1
    more = f", nor {others} more nearby" if others else ""
    return (
        f"The bots may not take from the chest at {known.off_limits[0]}{more}, since it is not the swarm's. "
        f'To allow it, look at it and say !shareChest, or end the goal with "from the chest at {place}", '
        f"or run: minehive areas stock shared {place} {place}"
    )
