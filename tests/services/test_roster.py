"""A copy of the roster follows the gateway's tables, whatever happens to them, and is told only what has changed."""

from random import Random

from sqlalchemy import delete, text

from minehive_gateway import tables
from minehive_gateway.agents import roster
from minehive_gateway.agents.directory import Directory
from minehive_gateway.areas import AreaStore
from minehive_gateway.placement.leases import Leasing
from minehive_gateway.settings import Settings
from minehive_proto.agents import messages
from minehive_proto.agents.areas import Area
from minehive_proto.agents.messages import AgentReport, Heartbeat
from minehive_proto.basics import Position
from minehive_runtime.hosting import reporter as reporting
from minehive_service.bus import connect
from minehive_service.roster_copy import RosterCopy
from minehive_store.database import open_database

AREA = Area(kind="keep_out", low=Position(x=0, y=0, z=0), high=Position(x=0, y=0, z=0))


async def test_a_copy_follows_every_change_and_a_quiet_swarm_sends_none(own_stack, monkeypatch):
    monkeypatch.setattr(roster, "PAGE", 4)
    monkeypatch.setattr(messages, "PAGE_BYTES", 2500)
    monkeypatch.setattr(reporting, "FULL_SECONDS", 3600)
    own_stack.start_nats()
    own_stack.start_postgres()
    settings = Settings(nats_url="unused", database_url="unused", token="unused")
    async with (
        connect(own_stack.nats.url, "test") as bus,
        open_database(own_stack.postgres.url, tables.SCHEMA, tables.MIGRATIONS) as database,
    ):
        directory, leasing = Directory(database, bus, settings), Leasing(database, bus, settings)
        pages, full, names, held = [], [], [], {}

        async def ask(query):
            pages.append(await directory.feed.page(query))
            return pages[-1]

        async def in_full(heartbeat):
            full.append(heartbeat)
            return await leasing.heartbeat(heartbeat)

        reporter = reporting.Reporter(in_full, leasing.pulse)

        async def beat():
            reports = [AgentReport(name=name, epoch=epoch, state="online") for epoch, name in held.items()]
            heartbeat = Heartbeat(runtime="a", pid=1, capacity=10, agents=reports)
            answer = await reporter.report(heartbeat)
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

        full.clear()
        assert await beat() == answer and not full
        for reach in (1, 2):
            area = AREA.model_copy(update={"high": AREA.high.model_copy(update={"x": reach})})
            await AreaStore(database, directory).put("yard", area)
            assert (await beat()).areas == (await beat()).areas == [area]
        assert len(full) == 2
        await directory.remove(removed := held[answer.kept[0]])
        names.remove(removed)
        assert (await beat()).kept == answer.kept[1:]
        for _ in range(3):
            await beat()
        await database.execute(delete(tables.runtimes))  # as when its lease has run out
        await beat()
        assert [runtime.id for runtime in await directory.runtimes()] == ["a"]
        await check()

        async with database.transaction() as connection:  # as an older backup would be
            await connection.execute(delete(tables.agents).where(tables.agents.c.name == names.pop()))
            await connection.execute(delete(tables.changes))
            await connection.execute(text("alter sequence epochs restart"))
        await directory.feed.open()
        await check()
