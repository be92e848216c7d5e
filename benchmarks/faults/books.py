"""Reads what the services have stored, at the end of a run."""

import json

import asyncpg

from benchmarks.faults.record import Record, Row
from minehive_service.bus import connect
from minehive_service.event_stream import EventStream

_ROWS = {
    "request": "select id, status, reason, action, target from coop.requests",
    "job": "select id, status, reason from coop.jobs",
    "deal": "select id, status, state->>'reason' as reason, sender, target from coop.deals",
    "goal": "select id, status, reason from coop.goals",
    "step": "select id, status, reason from coop.steps",
}
_OUTBOX = "select event from gateway.outbox union all select event from coop.outbox"
_LEDGER = "select id, subject, conduct->>'source' as source, conduct->>'kind' as kind from reputation.ledger"


async def read_books(record: Record, database_url: str, nats_url: str) -> None:
    database = await asyncpg.connect(database_url)

    async def rows(query: str) -> list[Row]:
        return [dict(row) for row in await database.fetch(query)]

    try:
        async with database.transaction(isolation="repeatable_read"):
            record.rows = {kind: await rows(query) for kind, query in _ROWS.items()}
            record.outbox = [json.loads(row["event"]) for row in await rows(_OUTBOX)]
            record.ledger = await rows(_LEDGER)
            record.tallies = {row["key"]: row["events"] for row in await rows("select * from reputation.subjects")}
    finally:
        await database.close()
    record.stream = []
    async with connect(nats_url, "faults") as bus:
        stream = EventStream(bus)
        if last := await stream.last_number():
            async with stream.follow(0) as events:
                async for number, event in events:
                    record.stream.append({"id": event.id, "type": event.type})
                    if number >= last:
                        break
