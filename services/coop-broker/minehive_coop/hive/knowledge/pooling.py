"""Fresh observations go into the pool, and all that is known near the team comes out."""

from collections import Counter
from collections.abc import Mapping

from sqlalchemy import and_, or_, select
from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_coop.hive.knowledge import rows
from minehive_coop.hive.knowledge.access import permitted
from minehive_coop.hive.knowledge.depths import has_seam
from minehive_coop.hive.knowledge.entries import distinct, entries_of, nearest, surroundings_of
from minehive_coop.hive.knowledge.rows import WorldTime, column, within
from minehive_coop.tables import goals
from minehive_proto.agents.messages import Observation
from minehive_proto.hive.goals import OPEN_GOAL
from minehive_proto.world.belongings import Permit
from minehive_proto.world.measures import TICK_TOLERANCE
from minehive_proto.world.surroundings import Surroundings
from minehive_store.database import Database, from_now

# What lies further from every bot is not worth the walk.
NEAR_BLOCKS = 200
# But scouts that have found one ingredient walk on for the next, and the plan needs both. Ores lie under any land.
LATELY_BLOCKS = 600
LATELY_SECONDS = 1200
# A bot that plans by itself, and so often, is told of only the nearest deposits of each block.
FEW_DEPOSITS = 16


async def usable(
    database: Database, seen: Mapping[str, Observation], blocks: list[str], permit: Permit, *, tells_few: bool = False
) -> Surroundings:
    """What is known, without the chests and furnaces that are not the goal's to use."""
    known = await pooled(database, seen, blocks, tells_few=tells_few)
    async with database.transaction() as connection:
        open_goals = set(await connection.scalars(select(goals.c.id).where(goals.c.status.in_(OPEN_GOAL))))
    world = Counter(view.world for view in seen.values()).most_common(1)
    there = {bot: view for bot, view in seen.items() if view.world == world[0][0]}
    # They are gone in minutes, so they stay out of the pool. A bot whose mode is off does not go back for its things.
    spills = {s.position: s for v in there.values() for s in v.spills if not s.is_grave or "item_recovery" in v.modes}
    herds = [herd for herd in known.herds if permit.spares_sources or not herd.is_kept]
    known = known.model_copy(update={"spills": list(spills.values()), "herds": herds})
    return permitted(known, there, permit, open_goals - {permit.goal})


async def pooled(
    database: Database, seen: Mapping[str, Observation], blocks: list[str], *, tells_few: bool = False
) -> Surroundings:
    """`blocks` are those that the bots looked for. A team in several worlds gets the one where most of it is."""
    async with database.transaction() as connection:
        await rows.lock_pool(connection)
        worlds = [world for world, _ in Counter(view.world for view in seen.values()).most_common()]
        for world in worlds:
            await _store(connection, world, {bot: view for bot, view in seen.items() if view.world == world}, blocks)
        await rows.tidy(connection)
        if not worlds:
            return Surroundings(deposits=[], tables=[])
        views = [view for view in seen.values() if view.world == worlds[0]]
        is_sought: rows.Condition = column.name.in_(blocks)
        if tells_few:
            is_sought = rows.among_nearest(worlds[0], blocks, views[0].position, FEW_DEPOSITS)
        found_lately = and_(
            column.kind.in_(["resource", "animal"]),
            column.name.not_in(list(filter(has_seam, blocks))),
            column.seen_at > from_now(-LATELY_SECONDS),
            or_(*(within(view.position, LATELY_BLOCKS) for view in views)),
        )
        entries = await rows.read(
            connection,
            worlds[0],
            or_(found_lately, *(within(view.position, NEAR_BLOCKS) for view in views)),
            or_(column.kind != "resource", is_sought),
            column.kind.not_in(["ground", "inventory", "region"]),
        )
    told = nearest(distinct(entries), [view.position for view in views])
    return surroundings_of(told, has_rock=any(view.has_rock for view in views))


async def _store(connection: AsyncConnection, world: str, seen: Mapping[str, Observation], blocks: list[str]) -> None:
    tick = max((view.tick for view in seen.values() if view.tick is not None), default=None)
    dimension = next(view.position.dimension for view in seen.values())
    here = column.world == world
    # A world that has grown younger was made anew from the same seed, or put back from a backup.
    if tick is not None and await rows.read(connection, world, column.tick > tick + TICK_TOLERANCE):
        await rows.forget(connection, here)
    looked_for = or_(
        column.kind.in_(["chest", "station", "animal", "villager", "danger"]),
        and_(column.kind == "resource", column.name.in_(blocks)),
    )
    await rows.forget(connection, here, looked_for, or_(*(within(view.position, view.reach) for view in seen.values())))
    await rows.forget(connection, column.kind == "inventory", column.name.in_(seen))
    fresh = distinct(entry for bot, view in seen.items() for entry in entries_of(bot, view, blocks))
    await rows.write(connection, WorldTime(world, dimension, tick), fresh)
