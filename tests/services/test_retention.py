"""History is pruned, and no total and no unsent event goes with it."""

import pytest
from sqlalchemy import text

from minehive_brain import tables as brain
from minehive_brain.models.spending import daily_sums
from minehive_brain.models.spending.report import report
from minehive_brain.settings import Settings
from minehive_coop import tables as coop
from minehive_coop.hive.records import retention as goal_retention
from minehive_proto.brain.usage import UsageQuery
from minehive_service.bus import connect
from minehive_service.event_stream import EventStream
from minehive_store import retention
from minehive_store.database import open_database
from minehive_store.outbox import Relay, record
from tests.support.stack import Stack


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    with Stack(tmp_path_factory.mktemp("retention")) as stack:
        stack.start_nats()
        stack.start_postgres()
        yield stack


async def run(database, statement):
    async with database.transaction() as connection:
        result = await connection.execute(text(statement))
        return list(result.scalars()) if result.returns_rows else None


async def test_old_goals_go_with_their_steps_but_never_the_open_or_the_latest(servers, monkeypatch):
    monkeypatch.setattr(retention, "BATCH", 2)
    async with open_database(servers.postgres.url, coop.SCHEMA, coop.MIGRATIONS) as database:
        await run(
            database,
            """insert into goals (id, wanted, team, status, reason, revision, model_calls, tokens, trace, accepted_at,
                deadline, ended_at)
            select coalesce(age::text, 'open'), '{}', '[]', case when age is null then 'queued' else 'done' end, '', 1,
                0, 0, '', now() - interval '99 days', now(), now() - age * interval '1 day'
            from unnest(array[null, 1, 29, 31, 40, 50, 60, 70]) age""",
        )
        await run(
            database,
            """insert into steps (id, goal, revision, number, step, status, reason, data)
            select id || '.' || n, id, 1, n, '{}', 'done', '', '{}' from goals, generate_series(1, 3) n""",
        )
        for always_kept, left in ((1000, "1 29 31 40 50 60 70 open"), (4, "1 29 31 40 open"), (1, "1 29 open")):
            monkeypatch.setattr(goal_retention, "ALWAYS_KEPT", always_kept)
            await goal_retention.forget_old_goals(database, 30)
            assert await run(database, "select id from goals order by id") == left.split()
            assert await run(database, "select goal from steps order by goal") == sorted(left.split() * 3)


async def test_folding_old_model_calls_changes_no_answer(servers, monkeypatch):
    monkeypatch.setattr(daily_sums, "BATCH", 700)
    settings = Settings(nats_url="", database_url="")
    queries = [UsageQuery(), UsageQuery(days=1), UsageQuery(days=35), UsageQuery(agent="BOT1"), UsageQuery(goal="g0")]
    async with open_database(servers.postgres.url, brain.SCHEMA, brain.MIGRATIONS) as database:
        await run(
            database,
            """insert into calls (at, agent, model, goal, prompt_tokens, reply_tokens, dollars, trace)
            select now() - n * interval '20 minutes', nullif('Bot' || n % 3, 'Bot0'), 'm' || n % 2,
                nullif('g' || n % 2, 'g1'), 1000000000 + n, n, nullif(n % 7, 0) * 0.001, ''
            from generate_series(0, 3999) n""",
        )
        await run(
            database,
            """insert into tallies select period, 'swarm', 1, 2, 3
            from unnest(array['ever', '2001-01-01', (now() at time zone 'UTC')::date::text]) period""",
        )
        before = [await report(database, settings, query) for query in queries]
        assert (before[0].total.calls, before[0].total.unpriced_calls) == (4000, 572)

        await daily_sums.fold_old_calls(database, 30)
        assert [await report(database, settings, query) for query in queries] == before
        assert await run(database, "select max(now() - at) between '29.9 days' and '31 days' from calls") == [True]
        assert await run(database, "select count(*) < 200 from past_days") == [True]
        assert await run(database, "select count(*) from tallies") == [2]


async def test_an_event_that_was_never_sent_outlives_the_pruning(servers):
    async with (
        connect(servers.nats.url, "test") as bus,
        open_database(servers.postgres.url, coop.SCHEMA, coop.MIGRATIONS) as database,
    ):
        stream = EventStream(bus)
        relay = Relay(database, stream)
        async with database.transaction() as connection:
            await record(connection, "hive.switched", which="sent")
        await relay.publish()
        async with database.transaction() as connection:
            await record(connection, "trust.observed", which="unsent")
        await run(database, "update outbox set at = now() - interval '8 days'")

        await relay.prune()
        assert await run(database, "select event->'data'->>'which' from outbox") == ["unsent"]
        await relay.publish()
        assert await stream.last_number() == 2
