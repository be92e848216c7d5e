"""Events are stored with the change that caused them, and reach JetStream afterwards."""

import asyncio
from typing import Any

from prometheus_client import Gauge
from sqlalchemy import BigInteger, Column, DateTime, MetaData, Table, Text, func, insert, select, update
from sqlalchemy.dialects.postgresql import JSON
from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_proto.events import EVENT_DAYS, Event, EventType
from minehive_service.background import repeat
from minehive_service.event_stream import EventStream
from minehive_store.database import HAS_RECORDED, Database, from_now
from minehive_store.retention import PRUNING_SECONDS, delete_in_batches

BATCH = 200
# For what an outage or another copy has left unsent.
LOOK_SECONDS = 1
# Events that follow each other this closely share a look.
GATHERING_SECONDS = 0.1

_LAG = Gauge("minehive_outbox_lag_seconds", "The age of the oldest event that has yet to reach the stream")


def outbox_table(metadata: MetaData) -> Table:
    return Table(
        "outbox",
        metadata,
        Column("number", BigInteger, primary_key=True),
        Column("at", DateTime(timezone=True), nullable=False, server_default=func.now()),
        Column("event", JSON, nullable=False),
        Column("stream", Text, index=True),  # the mark of the stream that has it
    )


_outbox = outbox_table(MetaData())  # each connection's search path picks its own service's
_RECORD = insert(_outbox)
_IS_OLD = _outbox.c.at < from_now(-EVENT_DAYS * 86400)


async def record(connection: AsyncConnection, kind: EventType, /, **data: Any) -> None:
    await connection.execute(_RECORD, {"event": Event(type=kind, data=data).model_dump(mode="json")})
    connection.info[HAS_RECORDED] = True


class Relay:
    def __init__(self, database: Database, stream: EventStream) -> None:
        self._database = database
        self._stream = stream
        self._mark: str | None = None

    async def run(self) -> None:
        async with asyncio.TaskGroup() as group:
            group.create_task(repeat(self.publish, LOOK_SECONDS, self._database.has_events))
            group.create_task(repeat(self.prune, PRUNING_SECONDS))

    async def prune(self) -> None:
        """An event that was never sent stays, however old it is: trust must not be lost to a long stop."""
        old = select(_outbox.c.number).where(_IS_OLD, _outbox.c.stream.is_not(None))
        await delete_in_batches(self._database, _outbox.c.number, old)

    async def publish(self) -> None:
        """Copies may publish an event twice; JetStream drops the repeat by its id."""
        mark = await self._stream.ensure()
        async with self._database.transaction() as connection:
            if mark != self._mark:  # a wiped stream is filled again
                await connection.execute(update(_outbox).where(_outbox.c.stream != mark, ~_IS_OLD).values(stream=None))
            age = (func.now() - _outbox.c.at).label("age")
            unsent = select(_outbox, age).where(_outbox.c.stream.is_(None)).order_by(_outbox.c.number).limit(BATCH)
            rows = (await connection.execute(unsent)).all()
        self._mark = mark
        _LAG.set(rows[0].age.total_seconds() if rows else 0)
        if not rows:
            return
        for row in rows:
            await self._stream.append(Event.model_validate(row.event))
        sent = _outbox.c.number.in_([row.number for row in rows])
        await self._database.execute(update(_outbox).where(sent).values(stream=mark))
        if len(rows) == BATCH:
            self._database.has_events.ring()
        else:
            await asyncio.sleep(GATHERING_SECONDS)
