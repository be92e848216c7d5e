"""A copy of the roster follows the gateway's tables, whatever happens to them, and is told only what has changed."""

from random import Random

from sqlalchemy import delete, text

from minehive_gateway import tables
from minehive_gateway.agents import roster
from minehive_gateway.agents.directory import Directory
from minehive_gateway.placement.leases import Leasing
from minehive_gateway.settings import Settings
from minehive_proto.agents import messages
from minehive_proto.agents.messages import AgentReport, Heartbeat
from minehive_service.bus import connect
from minehive_service.roster_copy import RosterCopy
from minehive_store.database import open_database


async def test_a_copy_follows_every_change_and_a_quiet_swarm_sends_none(own_stack, monkeypatch):
    monkeypatch.setattr(roster, "PAGE", 4)
    monkeypatch.setattr(messages, "PAGE_BYTES", 2500)
    own_stack.start_nats()
    own_stack.start_postgres()
    settings = Settings(nats_url="unused", database_url="unused", token="unused")
    async with (
        connect(own_stack.nats.url, "test") as bus,
        open_database(own_stack.postgres.url, tables.SCHEMA, tables.MIGRATIONS) as database,
    ):
        directory, leasing = Directory(database, bus, settings), Leasing(database, bus, settings)
        pages, names, held = [], [], {}

        async def ask(query):
            pages.append(await directory.feed.page(query))
            return pages[-1]

        async def beat():
            reports = [AgentReport(name=name, epoch=epoch, state="online") for epoch, name in held.items()]
            answer = await leasing.heartbeat(Heartbeat(runtime="a", pid=1, capacity=10, agents=reports))
            for epoch in held.keys() - set(answer.kept):
                del held[epoch]
            held.update({lease.epoch: lease.name for lease in answer.granted})
            return answer

        async def check():
            assert (await copy.fresh()).members == [await directory.member(name) for name in names]

        copy, rng = RosterCopy(ask), Random(1)
        for _ in range(120):
            name = f"Bot{rng.randrange(20)}"
            if name not in names:
                await directory.add(name, {})
                names.append(name)
            elif rng.random() < 0.5:
                await directory.amend(name, task_blocked=["!stay"] * rng.randrange(200))
            else:
                await directory.remove(name)
                names.remove(name)
            if rng.random() < 0.3:
                await leasing.place()
                await beat()
            if rng.random() < 0.1:
                await check()
        assert any(page.has_more for page in pages)

        await leasing.place()
        while (await beat()).granted:
            pass
        await check()
        answer = await beat()
        await copy.fresh()
        assert (answer.granted, answer.roster_revision) == ([], copy.revision)
        assert (pages[-1].members, pages[-1].removed) == ([], [])

        async with database.transaction() as connection:  # as an older backup would be
            await connection.execute(delete(tables.agents).where(tables.agents.c.name == names.pop()))
            await connection.execute(delete(tables.changes))
            await connection.execute(text("alter sequence epochs restart"))
        await directory.feed.open()
        await check()
