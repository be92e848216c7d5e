"""A bot's part in jobs."""

from collections import Counter
from functools import partial

from minehive_proto.agents.messages import AgentRef, Empty
from minehive_proto.basics import Outcome
from minehive_proto.cooperation import jobs
from minehive_proto.cooperation.jobs import AwaitBlocks, AwaitItems, Escort, JobOrder, Perform, Situation
from minehive_proto.faults import Fault
from minehive_proto.skills.walking import Go
from minehive_runtime.body_link.in_view import players_in_view
from minehive_runtime.body_link.limbs import Limbs
from minehive_runtime.cooperation.awaiting_delivery import await_blocks, await_items
from minehive_runtime.cooperation.escorting import escort
from minehive_runtime.hosting.host import Host
from minehive_runtime.parts import AgentParts
from minehive_runtime.steps.runner import StepInHand

# Every server shows players who are this near.
SURELY_IN_VIEW = 24


async def serve(host: Host) -> None:
    async def situation(ref: AgentRef) -> Situation:
        parts = host.agent_for_work(ref).parts
        in_view = await players_in_view(parts.body)
        senses, order, pursuit = parts.body.senses, parts.arbiter.order, parts.notebook.notes.pursuit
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

    async def start_job(order: JobOrder) -> Empty:
        agent = host.agent_for_work(order.agent)
        perform = partial(_perform, agent.parts, order)
        agent.hive.take_on(StepInHand(order.id, order.label, order.seconds, order.keep, perform, jobs.JOB_ENDED))
        return Empty()

    await host.bus.serve(jobs.SITUATION.at(host.id), situation)
    await host.bus.serve(jobs.START_JOB.at(host.id), start_job)


async def _perform(parts: AgentParts, order: JobOrder, limbs: Limbs) -> Outcome:
    try:
        if order.other_at:
            await limbs.perform(Go(position=order.other_at, within=SURELY_IN_VIEW))
        match part := order.part:
            case Perform():
                return await limbs.perform(part.skill)
            case Escort():
                return await escort(parts.body, limbs, part)
            case AwaitItems():
                return await await_items(parts, limbs, part.giver, part.items)
            case AwaitBlocks():
                return await await_blocks(parts, limbs, part)
    except Fault as fault:
        return Outcome(status="interrupted", text=fault.detail, data={"code": "outage"})
