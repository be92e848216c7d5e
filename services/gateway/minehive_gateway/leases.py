"""Leases each wanted agent to one runtime, and moves it when that runtime is gone."""

import time

from sqlalchemy import delete, func, select, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_gateway import areas
from minehive_gateway.placement import Host, Vigil, place
from minehive_gateway.profiles import Profiles
from minehive_gateway.settings import Settings
from minehive_gateway.tables import agents, epochs, runtimes
from minehive_proto import subjects
from minehive_proto.agents import LEASE_SECONDS, AgentState, Heartbeat, Lease, Leases, Peer
from minehive_proto.bus import Bus
from minehive_proto.faults import Fault
from minehive_store.database import Database, from_now, lock
from minehive_store.outbox import record

WAITING_REASON = "No runtime has room for it. Start one more runtime."
# A runtime that has missed heartbeats keeps its agents until its lease ends, but gets no more.
FRESH_SECONDS = 2.5


class Leasing:
    def __init__(self, database: Database, bus: Bus, settings: Settings) -> None:
        self._profiles = Profiles(settings)
        self._database = database
        self._bus = bus
        self._vigil = Vigil()

    async def heartbeat(self, beat: Heartbeat) -> Leases:
        facts = {
            "pid": beat.pid,
            "capacity": beat.capacity,
            "version": beat.version,
            "leaving": beat.leaving,
            "reports": [report.model_dump(mode="json") for report in beat.agents],
            "seen_at": func.now(),
        }
        async with self._database.transaction() as connection:
            upsert = insert(runtimes).values(id=beat.runtime, **facts)
            await connection.execute(upsert.on_conflict_do_update(index_elements=["id"], set_=facts))
            everyone = (await connection.execute(select(agents).order_by(agents.c.number))).all()
            marked = await areas.by_name(connection)
            hosted = {row.epoch: row for row in everyone if row.runtime == beat.runtime}
            states = {row.name: row.state for row in everyone}
            for report in beat.agents:
                row = hosted.get(report.epoch)
                if row and (row.state, row.reason) != (report.state, report.reason):
                    await _set_state(connection, row.epoch, report.state, report.reason)
                    states[row.name] = report.state
        if any(states[row.name] != row.state for row in everyone):  # the others must know who can answer chat
            await self._bus.signal(subjects.LEASES_CHANGED)
        if beat.leaving or any(row.runtime is None for row in everyone):
            await self.place()
        held = {report.epoch for report in beat.agents}
        return Leases(
            leases=[
                Lease(
                    name=row.name,
                    epoch=row.epoch,
                    profile=self._profiles.profile(row),
                    notes=None if row.epoch in held else row.notes,
                )
                for row in hosted.values()
            ],
            areas=list(marked.values()),
            swarm=[
                Peer(
                    name=row.name,
                    online=states[row.name] == "online",
                    only_chat_with=self._profiles.profile(row).only_chat_with,
                )
                for row in everyone
            ],
        )

    async def sweep(self) -> None:
        """Give up the runtimes whose lease has run out."""
        try:
            await self._bus.check()
            await self._database.check()
        except Fault:
            self._vigil.interrupt()
            raise
        if self._vigil.may_expire(time.monotonic()):
            async with self._database.transaction() as connection:
                await connection.execute(delete(runtimes).where(runtimes.c.seen_at < from_now(-LEASE_SECONDS)))
        await self.place()

    async def place(self) -> None:
        """Find a runtime for every agent that has none."""
        async with self._database.transaction() as connection:
            await lock(connection, "placement")
            staying = select(runtimes.c.id).where(~runtimes.c.leaving)
            homeless = select(agents.c.key, agents.c.runtime).where(
                agents.c.runtime.is_(None) | agents.c.runtime.not_in(staying)
            )
            rows = (await connection.execute(homeless.order_by(agents.c.number))).all()
            placed = place([row.key for row in rows], await _hosts(connection)) if rows else {}
            for row in rows:
                runtime = placed.get(row.key)
                if runtime != row.runtime:
                    move = (
                        update(agents).where(agents.c.key == row.key).values(runtime=runtime, epoch=epochs.next_value())
                    )
                    if epoch := await connection.scalar(move.returning(agents.c.epoch)):
                        state: AgentState = "joining" if runtime else "waiting"
                        await _set_state(connection, epoch, state, "" if runtime else WAITING_REASON)
        if placed:
            await self._bus.signal(subjects.LEASES_CHANGED)


async def _hosts(connection: AsyncConnection) -> list[Host]:
    load = select(func.count()).where(agents.c.runtime == runtimes.c.id).scalar_subquery()
    fresh = select(runtimes.c.id, load, runtimes.c.capacity).where(
        ~runtimes.c.leaving, runtimes.c.seen_at > from_now(-FRESH_SECONDS)
    )
    return [Host(*row) for row in await connection.execute(fresh)]


async def _set_state(connection: AsyncConnection, epoch: int, state: AgentState, reason: str) -> None:
    change = update(agents).where(agents.c.epoch == epoch).values(state=state, reason=reason)
    if row := (await connection.execute(change.returning(agents.c.name, agents.c.runtime))).first():
        await record(connection, "agent.state", agent=row.name, state=state, reason=reason, runtime=row.runtime)
