"""Events are stored with the change that caused them, and reach JetStream afterwards."""

import time
from typing import Any, NoReturn

from sqlalchemy import BigInteger, Column, DateTime, MetaData, Table, Text, delete, func, insert, select, update
from sqlalchemy.dialects.postgresql import JSON
from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_proto.event_stream import EventStream
from minehive_proto.events import EVENT_DAYS, Event, EventType
from minehive_proto.tasks import repeat
from minehive_store.database import HAS_RECORDED, Database, from_now

BATCH = 200
# For what an outage or another copy has left unsent.
LOOK_SECONDS = 1
PRUNING_SECONDS = 3600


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


async def record(connection: AsyncConnection, kind: EventType, /, **data: Any) -> None:
    await connection.execute(insert(_outbox).values(event=Event(type=kind, data=data).model_dump(mode="json")))
    connection.info[HAS_RECORDED] = True


class Relay:
    def __init__(self, database: Database, stream: EventStream) -> None:
        self._database = database
        self._stream = stream
        self._mark: str | None = None
        self._prunes_at = time.monotonic()

    async def run(self) -> NoReturn:
        await repeat(self.publish, LOOK_SECONDS, self._database.has_events)

    async def publish(self) -> None:
        """Copies may publish an event twice; JetStream drops the repeat by its id."""
        mark = await self._stream.ensure()
        async with self._database.transaction() as connection:
            if mark != self._mark or time.monotonic() >= self._prunes_at:
                self._prunes_at = time.monotonic() + PRUNING_SECONDS
                await connection.execute(delete(_outbox).where(_outbox.c.at < from_now(-EVENT_DAYS * 86400)))
            if mark != self._mark:  # a wiped stream is filled again
                await connection.execute(update(_outbox).where(_outbox.c.stream != mark).values(stream=None))
            unsent = select(_outbox).where(_outbox.c.stream.is_(None)).order_by(_outbox.c.number).limit(BATCH)
            rows = (await connection.execute(unsent)).all()
        self._mark = mark
        if not rows:
            return
        for row in rows:
            await self._stream.append(Event.model_validate(row.event))
        async with self._database.transaction() as connection:
            sent = _outbox.c.number.in_([row.number for row in rows])
            await connection.execute(update(_outbox).where(sent).values(stream=mark))
        if len(rows) == BATCH:
            self._database.has_events.ring()
