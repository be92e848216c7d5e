import asyncio
import shutil
import sqlite3
from contextlib import closing

from sqlalchemy import select, text, update

from minehive_brain import tables
from minehive_brain.models.spending.ledger import LEASE_SECONDS, SpendingLedger
from minehive_brain.models.spending.limits import Reservation
from minehive_brain.models.spending.report import report
from minehive_brain.settings import Settings
from minehive_brain.tables import calls, tallies
from minehive_proto.brain.usage import Spend, UsageQuery
from minehive_store.database import open_database
from tests.brain.providers.asking import A_CENT_A_CALL, ask, outcome, pass_time, refusal, until, until_tickets

UNUSED_URLS = {"nats_url": "", "database_url": ""}


async def next_day(database):
    async with database.transaction() as connection:
        await connection.execute(update(tallies).where(tallies.c.period != "ever").values(period="yesterday"))
        await connection.execute(update(calls).values(at=calls.c.at - text("interval '1 day'")))


async def test_an_endless_goal_stops_at_the_budget_and_the_spend_is_shown(brain, served, database):
    models = brain(model_prices=A_CENT_A_CALL, daily_budget="$0.05", total_budget="0.07")
    for agent in ("Ada", "ada", "Ada", "Bob", "Bob"):
        await models.complete(ask(served.spec, agent=agent, goal="forever"))
    fault = await refusal(models.complete(ask(served.spec, goal="forever")))
    assert (fault.code, len(served.seen)) == ("over_budget", 5) and "MINEHIVE_DAILY_BUDGET" in fault.detail
    usage = await models.usage(UsageQuery())
    spent = Spend(calls=5, prompt_tokens=100, reply_tokens=50, dollars=0.05)
    assert (usage.total, usage.goals, usage.models) == (spent, {"forever": spent}, {"script": spent})
    assert [(name.lower(), spend.dollars) for name, spend in usage.agents.items()] == [("ada", 0.03), ("bob", 0.02)]
    assert (usage.budgets[0].limit, usage.budgets[0].used) == (0.05, 0.05)

    free = {"api": "ollama", "url": served.url}
    assert await outcome(models.complete(ask(served.spec, fallback_models=[free]))) == "Hello"
    await next_day(database)
    assert [await outcome(models.complete(ask(served.spec))) for _ in range(3)] == ["Hello", "Hello", "over_budget"]
    assert (await models.usage(UsageQuery(days=1))).total.calls == 2
    assert (await models.usage(UsageQuery(agent="BOB"))).total.calls == 2
    assert (await models.usage(UsageQuery(goal="forever"))).total.calls == 5


async def test_two_brains_with_concurrent_calls_keep_one_budget(brain, served):
    copies = [brain(model_prices=A_CENT_A_CALL, total_budget="0.05") for _ in range(2)]

    async def patiently(copy):
        while (ended := await outcome(copy.complete(ask(served.spec, max_tokens=10)))) == "wait":
            pass
        return ended

    ended = await asyncio.gather(*(patiently(copies[n % 2]) for n in range(20)))
    assert (ended.count("Hello"), ended.count("over_budget"), len(served.seen)) == (5, 15, 5)


async def test_two_brains_keep_one_rate_of_which_guests_get_a_fifth(brain, served, database):
    copies = [brain(calls_per_minute=10) for _ in range(2)]
    guests = await asyncio.gather(*(outcome(copies[n % 2].complete(ask(served.spec, guest=f"G{n}"))) for n in range(6)))
    others = await asyncio.gather(*(outcome(copies[n % 2].complete(ask(served.spec))) for n in range(20)))
    assert (guests.count("Hello"), others.count("Hello"), others.count("wait")) == (2, 8, 12)
    fault = await refusal(copies[0].complete(ask(served.spec)))
    assert "MINEHIVE_CALLS_PER_MINUTE" in fault.detail
    await pass_time(database, fault.retry_seconds)
    assert await outcome(copies[1].complete(ask(served.spec))) == "Hello"


async def test_a_cooldown_holds_for_one_agent_across_copies(brain, served, database):
    await brain().complete(ask(served.spec, cooldown=300_000))
    fault = await refusal(brain().complete(ask(served.spec, agent="ADA", cooldown=300_000)))
    assert fault.code == "wait" and "cooldown" in fault.detail
    assert await outcome(brain().complete(ask(served.spec, agent="Bob", cooldown=300_000))) == "Hello"
    await pass_time(database, fault.retry_seconds - 0.5)
    assert await outcome(brain().complete(ask(served.spec, cooldown=300_000))) == "Hello"


async def test_guests_have_an_allowance_each_and_together(brain, served, database):
    models = brain(daily_calls_per_guest=2, daily_guest_calls=3)
    ended = [await outcome(models.complete(ask(served.spec, guest=name))) for name in ("Eve", "EVE", "eve", "Al", "Bo")]
    assert ended == ["Hello", "Hello", "over_budget", "Hello", "over_budget"]
    assert await outcome(models.complete(ask(served.spec))) == "Hello"
    await next_day(database)
    assert await outcome(models.complete(ask(served.spec, guest="Eve"))) == "Hello"


async def test_new_names_cannot_use_up_the_operators_share(brain, served):
    models = brain(model_prices=A_CENT_A_CALL, daily_budget="0.10")
    assert [await outcome(models.complete(ask(served.spec, guest=f"G{n}"))) for n in range(5)].count("Hello") == 2
    assert "MINEHIVE" not in (await refusal(models.complete(ask(served.spec, guest="Eve")))).detail
    assert [await outcome(models.complete(ask(served.spec))) for _ in range(9)].count("Hello") == 8


async def test_unpriced_calls_are_reported_as_such_and_capped_unless_self_hosted(brain, served):
    models = brain(daily_unpriced_tokens=60)
    keyed = served.spec | {"params": {"api_key": "key-for-tests"}}
    assert [await outcome(models.complete(ask(keyed))) for _ in range(3)] == ["Hello", "Hello", "over_budget"]
    assert await outcome(models.complete(ask(served.spec))) == "Hello"
    total = (await models.usage(UsageQuery())).total
    assert (total.calls, total.unpriced_calls, total.dollars) == (3, 3, 0)


async def test_a_model_of_unknown_price_counts_as_a_dear_one(brain, served):
    models = brain(daily_budget="0.002")
    keyed = served.spec | {"params": {"api_key": "key-for-tests"}}
    assert [await outcome(models.complete(ask(keyed))) for _ in range(2)] == ["Hello", "Hello"]
    assert "MINEHIVE_MODEL_PRICES" in (await refusal(models.complete(ask(keyed)))).detail
    usage = await models.usage(UsageQuery())
    assert (usage.total.dollars, usage.budgets[0].used) == (0, 2 * (20 * 15 + 10 * 75) / 1e6)
    assert await outcome(models.complete(ask(keyed | {"api": "openrouter", "model": "maker/new:free"}))) == "Hello"


async def test_the_runs_of_one_home_share_its_budgets(brain, served, database, tmp_path):
    async def new_run(name, **limits):
        async with database.transaction() as connection:
            await connection.execute(tallies.delete())
        models = brain(model_prices=A_CENT_A_CALL, spending_file=tmp_path / "spent", spending_name=name, **limits)
        ended = [await outcome(models.complete(ask(served.spec))) for _ in range(3)]
        return ended.count("Hello"), (await models.usage(UsageQuery())).budgets[0].used

    assert [await new_run(name, daily_budget="0.05") for name in "abc"] == [(3, 0.03), (2, 0.05), (0, 0.05)]
    with closing(sqlite3.connect(tmp_path / "spent")) as file, file:
        file.execute("update sums set period = '2000-01-01' where period != 'ever'")
    assert await new_run("d", daily_budget="0.05", total_budget="0.06") == (1, 0.01)


async def test_nothing_is_spent_that_the_home_cannot_note(brain, served, tmp_path):
    (tmp_path / "spent").write_text("This is no database." * 10)
    models = brain(model_prices=A_CENT_A_CALL, spending_file=tmp_path / "spent")
    assert "delete it" in (await refusal(models.complete(ask(served.spec)))).detail
    assert served.seen == []
    assert await outcome(models.complete(ask({"api": "ollama", "url": served.url}))) == "Hello"


async def test_a_paid_call_that_is_cancelled_is_booked_at_its_true_cost(brain, served, database, hold):
    served.replies = [hold]
    models = brain(model_prices=A_CENT_A_CALL)
    call = asyncio.create_task(models.complete(ask(served.spec)))
    await until(lambda: served.seen)
    call.cancel()
    await asyncio.wait([call])
    hold.release()
    await until_tickets(database, 0)
    assert call.cancelled() and (await models.usage(UsageQuery())).total.dollars == 0.01


async def test_ollama_gets_one_call_at_a_time_with_guests_last_and_no_place_is_leaked(brain, served, database, hold):
    served.replies = [hold]
    waiting = {}
    for name in ("first", "guest", "cancelled", "operator"):
        asked = ask(f"ollama/{name}", guest="Eve" if name == "guest" else None)
        waiting[name] = asyncio.create_task(brain(ollama_url=served.url).complete(asked))
        await until_tickets(database, len(waiting))
    await until(lambda: served.seen)
    waiting["cancelled"].cancel()
    await until_tickets(database, 3)
    assert len(served.seen) == 1
    waiting["first"].cancel()
    await asyncio.gather(waiting["guest"], waiting["operator"])
    assert [request.body["model"] for request in served.seen] == ["first", "operator", "guest"]
    await until_tickets(database, 0)


async def test_a_crashed_copys_call_is_written_off_and_frees_the_queue(brain, served, database):
    queue = served.url.removeprefix("http://")
    await SpendingLedger(database, Settings(**UNUSED_URLS)).admit(Reservation("lost", "endpoint", 2, 0, True, queue))
    call = asyncio.create_task(brain(ollama_url=served.url).complete(ask("ollama/next")))
    await until_tickets(database, 2)
    assert served.seen == []
    async with database.transaction() as connection:
        gone = f"update tickets set expires = expires - interval '{LEASE_SECONDS} s' where model = 'lost'"
        await connection.execute(text(gone))
    assert (await call).text == "Hello"
    assert (await brain().usage(UsageQuery())).models["lost"].dollars == 2


async def test_calls_from_before_the_migration_survive_as_unpriced(servers, tmp_path):
    shutil.copy(tables.MIGRATIONS / "0001_first_tables.py", tmp_path)
    old = {"agent": "Ada", "model": "openai/old", "prompt_tokens": 7, "reply_tokens": 3, "trace": "t"}
    async with open_database(servers.postgres.url, "released", tmp_path) as database, database.transaction() as before:
        await before.execute(calls.insert().values(old))
    async with open_database(servers.postgres.url, "released", tables.MIGRATIONS) as database:
        usage = await report(database, Settings(**UNUSED_URLS), UsageQuery())
        async with database.transaction() as connection:
            assert await connection.scalar(select(calls.c.trace)) == "t"
    assert usage.agents == {"Ada": Spend(calls=1, prompt_tokens=7, reply_tokens=3, unpriced_calls=1)}
