"""Shows the pool, and empties it."""

from sqlalchemy import select

from minehive_coop.broker import Broker
from minehive_coop.hive.knowledge import rows
from minehive_coop.tables import sightings
from minehive_proto.agents.messages import Empty
from minehive_proto.hive.observations import FORGET_SIGHTINGS, LIST_SIGHTINGS, Sighting, SightingQuery, Sightings


async def serve(broker: Broker) -> None:
    async def show(query: SightingQuery) -> Sightings:
        wanted = query.model_dump(include={"kind", "name"}, exclude_none=True)
        newest = select(sightings).filter_by(**wanted).where(rows.is_current()).order_by(sightings.c.seen_at.desc())
        found = await broker.database.execute(newest.limit(query.limit))
        return Sightings(sightings=[Sighting(position=rows.place_of(row), **row._asdict()) for row in found])

    async def forget(_: Empty) -> Empty:
        async with broker.database.transaction() as connection:
            await rows.lock_pool(connection)
            await rows.forget(connection)
        return Empty()

    await broker.bus.serve(LIST_SIGHTINGS, show)
    await broker.bus.serve(FORGET_SIGHTINGS, forget)
