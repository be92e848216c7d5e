"""Shows the pool, and empties it."""

from sqlalchemy import select

from minehive_coop.hall import Hall
from minehive_coop.pool import rows
from minehive_coop.tables.pool import sightings
from minehive_proto.agents import Empty
from minehive_proto.cooperation.observations import (
    FORGET_SIGHTINGS,
    LIST_SIGHTINGS,
    Sighting,
    SightingQuery,
    Sightings,
)


async def serve(hall: Hall) -> None:
    async def show(query: SightingQuery) -> Sightings:
        wanted = query.model_dump(include={"kind", "name"}, exclude_none=True)
        newest = select(sightings).filter_by(**wanted).where(rows.is_current()).order_by(sightings.c.seen_at.desc())
        async with hall.database.transaction() as connection:
            found = await connection.execute(newest.limit(query.limit))
        return Sightings(sightings=[Sighting(position=rows.position_of(row), **row._asdict()) for row in found])

    async def forget(_: Empty) -> Empty:
        async with hall.database.transaction() as connection:
            await rows.lock_pool(connection)
            await rows.forget(connection)
        return Empty()

    await hall.bus.serve(LIST_SIGHTINGS, show)
    await hall.bus.serve(FORGET_SIGHTINGS, forget)
