"""The ledger on real NATS and Postgres, fed through the broker's outbox."""

import asyncio
import random
from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import MetaData, insert, select, text

from minehive_coop import tables as coop
from minehive_coop.social.trust import standings
from minehive_proto.events import Event
from minehive_reputation import ledger, tables
from minehive_service.bus import connect
from minehive_service.event_stream import EventStream
from minehive_store import outbox
from minehive_store.database import open_database
from tests.support.conduct import conduct, explained, observe
from tests.support.stack import Stack


@pytest.fixture(scope="module")
def services(tmp_path_factory):
    with Stack(tmp_path_factory.mktemp("ledger")) as stack:
        for service in ("gateway", "coop", "reputation"):
            stack.start(service)
        stack.start_nats()
        stack.start_postgres()
        stack.wait_until_ready("/v1/reputation")
        yield stack


async def publish(stack, *events):
    """Without the header by which JetStream would drop a repeat."""
    async with connect(stack.nats.url, "test") as bus:
        for event in events:
            await bus.client.jetstream().publish(event.subject, event.model_dump_json().encode())


async def test_scores_are_explained_and_survive_restart_wipe_and_replay(services):
    stack = services
    stack.api.post("/v1/agents", json={"name": "Newcomer"}).raise_for_status()
    await observe(
        stack,
        conduct("Ada", "Bob", "kept", iron_ingot=15),
        conduct("ADA", "Cat", "failed"),
        conduct("Ada", "Cat", "fulfilled", stick=1),
        *(conduct("Thief", victim, "betrayed", diamond=1) for victim in ("Ada", "Bob")),
    )
    ada, thief = explained(stack, "aDa", 3), explained(stack, "Thief", 2)
    assert [(event["kind"], event["counts"]) for event in ada["history"]] == [
        ("fulfilled", 0.4),
        ("failed", -0.5),
        ("kept", 1),
    ]
    assert ada["score"] == pytest.approx((2 + 1.4) / (4 + 1.9), abs=1e-4)
    assert ada["by_observer"]["Bob"] > ada["score"] > ada["by_observer"]["Cat"]
    assert (thief["shut_out"], thief["weight"]) == (True, 0)
    listed = {each["name"]: (each["score"], each["events"]) for each in stack.api.get("/v1/reputation").json()}
    assert listed.items() >= {"Ada": (ada["score"], 3), "Newcomer": (0.5, 0), "Thief": (thief["score"], 2)}.items()

    # An event is stored while the service is dead, and the stream is lost before anybody has read it.
    stack.kill("reputation")
    assert "reputation service" in stack.api.get("/v1/reputation").json()["detail"]
    await observe(stack, conduct("Late", "Ada", "kept"))
    stack.wipe_nats()
    stack.start("reputation")
    stack.start("reputation", "reputation-2")
    explained(stack, "Late", 1)
    stack.wipe_nats()
    await observe(stack, conduct("Later", "Ada", "kept"))
    explained(stack, "Later", 1)
    assert (explained(stack, "Ada", 3), explained(stack, "Thief", 2)) == (ada, thief)

    # The ledger alone, shuffled and repeated into empty tables, gives the same answers.
    async with (
        open_database(stack.postgres.url, tables.SCHEMA, tables.MIGRATIONS) as db,
        db.transaction() as connection,
    ):
        rows = (await connection.execute(select(tables.ledger))).all()
        await connection.execute(text("truncate ledger, subjects"))
    events = [Event(id=row.id, type="trust.observed", at=row.at, data=row.conduct) for row in rows] * 3
    random.Random(1).shuffle(events)
    malformed = Event(type="trust.observed", data={"subject": "Ada"})
    await publish(stack, malformed, *events, Event(type="trust.observed", data=dict(conduct("Last", "Ada", "kept"))))
    explained(stack, "Last", 1)
    assert (explained(stack, "Ada", 3), explained(stack, "Thief", 2)) == (ada, thief)


async def test_a_long_record_is_read_in_part_and_favours_push_no_betrayal_out(services):
    now = datetime.now(UTC)
    thefts = [conduct("Busy", "Ada", "betrayed")] * 3
    favours = [conduct("Busy", "Pal", "kept", dirt=64)] * (ledger.WINDOW + 50)
    slips = [conduct("Busy", "Bob", "failed")] * ledger.WINDOW
    steady = [conduct("Steady", "Ada", "kept" if number % 6 else "failed", coal=1) for number in range(300)]
    elsewhere = [conduct("Steady", "Pal", "kept", coal=1)] * ledger.WINDOW
    url = services.postgres.url
    async with open_database(url, tables.SCHEMA, tables.MIGRATIONS) as database, database.transaction() as connection:
        for number, each in enumerate(thefts + favours + slips + steady + elsewhere):
            at = now - timedelta(seconds=1000 - number)
            await ledger.append(connection, Event(type="trust.observed", at=at, data=dict(each)))
    busy = await asyncio.to_thread(explained, services, "Busy", len(thefts + favours + slips))
    kinds = Counter(event["kind"] for event in busy["history"])
    assert kinds == {"betrayed": 3, "kept": ledger.PER_PARTNER, "failed": ledger.PER_PARTNER}
    assert explained(services, "Steady", len(steady + elsewhere))["by_observer"]["Ada"] > 0.5
    async with connect(services.nats.url, "test") as bus:
        found = await standings(bus, ["BUSY", "Nobody"], "Pal")
    assert found["BUSY"].shut_out
    assert (found["Nobody"].score, found["Nobody"].weight, found["Nobody"].shut_out) == (0.5, 0.1, False)


async def test_a_relay_prunes_its_outbox(services):
    table, now = outbox.outbox_table(MetaData()), datetime.now(UTC)
    async with (
        connect(services.nats.url, "test") as bus,
        open_database(services.postgres.url, coop.SCHEMA, coop.MIGRATIONS) as database,
    ):
        stream = EventStream(bus)
        relay, mark = outbox.Relay(database, stream), await stream.ensure()
        await relay.publish()
        old, recent = (now - timedelta(days=days) for days in (8, 6))
        async with database.transaction() as connection:
            await connection.execute(insert(table), [{"at": at, "event": {}, "stream": mark} for at in (old, recent)])
        await relay.prune()
        async with database.transaction() as connection:
            assert list(await connection.scalars(select(table.c.at).where(table.c.at <= recent))) == [recent]
