"""What the end of a step tells of the world."""

from sqlalchemy import and_
from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_coop.hive.knowledge import rows
from minehive_coop.hive.knowledge.entries import PoolEntry, cell_of, ground_at
from minehive_coop.hive.knowledge.rows import Condition, column, within
from minehive_game.plants import PLANTS
from minehive_game.smelting import COOK_SECONDS
from minehive_planner.way import BENCHES, TABLE
from minehive_proto.basics import Outcome, Position
from minehive_proto.hive.steps import Step
from minehive_proto.skills.building import PlaceBlock
from minehive_proto.skills.farming import Sow
from minehive_proto.skills.scouting import Explore
from minehive_proto.skills.skill import AnySkill
from minehive_proto.world.measures import HERD_RADIUS

STATIONS = (TABLE, *COOK_SECONDS, *BENCHES)
NOT_THERE = ("gone", "none_nearby")
# A bot that finds no block has looked at least this far round the place.
SEARCHED_BLOCKS = 16


async def learn(connection: AsyncConnection, step: Step, outcome: Outcome) -> None:
    moment = await rows.last_moment(connection, [step.bot])
    if moment is None:
        return
    work, data = step.work, outcome.data
    station = work.station and cell_of(work.station)
    if data.get("code") in NOT_THERE and "contents" not in data and (counted_on := _counted_on(work)) is not None:
        await rows.lock_pool(connection)
        await rows.forget(connection, column.world == moment.world, counted_on)
    found = []
    if station and "contents" in data:
        station = await _known_half(connection, moment.world, station) if "fuel" not in data else station
        details = {"items": data["contents"]} | {name: data[name] for name in ("fuel", "holds_others") if name in data}
        found.append(PoolEntry("contents", "furnace" if "fuel" in data else "chest", station, step.bot, details))
    elif isinstance(work, PlaceBlock) and work.item in STATIONS and outcome.status == "done":
        place = cell_of(Position(**data["position"]))
        found.append(PoolEntry("station", work.item, place, step.bot))
        if work.item in COOK_SECONDS:
            found.append(PoolEntry("contents", "furnace", place, step.bot, {"items": {}, "fuel": {}}))
    elif isinstance(work, Sow) and (sown := work.result_of(data)).sown and sown.position:
        # The bot may be out of sight of its field before the next survey.
        plant = next(each for each in PLANTS if each.seed == work.seed)
        details = {"count": sown.sown, "cover": 0, "ripens_in": plant.seconds}
        found.append(PoolEntry("resource", plant.own_plants, sown.position, step.bot, details))
    elif isinstance(work, Explore) and (end := work.result_of(data).position):
        found.append(ground_at(step.bot, end, work.blocks))
    if found:
        await rows.lock_pool(connection)
        await rows.write(connection, moment, found)


async def _known_half(connection: AsyncConnection, world: str, chest: Position) -> Position:
    """A survey names one half of a double chest, and a user may name the other."""
    beside = await rows.read(connection, world, column.kind == "chest", within(chest, 1), column.y == int(chest.y))
    return min((entry.position for entry in beside), key=chest.distance_to, default=chest)


def _counted_on(work: AnySkill) -> Condition | None:
    if sought := work.sought:
        kind, radius = ("animal", HERD_RADIUS) if sought.is_animal else ("resource", SEARCHED_BLOCKS)
        return and_(column.kind == kind, column.name.in_(sought.names), within(sought.near, radius))
    if station := work.station and cell_of(work.station):
        return and_(column.kind.in_(["chest", "station", "contents"]), within(station, 0), column.y == int(station.y))
    return None
