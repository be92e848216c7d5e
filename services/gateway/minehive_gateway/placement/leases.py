"""Leases each wanted agent to one runtime, and moves it when that runtime lets go of it or is gone."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Collection, Sequence

from sqlalchemy import ColumnElement, bindparam, delete, func, select, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_gateway.agents import roster
from minehive_gateway.agents.profiles import Profiles
from minehive_gateway.areas import areas_by_name, areas_mark
from minehive_gateway.placement import login_queue
from minehive_gateway.placement.decisions import RuntimeLoad, Uptime, crowded, place, why_waiting
from minehive_gateway.settings import Settings
from minehive_gateway.tables import agents, epochs, runtimes
from minehive_proto import subjects
from minehive_proto.agents.messages import (
    LEASE_SECONDS,
    AgentReport,
    Departure,
    Empty,
    HandOverRequest,
    Heartbeat,
    Lease,
    Leases,
    Pulse,
    PulseAnswer,
    fitting,
)
from minehive_proto.faults import Fault
from minehive_service.bus import Bus
from minehive_store.database import Database, from_now
from minehive_store.outbox import record

# A runtime that has missed heartbeats keeps its agents until its lease ends, but gets no more.
FRESH_SECONDS = 2.5
# A runtime that keeps dying young must not draw bots to itself each time.
SETTLING_SECONDS = 5
BALANCING_SPACING_SECONDS = 1
ASKING_SECONDS = 0.4

_HOSTED = select(agents.c.epoch, agents.c.state, agents.c.reason).where(agents.c.runtime == bindparam("runtime"))
_MARKS = select(roster.last_revision, areas_mark)
_PULSE = (
    update(runtimes)
    .where(runtimes.c.id == bindparam("runtime"))
    .values(seen_at=func.now())
    .returning(roster.last_revision, areas_mark)
)


class Leasing:
    def __init__(self, database: Database, bus: Bus, settings: Settings) -> None:
        self._profiles = Profiles(settings)
        self._database = database
        self._bus = bus
        self._uptime = Uptime()
        self._crowded: set[str] = set()

    async def heartbeat(self, beat: Heartbeat) -> Leases:
        """It reads only this runtime's agents, and sends only the leases that the runtime lacks."""
        # In a transaction of its own, so that waiting for the roster's lock costs no runtime its lease.
        async with self._database.transaction() as connection:
            is_new = await _note_sign_of_life(connection, beat)
            # Read first, or a pulse that quotes them could hide a change that this answer lacks.
            revision, mark = (await connection.execute(_MARKS)).one()
            hosted = {row.epoch: row for row in await connection.execute(_HOSTED, {"runtime": beat.runtime})}
            marked = await areas_by_name(connection)
        held = {report.epoch for report in beat.agents}
        given_back = hosted.keys() - held if beat.leaving else hosted.keys() & set(beat.released)
        news = [
            report
            for report in beat.agents
            if (row := hosted.get(report.epoch)) and (row.state, row.reason) != (report.state, report.reason)
        ]
        if news or given_back or is_new:
            async with self._database.transaction(locking=roster.LOCK) as connection:
                await _store_states(connection, news)
                if given_back or is_new:
                    await _place(connection, given_back)
                hosted = {row.epoch: row for row in await connection.execute(_HOSTED, {"runtime": beat.runtime})}
                revision = await connection.scalar(select(roster.last_revision)) or 0
            await self._bus.signal(subjects.LEASES_CHANGED)
        return Leases(
            kept=sorted(held & hosted.keys()),
            granted=await self._leases(hosted.keys() - held),
            areas=list(marked.values()),
            areas_mark=mark,
            roster_revision=revision,
            is_crowded=beat.runtime in self._crowded,
        )

    async def pulse(self, pulse: Pulse) -> PulseAnswer:
        """Every change to a lease is one to the roster. A runtime that was given up on has no row any more."""
        async with self._database.transaction() as connection:
            marks = (await connection.execute(_PULSE, {"runtime": pulse.runtime})).first()
        is_current = marks == (pulse.roster_revision, pulse.areas_mark)
        return PulseAnswer(is_current=is_current, is_crowded=pulse.runtime in self._crowded)

    async def hand_over(self, parting: HandOverRequest) -> Departure:
        """A bot may leave its runtime only when it can log in elsewhere at once."""
        async with self._database.transaction() as connection:
            hosts = await _hosts(connection)
            if parting.is_draining:
                has_place = any(host.has_room and host.id != parting.runtime for host in hosts)
            else:
                has_place = parting.runtime in crowded(hosts)
            if not has_place:
                return Departure(has_place=False, wait_seconds=0)
            least = 0 if parting.is_draining else BALANCING_SPACING_SECONDS
            return Departure(
                has_place=True, wait_seconds=await login_queue.ask_to_move(connection, parting.server, least)
            )

    async def sweep(self) -> None:
        """Give up the runtimes whose lease has run out."""
        try:
            await self._bus.check()
            await self._database.check()
        except Fault:
            self._uptime.interrupt()
            raise
        if self._uptime.may_expire(time.monotonic()):
            await self._expire()
        await self.place()

    async def place(self) -> None:
        """Find a runtime for every agent that has none."""
        async with self._database.transaction(locking=roster.LOCK) as connection:
            has_changed = await _place(connection)
            self._crowded = crowded(await _hosts(connection))
        if has_changed:
            await self._bus.signal(subjects.LEASES_CHANGED)

    async def _expire(self) -> None:
        """A silent runtime is asked once more: its heartbeats may have gone to a gateway that is frozen."""
        is_silent = runtimes.c.seen_at < from_now(-LEASE_SECONDS)
        async with self._database.transaction() as connection:
            silent = list(await connection.scalars(select(runtimes.c.id).where(is_silent)))
        if not silent:
            return
        calls = (self._bus.call(subjects.REPORT.at(id), Empty(), ASKING_SECONDS) for id in silent)
        answers = await asyncio.gather(*calls, return_exceptions=True)
        await self._bus.check()
        if self._uptime.may_expire(time.monotonic()):
            gone = [id for id, answer in zip(silent, answers, strict=True) if isinstance(answer, Fault)]
            await self._database.execute(delete(runtimes).where(runtimes.c.id.in_(gone), is_silent))

    async def _leases(self, lacking: Collection[int]) -> list[Lease]:
        """Any that do not fit one message come with the next heartbeat."""
        if not lacking:
            return []
        rows = await self._database.execute(select(agents).where(agents.c.epoch.in_(lacking)).order_by(agents.c.number))
        return fitting(
            Lease(name=row.name, epoch=row.epoch, profile=self._profiles.profile(row), notes=row.notes) for row in rows
        )


async def _note_sign_of_life(connection: AsyncConnection, beat: Heartbeat) -> bool:
    """Returns whether the runtime is new. One that is leaving stays so, even if an older heartbeat comes late."""
    facts = {
        "pid": beat.pid,
        "capacity": beat.capacity,
        "version": beat.version,
        "reports": beat.model_dump(mode="json", include={"agents"})["agents"],
        "seen_at": func.now(),
    }
    upsert = insert(runtimes).values(id=beat.runtime, leaving=beat.leaving, **facts)
    again = {name: upsert.excluded[name] for name in facts} | {"leaving": runtimes.c.leaving | upsert.excluded.leaving}
    is_new = runtimes.c.arrived_at == runtimes.c.seen_at
    return bool(
        await connection.scalar(upsert.on_conflict_do_update(index_elements=["id"], set_=again).returning(is_new))
    )


async def _store_states(connection: AsyncConnection, reports: Sequence[AgentReport]) -> None:
    """Together, or a swarm whose bots all change at once would wait for the lock until every heartbeat timed out."""
    alike = defaultdict(list)
    for report in reports:
        alike[report.state, report.reason].append(report.epoch)
    for (state, reason), its_epochs in alike.items():
        await _change(connection, agents.c.epoch.in_(its_epochs), state=state, reason=reason)


async def _place(connection: AsyncConnection, given_back: Collection[int] = ()) -> bool:
    """Returns whether anything changed. The roster must be held still."""
    is_homeless = agents.c.runtime.is_(None) | agents.c.runtime.not_in(select(runtimes.c.id))
    homeless = select(agents.c.key, agents.c.runtime, agents.c.reason).where(
        is_homeless | agents.c.epoch.in_(given_back)
    )
    rows = (await connection.execute(homeless.order_by(agents.c.number))).all()
    if not rows:
        return False
    hosts = await _hosts(connection, agents.c.epoch.not_in(given_back))
    placed, reason = place([row.key for row in rows], hosts), why_waiting(hosts)
    moving = [row for row in rows if row.key in placed or row.runtime or row.reason != reason]
    for row in moving:
        runtime = placed.get(row.key)
        state = {"state": "joining", "reason": ""} if runtime else {"state": "waiting", "reason": reason}
        await _change(connection, agents.c.key == row.key, runtime=runtime, epoch=epochs.next_value(), **state)
    return bool(moving)


async def _hosts(connection: AsyncConnection, *counted: ColumnElement[bool]) -> list[RuntimeLoad]:
    load = select(func.count()).where(agents.c.runtime == runtimes.c.id, *counted).scalar_subquery()
    has_settled = runtimes.c.arrived_at < from_now(-SETTLING_SECONDS)
    fresh = select(runtimes.c.id, load, runtimes.c.capacity, has_settled).where(
        ~runtimes.c.leaving, runtimes.c.seen_at > from_now(-FRESH_SECONDS)
    )
    return [RuntimeLoad(*row) for row in await connection.execute(fresh)]


async def _change(connection: AsyncConnection, which: ColumnElement[bool], **columns: object) -> None:
    shown = (agents.c.key, agents.c.name, agents.c.state, agents.c.reason, agents.c.runtime)
    rows = (await connection.execute(update(agents).where(which).values(**columns).returning(*shown))).all()
    await roster.note_change(connection, agents.c.key.in_([row.key for row in rows]))
    for row in rows:
        await record(connection, "agent.state", agent=row.name, state=row.state, reason=row.reason, runtime=row.runtime)
