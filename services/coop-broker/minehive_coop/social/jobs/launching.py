"""Takes a job from the queue to its bots or the hive. It is stored as running first, so no order is sent twice."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass

from sqlalchemy import func, update
from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_coop.broker import Broker
from minehive_coop.hive.progress import plan_progress
from minehive_coop.hive.records import goal_rows
from minehive_coop.social.actions.action import Action
from minehive_coop.social.actions.build import BuildAction
from minehive_coop.social.jobs import building, job_rows, promises, transitions
from minehive_coop.social.jobs.promises import BotStock
from minehive_coop.social.jobs.stocktaking import game_of, still_needed, take_stock
from minehive_coop.social.jobs.transitions import Job
from minehive_coop.tables import jobs
from minehive_proto import subjects
from minehive_proto.agents.messages import Member
from minehive_proto.basics import Items, Outcome, describe_items, new_id
from minehive_proto.cooperation.jobs import START_JOB, JobOrder, Perform
from minehive_proto.faults import Fault
from minehive_proto.skills.giving import Receive
from minehive_store.database import database_time


@dataclass(frozen=True)
class Party:
    member: Member
    stock: BotStock


async def launch(broker: Broker, job: Job) -> None:
    """Raises a Fault if it must be tried again."""
    roster = await broker.crew.roster()
    game = game_of(roster)
    bot = roster.named(job.bot)
    if bot is None or bot.state == "failed":
        async with broker.database.transaction() as connection:
            return await job_rows.end(connection, job, transitions.outage(f"{job.bot} is not in the game."))
    own = Party(bot, await take_stock(broker, bot, game))
    other = roster.named(job.beneficiary) if not job.is_watched and job.action.meets else None
    partner = Party(other, await take_stock(broker, other, game)) if other and other.name != bot.name else None
    needs = {} if job.is_watched else await still_needed(broker, bot, job.action)
    async with broker.database.transaction() as connection:
        await promises.hold_still(connection)
        if await job_rows.get(connection, job.id, locked=True) != job:
            return None
        seconds = (job.deadline - await database_time(connection)).total_seconds()
        orders = await _admit(connection, job, own, partner, needs, seconds)
    if not orders:
        await broker.bus.signal(subjects.GOALS_CHANGED)
        await building.settle_claim(broker, job, own.stock.situation.position.dimension)
    for member, order in orders:
        with suppress(Fault):  # the audit finds out whether the order arrived
            await broker.bus.call(START_JOB.at(member.runtime), order)
    return None


async def _admit(
    connection: AsyncConnection, job: Job, own: Party, partner: Party | None, needs: Items, seconds: float
) -> list[tuple[Member, JobOrder]]:
    """Moves the job on. Returns who is to be told what, the catcher first."""
    open_jobs = await job_rows.matching(connection, job_rows.is_open)
    this = update(jobs).where(jobs.c.id == job.id)
    if seconds <= 0 or not transitions.may_begin(job, open_jobs):
        return []
    apart = partner and own.stock.against_meeting(partner.stock)
    if not job.is_watched and (refusal := blocked(own.member, job.action) or apart):
        await job_rows.end(connection, job, Outcome(status="refused", text=refusal))
        return []
    if job.status == "queued" and not job.is_watched and job.action.fetches:
        goal = await _add_goal(connection, job, own.stock, seconds)
        await connection.execute(this.values(status="preparing", goal=goal, reason=""))
        return []
    if lacking := plan_progress.missing(needs, await promises.usable(connection, own.stock, job.origin)):
        text = f"{job.doer} is {describe_items(lacking)} short."
        code = "missing_items" if plan_progress.missing(needs, own.stock.situation.inventory) else "spoken_for"
        await job_rows.end(connection, job, Outcome(status="failed", text=text, data={"code": code}))
        return []
    if job.action.delivers and not job.beneficiary:
        await job_rows.end(connection, job, Outcome(status="done", text=f"Holds {describe_items(needs)}."))
        return []
    until_reported = seconds + transitions.REPORT_TIME.seconds
    await promises.pass_on(connection, job.doer, needs, job.origin, job.id, until_reported)
    if isinstance(job.action, BuildAction) and not job.is_watched:
        draft = building.goal_for(job.doer, job.action, own.stock.situation.position.dimension)
        goal = await goal_rows.add(connection, draft, until_reported)
        await connection.execute(this.values(status="running", goal=goal, reason=""))
        return []
    is_free = partner and job.action.delivers and partner.member.name not in transitions.engaged(open_jobs)
    catcher = partner.member if partner and is_free else None
    inventories = {party.member.name: party.stock.situation.inventory for party in (own, partner) if party}
    await connection.execute(
        this.values(
            status="running", reason="", sent_at=func.now(), catcher=catcher and catcher.name, inventories=inventories
        )
    )
    return _orders(job, own, partner, catcher, seconds)


def _orders(
    job: Job, own: Party, partner: Party | None, catcher: Member | None, seconds: float
) -> list[tuple[Member, JobOrder]]:
    action, receiving = job.action, f"receive from {job.doer}"
    part = action.part_of_watcher(job.doer) if job.is_watched else action.part_of_doer(job.beneficiary or job.doer)
    assert part
    is_out_of_sight = partner and partner.member.name not in own.stock.situation.in_view
    order = JobOrder(
        agent=own.member.ref,
        id=job.id,
        label=receiving if job.is_watched else action.describe(),
        part=part,
        keep=list(action.needs),
        other_at=partner.stock.situation.position if partner and is_out_of_sight else None,
        seconds=seconds,
    )
    if not catcher:
        return [(own.member, order)]
    catching = Perform(skill=Receive(player=job.doer, items=action.delivers))
    changes = {"agent": catcher.ref, "label": receiving, "part": catching, "other_at": None}
    return [(catcher, order.model_copy(update=changes)), (own.member, order)]


def blocked(bot: Member, action: Action) -> str | None:
    """Why the bot may not do the work."""
    if action.fetches and not bot.profile.use_planner:
        return f"{bot.name} works without the planner, so ask it to {action.name} with !startConversation."
    command = next(filter(bot.profile.blocks, action.commands), None)
    return f"{bot.name} may not {action.name}: !{command} is among its blocked_actions." if command else None


async def _add_goal(connection: AsyncConnection, job: Job, stock: BotStock, seconds: float) -> str:
    """The executor sees the inventory less the same promises."""
    free = Counter(stock.situation.inventory) - Counter(await promises.promised(connection, job.doer, job.origin))
    wanted = {item: free[item] + count for item, count in job.action.fetches.items()}
    draft = goal_rows.GoalDraft(id=new_id(), wanted=wanted, team=[job.doer], holder=job.doer)
    return await goal_rows.add(connection, draft, seconds + transitions.REPORT_TIME.seconds)
