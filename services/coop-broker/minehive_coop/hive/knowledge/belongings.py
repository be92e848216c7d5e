"""Keeps the record of what is the swarm's. Bodies see what happens to it, so their runtimes tell and copy it."""

from sqlalchemy import BigInteger, ColumnElement, cast, delete, func, or_, select, tuple_
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_coop.broker import Broker
from minehive_coop.tables import belongings
from minehive_proto.hive.belongings_sync import (
    LIST_BELONGINGS,
    PAGE,
    SYNC_BELONGINGS,
    BelongingsList,
    BelongingsNews,
    BelongingsQuery,
    BelongingsReport,
)
from minehive_proto.world.belongings import Belonging, BelongingRef
from minehive_store.database import lock


async def serve(broker: Broker) -> None:
    async def sync(report: BelongingsReport) -> BelongingsNews:
        async with broker.database.transaction() as connection:
            await lock(connection, "belongings")  # so that revisions are seen in their order
            await _store(connection, report)
            return await _news(connection, report)

    async def show(query: BelongingsQuery) -> BelongingsList:
        newest = select(belongings.c.belonging).order_by(belongings.c.revision.desc()).limit(query.limit)
        if query.block:
            newest = newest.where(belongings.c.belonging["block"].as_string() == query.block)
        if query.containers:
            newest = newest.where(_is_container())
        async with broker.database.transaction() as connection:
            return BelongingsList(belongings=list(await connection.scalars(newest)))

    await broker.bus.serve(LIST_BELONGINGS, show)
    await broker.bus.serve(SYNC_BELONGINGS, sync)


def _is_container() -> ColumnElement[bool]:
    each = belongings.c.belonging
    is_own_chest = each["placed"].as_boolean() & each["block"].as_string().in_(("chest", "barrel"))
    return or_(is_own_chest, each["stored"].as_string() != "{}", each["load"].as_string().is_not(None))


async def _store(connection: AsyncConnection, report: BelongingsReport) -> None:
    if report.gone:
        keys = [tuple(_key(ref).values()) for ref in report.gone]
        await connection.execute(delete(belongings).where(tuple_(*belongings.primary_key).in_(keys)))
    if report.changed:
        # With the clock in it, no revision comes twice, even if the newest row was removed.
        microseconds = cast(func.extract("epoch", func.clock_timestamp()) * 1_000_000, BigInteger)
        last = (await connection.execute(select(func.greatest(func.max(belongings.c.revision), microseconds)))).one()[0]
        rows = [
            _key(each) | {"belonging": each.model_dump(), "runtime": report.runtime, "revision": revision}
            for revision, each in enumerate(report.changed, last + 1)
        ]
        change = insert(belongings)
        news = {name: change.excluded[name] for name in ("belonging", "runtime", "revision")}
        await connection.execute(change.on_conflict_do_update(constraint=belongings.primary_key, set_=news), rows)


async def _news(connection: AsyncConnection, report: BelongingsReport) -> BelongingsNews:
    newer = select(belongings).where(belongings.c.revision > report.after).order_by(belongings.c.revision)
    rows = (await connection.execute(newer.limit(PAGE))).all()
    return BelongingsNews(
        changed=[Belonging.model_validate(row.belonging) for row in rows if row.runtime != report.runtime],
        own=[BelongingRef.model_validate(row.belonging) for row in rows if row.runtime == report.runtime],
        revision=rows[-1].revision if rows else report.after,
        has_more=len(rows) == PAGE,
        total=(await connection.execute(select(func.count()).select_from(belongings))).scalar_one(),
    )


def _key(ref: BelongingRef) -> dict[str, object]:
    return {"world": ref.world} | {axis: int(value) for axis, value in ref.position.bare}
