"""Hosts the agents that the gateway leases to this runtime."""

import asyncio
import faulthandler
import os
import time
from contextlib import suppress
from typing import NoReturn

from minehive_proto import subjects
from minehive_proto.agents import LEASE_SECONDS, AgentRef, Heartbeat, Peer
from minehive_proto.basics import new_id
from minehive_proto.bus import Bus
from minehive_proto.faults import Fault
from minehive_proto.tasks import Alarm, Tasks
from minehive_runtime.agent import Agent
from minehive_runtime.bridge import HANG_SECONDS, Bridge
from minehive_runtime.frames import Frame, Heard, Renewed
from minehive_runtime.settings import Settings

TICK_SECONDS = 0.05


class Host:
    def __init__(self, bus: Bus, settings: Settings) -> None:
        self.id = new_id()[:8]
        self.agents: dict[str, Agent] = {}
        self.has_news = Alarm()
        self.has_claims = Alarm()
        self.tasks = Tasks()
        """They end with the runtime."""
        self._bus = bus
        self._settings = settings
        self._swarm: list[Peer] = []
        self._leased_until = 0.0
        self._in_order = asyncio.Lock()
        self._bridge = Bridge(self._route)
        self.send = self._bridge.send

    @property
    def bots_elsewhere(self) -> list[str]:
        return [peer.name for peer in self._swarm if peer.online and peer.name not in self.agents]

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

    async def heartbeat(self) -> None:
        """Report in, then host exactly the agents in the answer. Without an answer, nothing changes."""
        async with self._in_order:
            await self._heartbeat()

    async def _heartbeat(self) -> None:
        sent_at = time.monotonic()
        answer = await self._bus.call(subjects.HEARTBEAT, self.report())
        self._leased_until = sent_at + LEASE_SECONDS
        self._swarm = answer.swarm
        leases = {lease.name: lease for lease in answer.leases}
        await self._drop(
            [
                name
                for name, agent in self.agents.items()
                if name not in leases
                or (agent.session.state == "failed" and agent.session.ref.epoch != leases[name].epoch)
            ]
        )
        for name, lease in leases.items():
            if name in self.agents:
                self.agents[name].session.lease = lease
            else:
                self.agents[name] = Agent(lease, self._bus, self._settings, self.send, self.has_news.ring)
                self.agents[name].puppet.holdings.on_change = self.has_claims.ring
            self.agents[name].puppet.set_policy(movement=lease.profile.movement, areas=answer.areas)

    def report(self, *, leaving: bool = False) -> Heartbeat:
        games = (agent.session.game for agent in self.agents.values())
        return Heartbeat(
            runtime=self.id,
            pid=os.getpid(),
            capacity=self._settings.runtime_capacity,
            version=next((game.version for game in games if game), None),
            leaving=leaving,
            agents=[agent.report() for agent in self.agents.values()],
        )

    def agent_for_work(self, ref: AgentRef) -> Agent:
        agent = self.agents.get(ref.name)
        if agent is None or agent.session.ref != ref:
            raise Fault("stale", f"{ref.name} is on its way to a runtime. Try again once it is online.")
        if time.monotonic() > self._leased_until:
            raise Fault("unavailable", f"{ref.name}'s runtime has lost touch with the gateway and takes no new work.")
        return agent

    async def close(self) -> None:
        """The bots log out before their leases are given back, so that no login collides."""
        await self._drop(list(self.agents))
        await self.tasks.cancel()
        self._bridge.close()
        with suppress(Fault):
            await self._bus.call(subjects.HEARTBEAT, self.report(leaving=True), seconds=1)

    async def _drop(self, names: list[str]) -> None:
        await asyncio.gather(*(self.agents[name].close() for name in names))
        for name in names:
            del self.agents[name]

    def _route(self, frame: Frame) -> None:
        if agent := self.agents.get(frame.bot):
            if isinstance(frame, Heard):
                agent.chat.hear(frame, self._swarm)
            elif isinstance(frame, Renewed):
                agent.session.notebook.keep_account(frame.account)
            else:
                agent.puppet.receive(frame)
