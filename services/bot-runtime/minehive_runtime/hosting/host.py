"""Hosts the agents that the gateway leases to this runtime."""

import asyncio
import faulthandler
import os
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import NoReturn

from minehive_game.servers.finding import ServerProblem, find_server
from minehive_proto import subjects
from minehive_proto.agents.messages import HEARTBEAT_SECONDS, LEASE_SECONDS, AgentRef, Heartbeat, Lease
from minehive_proto.basics import new_id
from minehive_proto.faults import Fault
from minehive_proto.hive.belongings_sync import SYNC_BELONGINGS
from minehive_runtime.body_link.bridge import HANG_SECONDS, Bridge
from minehive_runtime.body_link.frames import Frame, Heard, Owned, Renewed, SystemLine
from minehive_runtime.body_link.orders import Policy, ShowSwarm
from minehive_runtime.hosting.agent import Agent
from minehive_runtime.hosting.belongings_copy import BelongingsCopy
from minehive_runtime.hosting.reporter import Reporter
from minehive_runtime.modes.catalogue import warn_if_unknown
from minehive_runtime.settings import Settings
from minehive_service.background import Alarm, Tasks, repeat
from minehive_service.bus import Bus
from minehive_service.roster_copy import RosterCopy

TICK_SECONDS = 0.05
# Every change in the swarm calls for a heartbeat. From this many agents on, they come no faster than the regular ones.
LARGE_SWARM = 1000


async def keep_beating(beat: Callable[[], Awaitable[None]], roster: RosterCopy, has_news: Alarm) -> NoReturn:
    async def heartbeat() -> None:
        await asyncio.sleep(gap())
        await beat()

    def gap() -> float:
        return HEARTBEAT_SECONDS * min(len(roster.latest.members) / LARGE_SWARM, 1)

    await repeat(heartbeat, lambda: HEARTBEAT_SECONDS - gap(), has_news)


class Host:
    def __init__(self, bus: Bus, settings: Settings) -> None:
        self.id = new_id()[:8]
        self.agents: dict[str, Agent] = {}
        self.has_news = Alarm()
        self.has_claims = Alarm()
        self.tasks = Tasks()
        """They end with the runtime."""
        self.is_leaving = False
        self.is_crowded = False
        self.bus = bus
        self.settings = settings
        self._roster = RosterCopy(partial(bus.call, subjects.ROSTER))
        self._reporter = Reporter(partial(bus.call, subjects.HEARTBEAT), partial(bus.call, subjects.PULSE))
        self._parting: set[str] = set()
        self._told_why_unheard: set[str] = set()
        self._swarm: list[str] = []
        self._released: list[int] = []
        self._leased_until = 0.0
        self._in_order = asyncio.Lock()
        self._bridge = Bridge(self._route)
        self.send = self._bridge.send
        self.belongings = BelongingsCopy(self.id, partial(bus.call, SYNC_BELONGINGS), self.send)

    @property
    def bots_elsewhere(self) -> list[str]:
        members = self._roster.latest.members
        return [member.name for member in members if member.state == "online" and member.name not in self.agents]

    async def players(self) -> list[str]:
        """A bot in the game knows them all. From outside, a server shows at most 12."""
        for agent in self.agents.values():
            if agent.body.online and agent.body.senses.players:
                return agent.body.senses.players
        try:
            return list((await find_server(self.settings.server, self.settings.minecraft_version)).status.players)
        except ServerProblem:
            return []

    async def tick_for_ever(self) -> NoReturn:
        """Needs neither bus nor database."""
        armed_at = 0.0
        try:
            while True:
                now = time.monotonic()
                if now - armed_at > 1:  # ends this process if the loop hangs; Node follows when its input closes
                    faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)
                    armed_at = now
                self._bridge.check(now)
                for agent in self.agents.values():
                    agent.tick(now)
                await asyncio.sleep(TICK_SECONDS - time.monotonic() % TICK_SECONDS)
        finally:
            faulthandler.cancel_dump_traceback_later()

    async def keep_in_touch(self) -> NoReturn:
        await keep_beating(self.heartbeat, self._roster, self.has_news)

    async def heartbeat(self) -> None:
        """Report in, then host exactly the agents in the answer. Without an answer, nothing changes."""
        async with self._in_order:
            await self._heartbeat()

    async def _heartbeat(self) -> None:
        sent_at, beat = time.monotonic(), self.report()
        answer = await self._reporter.report(beat)
        self._leased_until = sent_at + LEASE_SECONDS
        self._released = [epoch for epoch in self._released if epoch not in beat.released]
        self.is_crowded = answer.is_crowded
        # A bot whose lease has run out and come back stays in the game.
        renewed = {lease.name for lease in answer.granted}
        await self._drop(
            [
                name
                for name, agent in self.agents.items()
                if agent.session.ref.epoch not in answer.kept
                and (name not in renewed or agent.session.state == "failed" or name in self._parting)
            ]
        )
        if answer.roster_revision != self._roster.revision:
            await self._roster.fresh()
        self._introduce_swarm()
        for lease in answer.granted:
            self._take_on(lease)
        for name, agent in self.agents.items():
            session, member = agent.session, self._roster.latest.named(name)
            if member and member.epoch == session.lease.epoch and member.profile is not session.lease.profile:
                session.lease = session.lease.model_copy(update={"profile": member.profile})
            agent.body.set_policy(Policy(movement=session.lease.profile.movement, areas=answer.areas))
            for mode in session.lease.profile.modes:
                warn_if_unknown(mode)

    def _introduce_swarm(self) -> None:
        """The bodies must tell what a bot of another runtime drops from what a person does."""
        if (names := [member.name for member in self._roster.latest.members]) != self._swarm:
            self._swarm = names
            self.send(ShowSwarm(names=names))

    def _take_on(self, lease: Lease) -> None:
        if agent := self.agents.get(lease.name):
            agent.session.lease = lease
            agent.hive.stop(list(agent.hive.unstored))  # the broker may have given them up, and order them again
        else:
            agent = self.agents[lease.name] = Agent(
                lease, self._roster, self.bus, self.settings, self.send, self.has_news.ring
            )
            agent.body.holdings.on_change = self.has_claims.ring

    async def release(self, name: str) -> None:
        """The bot saves its notes and logs out before its lease is given back, so that no login collides."""
        epoch = self.agents[name].session.ref.epoch
        await self._drop([name])
        self._released.append(epoch)
        await self.heartbeat()

    def report(self) -> Heartbeat:
        games = (agent.session.game for agent in self.agents.values())
        return Heartbeat(
            runtime=self.id,
            pid=os.getpid(),
            capacity=self.settings.runtime_capacity,
            version=next((game.version for game in games if game), None),
            leaving=self.is_leaving,
            released=self._released,
            agents=[agent.report() for agent in self.agents.values()],
        )

    def agent_for_work(self, ref: AgentRef) -> Agent:
        agent = self.agents.get(ref.name)
        if agent is None or agent.session.ref != ref or ref.name in self._parting:
            raise Fault("stale", f"{ref.name} is on its way to a runtime. Try again once it is online.")
        if time.monotonic() > self._leased_until:
            raise Fault("unavailable", f"{ref.name}'s runtime has lost touch with the gateway and takes no new work.")
        return agent

    async def close(self) -> None:
        """The bots log out before their leases are given back, so that no login collides."""
        self.is_leaving = True
        await self._drop(list(self.agents))
        await self.tasks.cancel()
        self._bridge.close()
        with suppress(Fault, TimeoutError):
            await asyncio.wait_for(self.belongings.save(), 1)
        with suppress(Fault):
            await self.bus.call(subjects.HEARTBEAT, self.report(), seconds=1)

    async def _drop(self, names: list[str]) -> None:
        dropped = {name: self.agents[name] for name in names}
        self._parting.update(names)
        await asyncio.gather(*(agent.close() for agent in dropped.values()))
        for name, agent in dropped.items():
            if self.agents.get(name) is agent:
                del self.agents[name]
                self._parting.remove(name)

    def _route(self, frame: Frame) -> None:
        if isinstance(frame, Owned):
            self.belongings.note(frame)
        elif agent := self.agents.get(frame.bot):
            if isinstance(frame, Heard):
                agent.chat.hear(frame, self._roster.latest)
            elif isinstance(frame, SystemLine):
                agent.chat.overhear(frame, self._roster.latest, self._told_why_unheard)
            elif isinstance(frame, Renewed):
                agent.session.notebook.keep_account(frame.account)
            else:
                agent.body.receive(frame)
