"""The agents that are wanted, and what is known of each."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Coroutine, Sequence
from contextlib import suppress
from typing import Any

from sqlalchemy import Row, delete, func, select, update
from sqlalchemy.dialects.postgresql import insert

from minehive_gateway.agents import roster
from minehive_gateway.agents.profiles import Profiles
from minehive_gateway.settings import Settings
from minehive_gateway.tables import agents, epochs, runtimes, task_blueprints
from minehive_proto import subjects
from minehive_proto.agents.listings import Agent, Runtime
from minehive_proto.agents.messages import AgentRef, AgentReport, Empty, Member, SavedNotes, Whereabouts
from minehive_proto.basics import storable
from minehive_proto.calls import Call, Reply
from minehive_proto.faults import Fault
from minehive_proto.profiles.personas import Candidates, Persona
from minehive_proto.world.blueprints import Blueprint, Drawing
from minehive_service.background import while_there
from minehive_service.bus import Bus
from minehive_store.database import Database
from minehive_store.outbox import record

MAX_AGENTS = 5000
LEASE_CHECK_SECONDS = 2


class Directory:
    def __init__(self, database: Database, bus: Bus, settings: Settings) -> None:
        self._profiles = Profiles(settings)
        self._database = database
        self._bus = bus
        self.feed = roster.RosterFeed(database, self._profiles)

    async def add(self, name: str, profile: dict[str, Any]) -> None:
        row = insert(agents).values(
            key=name.lower(),
            number=epochs.next_value(),
            name=name,
            profile=self._profiles.for_storing(profile),
            epoch=epochs.next_value(),
            state="waiting",
            reason="",
        )
        async with self._database.transaction(locking=roster.LOCK) as connection:
            if (await connection.execute(select(func.count()).select_from(agents))).scalar_one() >= MAX_AGENTS:
                raise Fault("conflict", f"A swarm holds at most {MAX_AGENTS} agents. Stop some first.")
            if not await connection.scalar(row.on_conflict_do_nothing().returning(agents.c.key)):
                raise Fault("conflict", f"The name {name} is taken. Choose another, or stop that agent first.")
            await roster.note_change(connection, agents.c.key == name.lower())
            await record(connection, "agent.added", agent=name)

    async def remove(self, name: str) -> None:
        async with self._database.transaction(locking=roster.LOCK) as connection:
            await roster.note_change(connection, agents.c.key == _key(name))
            removed = await connection.scalar(delete(agents).where(agents.c.key == _key(name)).returning(agents.c.name))
            if not removed:
                raise _unknown(name)
            await record(connection, "agent.removed", agent=removed)
        await self._bus.signal(subjects.LEASES_CHANGED)
        with suppress(Fault):  # a brain that is away must not keep a bot from being stopped
            await self._bus.call(subjects.FORGET, AgentRef(name=removed, epoch=0))

    async def try_again(self, name: str) -> None:
        """Give an agent that has failed a new lease, since its cause may have been mended."""
        failed = update(agents).where(agents.c.key == _key(name), agents.c.state == "failed")
        async with self._database.transaction(locking=roster.LOCK) as connection:
            await connection.execute(failed.values(runtime=None, epoch=epochs.next_value(), state="waiting", reason=""))
            await roster.note_change(connection, agents.c.key == _key(name))

    async def amend(self, name: str, profile: dict[str, Any] | None = None, **columns: object) -> None:
        if profile is not None:
            columns["profile"] = self._profiles.for_storing(profile)
        change = update(agents).where(agents.c.key == _key(name)).values(**columns)
        async with self._database.transaction(locking=roster.LOCK) as connection:
            if not await connection.scalar(change.returning(agents.c.key)):
                raise _unknown(name)
            await roster.note_change(connection, agents.c.key == _key(name))
        await self._bus.signal(subjects.LEASES_CHANGED)
        await self.push_changes()

    async def save_notes(self, saved: SavedNotes) -> Empty:
        change = update(agents).where(agents.c.epoch == saved.agent.epoch).values(notes=saved.notes.model_dump())
        if not await self._database.scalar(change.returning(agents.c.key)):
            raise Fault("stale", f"{saved.agent.name} is no longer leased to this runtime.")
        return Empty()

    async def push_changes(self) -> None:
        """Make a new rule hold before its caller is answered. A runtime that is away learns it with its next lease."""
        await self.ask_all(subjects.REFRESH)

    async def ask_all(self, call: Call[Empty, Reply]) -> list[Reply | BaseException]:
        """Each runtime's answer, or its failure."""
        calls = (self._bus.call(call.at(runtime.id), Empty()) for runtime in await self.runtimes())
        return await asyncio.gather(*calls, return_exceptions=True)

    async def whereabouts(self, _: Empty) -> Whereabouts:
        return Whereabouts(
            positions={a.name: a.position for a in await self.all() if a.state == "online" and a.position}
        )

    async def states(self) -> Counter[str]:
        rows = await self._database.execute(
            select(agents.c.state, func.count().label("agents")).group_by(agents.c.state)
        )
        return Counter({row.state: row.agents for row in rows})

    async def persona(self, candidates: Candidates) -> Persona:
        keys = [_key(name) for name in candidates.agents]
        rows = await self._database.execute(select(agents.c.name, agents.c.profile).where(agents.c.key.in_(keys)))
        by_key = {row.name.lower(): (row.name, row.profile) for row in rows}
        found = [by_key[key] for key in keys if key in by_key] or [("", {})]
        return self._profiles.persona(*next(((name, own) for name, own in found if own.get("model")), found[0]))

    async def set_task_blueprint(self, name: str, blueprint: Blueprint | None) -> None:
        async with self._database.transaction() as connection:
            if not await connection.scalar(select(agents.c.key).where(agents.c.key == _key(name)).with_for_update()):
                raise _unknown(name)
            await connection.execute(delete(task_blueprints).where(task_blueprints.c.key == _key(name)))
            if blueprint:
                await connection.execute(
                    insert(task_blueprints).values(key=_key(name), blueprint=blueprint.model_dump())
                )

    async def task_blueprint(self, agent: AgentRef) -> Drawing:
        own = select(task_blueprints.c.blueprint).where(task_blueprints.c.key == _key(agent.name))
        return Drawing(blueprint=await self._database.scalar(own))

    async def member(self, name: str) -> Member:
        return roster.member_of(await self._row(name), self._profiles)

    async def while_leased(self, member: Member, call: Coroutine[Any, Any, Reply]) -> Reply:
        """Wait for a long call, but not for one whose runtime has died."""
        lease = select(agents.c.key).where(agents.c.epoch == member.epoch)
        if (answer := await while_there(call, lambda: self._database.scalar(lease), LEASE_CHECK_SECONDS)) is None:
            raise Fault("unavailable", f"{member.name} was stopped or lost its runtime. Check what it got done.")
        return answer

    async def one(self, name: str) -> Agent:
        return (await self._describe([await self._row(name)]))[0]

    async def all(self) -> list[Agent]:
        return await self._describe((await self._database.execute(select(agents).order_by(agents.c.number))).all())

    async def runtimes(self) -> list[Runtime]:
        """One that is draining is listed until it has no agents."""
        hosted = defaultdict(list)
        async with self._database.transaction() as connection:
            columns = select(runtimes.c.id, runtimes.c.pid, runtimes.c.capacity, runtimes.c.leaving)
            hosts = (await connection.execute(columns.order_by(runtimes.c.id))).all()
            for row in await connection.execute(select(agents.c.name, agents.c.runtime).order_by(agents.c.number)):
                hosted[row.runtime].append(row.name)
        return [
            Runtime(id=host.id, pid=host.pid, agents=hosted[host.id], capacity=host.capacity, draining=host.leaving)
            for host in hosts
            if hosted[host.id] or not host.leaving
        ]

    async def _row(self, name: str) -> Row[Any]:
        row = (await self._database.execute(select(agents).where(agents.c.key == _key(name)))).first()
        if row is None:
            raise _unknown(name)
        return row

    async def _describe(self, rows: Sequence[Row[Any]]) -> list[Agent]:
        hosts = {row.runtime for row in rows if row.runtime}
        reports = {r.epoch: r for each in await asyncio.gather(*map(self._reports, hosts)) for r in each}
        described = []
        for row in rows:
            report = reports.get(row.epoch) or AgentReport(
                name=row.name, epoch=row.epoch, state=row.state, reason=row.reason
            )
            described.append(
                Agent(
                    name=row.name,
                    state=report.state,
                    reason=report.reason,
                    runtime=row.runtime,
                    coop_level=self._profiles.profile(row).coop_level,
                    **dict(report.vitals),
                )
            )
        return described

    async def _reports(self, runtime: str) -> list[AgentReport]:
        """As of now if the runtime answers, else as of its last heartbeat."""
        try:
            return (await self._bus.call(subjects.REPORT.at(runtime), Empty())).agents
        except Fault as fault:
            is_gone = fault.code == "unavailable" and self._bus.connected
            stored = await self._database.scalar(select(runtimes.c.reports).where(runtimes.c.id == runtime))
            doubt = (
                {"state": "waiting", "reason": "Its runtime is gone. It moves when the lease ends."} if is_gone else {}
            )
            return [AgentReport.model_validate(report | doubt) for report in stored or []]


def _key(name: str) -> str:
    return storable(name).lower()


def _unknown(name: str) -> Fault:
    return Fault("not_found", f"There is no agent named {name[:40]!r}. `minehive ps` lists the agents.")
