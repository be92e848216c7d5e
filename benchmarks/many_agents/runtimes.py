"""Runtimes that speak the real protocol on the real bus, for agents that have no body and are online at once."""

import asyncio
import os
import sys
from functools import partial

from minehive_proto import subjects
from minehive_proto.agents.messages import HEARTBEAT_SECONDS, AgentRef, AgentReport, Empty, Heartbeat, Vitals
from minehive_proto.basics import Outcome, Place, new_id
from minehive_proto.cooperation import jobs
from minehive_proto.cooperation.claims import SYNC_CLAIMS, Wants
from minehive_proto.faults import Fault
from minehive_proto.hive.goals import StepEnded
from minehive_proto.skills.giving import Give
from minehive_runtime.cooperation.claims import IDLE_SECONDS
from minehive_runtime.hosting.host import keep_beating
from minehive_runtime.hosting.reporter import Reporter
from minehive_service.background import Alarm, Tasks, repeat
from minehive_service.bus import Bus, connect
from minehive_service.roster_copy import RosterCopy

CAPACITY = 100
HERE = Place(x=100.5, y=64, z=-200.5)
VITALS = Vitals(position=HERE, health=20, food=20, inventory={"bread": 640, "oak_log": 12, "stone_pickaxe": 1})


class Runtime:
    def __init__(self, bus: Bus) -> None:
        self._id = new_id()[:8]
        self._bus = bus
        self._epochs: dict[int, str] = {}
        self._roster = RosterCopy(partial(bus.call, subjects.ROSTER))
        self._reporter = Reporter(partial(bus.call, subjects.HEARTBEAT), partial(bus.call, subjects.PULSE))
        self._has_news = Alarm()
        self._tasks = Tasks()

    async def run(self) -> None:
        handlers = {
            subjects.REPORT: self.report,
            subjects.VITALS: self.vitals,
            subjects.STOP_STEPS: self.stop_steps,
            jobs.SITUATION: self.situation,
            jobs.START_JOB: self.start_job,
        }
        for call, handler in handlers.items():
            await self._bus.serve(call.at(self._id), handler)
        await self._bus.listen(subjects.LEASES_CHANGED, self._has_news.ring)
        await asyncio.gather(
            keep_beating(self.heartbeat, self._roster, self._has_news), repeat(self.sync_claims, IDLE_SECONDS)
        )

    async def sync_claims(self) -> None:
        await self._bus.call(SYNC_CLAIMS, Wants(runtime=self._id, wants=[]))

    async def heartbeat(self) -> None:
        answer = await self._reporter.report(await self.report(Empty()))
        self._epochs = {epoch: self._epochs[epoch] for epoch in answer.kept}
        if answer.roster_revision != self._roster.revision:
            await self._roster.fresh()
        self._epochs |= {lease.epoch: lease.name for lease in answer.granted}

    async def report(self, _: Empty) -> Heartbeat:
        agents = [
            AgentReport(name=name, epoch=epoch, state="online", vitals=VITALS) for epoch, name in self._epochs.items()
        ]
        return Heartbeat(runtime=self._id, pid=os.getpid(), capacity=CAPACITY, version="1.21.4", agents=agents)

    async def vitals(self, agent: AgentRef) -> Vitals:
        if self._epochs.get(agent.epoch) != agent.name:
            raise Fault("stale", f"{agent.name} is not here.")
        return VITALS

    async def situation(self, agent: AgentRef) -> jobs.Situation:
        inventory = (await self.vitals(agent)).inventory
        return jobs.Situation(position=HERE, inventory=inventory, in_use={}, order=None, players=[], in_view={})

    async def start_job(self, order: jobs.JobOrder) -> Empty:
        if isinstance(order.part, jobs.Perform) and isinstance(order.part.skill, Give):
            outcome = Outcome(status="done", text="Done.", data={"received": {"bread": 1}})
            self._tasks.start(
                self._bus.call(jobs.JOB_ENDED, StepEnded(id=order.id, agent=order.agent.name, outcome=outcome))
            )
        return Empty()

    async def stop_steps(self, _: object) -> Empty:
        return Empty()


async def main(count: int) -> None:
    async def run_one(number: int) -> None:
        await asyncio.sleep(HEARTBEAT_SECONDS * number / count)  # real ones do not start in the same instant
        async with connect(os.environ["MINEHIVE_NATS_URL"], "runtime") as bus:
            await Runtime(bus).run()

    await asyncio.gather(*map(run_one, range(count)))


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1])))
