"""A bot's part in jobs."""

from collections import Counter
from contextlib import AbstractContextManager, nullcontext
from functools import partial

from minehive_game.buildings.cells import position_of
from minehive_game.work import Work, stored_work
from minehive_game.work.build import Build
from minehive_proto.agents.messages import AgentRef, Empty
from minehive_proto.basics import Outcome
from minehive_proto.cooperation import jobs
from minehive_proto.cooperation.jobs import CellContents, CellQuery, JobOrder, Situation
from minehive_proto.faults import Fault
from minehive_runtime.body_link.limbs import Limbs
from minehive_runtime.cooperation.hands import JobHands, blocks_at, players_in_view
from minehive_runtime.cooperation.watching import await_build, await_items
from minehive_runtime.hosting.host import Host
from minehive_runtime.parts import AgentParts
from minehive_runtime.steps.runner import StepInHand
from minehive_service.bus import Bus


async def serve(bus: Bus, host: Host) -> None:
    async def situation(ref: AgentRef) -> Situation:
        parts = host.agent_for_work(ref).parts
        in_view = await players_in_view(parts.body)
        senses, order, pursuit = parts.body.senses, parts.arbiter.order, parts.session.notebook.notes.pursuit
        if senses.position is None:
            raise Fault("unavailable", f"{ref.name} is not in the game.")
        in_hand = Counter({item: senses.inventory.get(item, 0) for item in (order.items if order else ())})
        return Situation(
            position=senses.position,
            inventory=senses.inventory,
            in_use=in_hand | Counter(pursuit.items if pursuit else {}),
            order=order.label if order else None,
            players=senses.players,
            in_view=in_view,
        )

    async def read_cells(query: CellQuery) -> CellContents:
        seen = await blocks_at(host.agent_for_work(query.agent).body, query.cells)
        return CellContents(blocks=[seen.get(cell) for cell in query.cells])

    async def start_job(order: JobOrder) -> Empty:
        agent, work = host.agent_for_work(order.agent), stored_work(order.action, order.params)
        label = work.describe() if order.part == "do" else f"receive from {order.other}"
        perform = partial(_perform, agent.parts, order, work)
        agent.hive.take_on(StepInHand(order.id, label, order.seconds, list(work.needs), perform, jobs.JOB_ENDED))
        return Empty()

    await bus.serve(jobs.SITUATION.at(host.id), situation)
    await bus.serve(jobs.READ_CELLS.at(host.id), read_cells)
    await bus.serve(jobs.START_JOB.at(host.id), start_job)


def _claim(parts: AgentParts, work: Work) -> AbstractContextManager[object]:
    if isinstance(work, Build):
        return parts.body.holdings.building(position_of(work.start), position_of(work.end))
    return nullcontext()


async def _perform(parts: AgentParts, order: JobOrder, work: Work, limbs: Limbs) -> Outcome:
    try:
        if order.part == "do":
            with _claim(parts, work):
                return await work.perform(JobHands(parts, limbs, order.other, order.other_at))
        if order.part == "catch":
            return await limbs.act("receive", player=order.other, items=work.delivers)
        if isinstance(work, Build):
            return await await_build(parts, limbs, work)
        return await await_items(parts, limbs, order.other or "", work.delivers)
    except Fault as fault:
        return Outcome(status="interrupted", text=fault.detail, data={"code": "outage"})
