"""Takes a job from the queue to its bots. It is stored as running first, so that no order is sent twice."""

from collections import Counter
from dataclasses import dataclass

from sqlalchemy import func, update
from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_coop.broker import Broker
from minehive_coop.hive.execution import progress
from minehive_coop.hive.records import goal_rows
from minehive_coop.social.jobs import job_rows, promises, transitions
from minehive_coop.social.jobs.looking import game_of, still_needed, take_stock
from minehive_coop.social.jobs.promises import BotStock
from minehive_coop.social.jobs.transitions import Job
from minehive_coop.tables.requests import jobs
from minehive_game.work import Work
from minehive_proto import subjects
from minehive_proto.agents.messages import Member
from minehive_proto.basics import Items, Outcome, describe_items, new_id
from minehive_proto.cooperation.jobs import START_JOB, JobOrder, Part
from minehive_proto.faults import Fault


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
    other = roster.named(job.beneficiary) if job.uses_limbs and job.work.meets else None
    partner = Party(other, await take_stock(broker, other, game)) if other and other.name != bot.name else None
    needs = {} if job.is_watched else await still_needed(broker, bot, job.work)
    async with broker.database.transaction() as connection:
        await promises.hold_still(connection)
        if await job_rows.get(connection, job.id, locked=True) != job:
            return None
        seconds = (job.deadline - await job_rows.now(connection)).total_seconds()
        parts = await _admit(connection, job, own, partner, needs, seconds)
    if not parts:
        return await broker.bus.signal(subjects.GOALS_CHANGED)
    for member, part in parts:
        is_doer = part == "do"
        order = JobOrder(
            agent=member.ref,
            id=job.id,
            part=part,
            action=job.action,
            params=job.params,
            other=(job.beneficiary if job.beneficiary != job.doer else None) if is_doer else job.doer,
            other_at=partner.stock.situation.position if partner and is_doer else None,
            seconds=seconds,
        )
        try:
            await broker.bus.call(START_JOB.at(member.runtime), order)
        except Fault:  # the audit finds out whether the order arrived
            continue
    return None


async def _admit(
    connection: AsyncConnection, job: Job, own: Party, partner: Party | None, needs: Items, seconds: float
) -> list[tuple[Member, Part]]:
    """Moves the job on. Returns who is to be told what, the catcher first."""
    open_jobs = await job_rows.matching(connection, job_rows.is_open)
    this = update(jobs).where(jobs.c.id == job.id)
    if seconds <= 0 or not transitions.may_begin(job, open_jobs):
        return []
    if not job.is_watched and (refusal := blocked(own.member, job.work)):
        await job_rows.end(connection, job, Outcome(status="refused", text=refusal))
        return []
    if job.status == "queued" and not job.is_watched and job.work.fetches:
        goal = await _add_goal(connection, job, own.stock, seconds)
        await connection.execute(this.values(status="preparing", goal=goal, reason=""))
        return []
    if lacking := progress.missing(needs, await promises.usable(connection, own.stock, job.origin)):
        text = f"{job.doer} is {describe_items(lacking)} short."
        code = "missing_items" if progress.missing(needs, own.stock.situation.inventory) else "spoken_for"
        await job_rows.end(connection, job, Outcome(status="failed", text=text, data={"code": code}))
        return []
    if job.beneficiary or not job.work.delivers:
        await promises.pass_on(
            connection, job.doer, needs, job.origin, job.id, seconds + transitions.REPORT_TIME.seconds
        )
    is_free = partner and job.work.delivers and partner.member.name not in transitions.engaged(open_jobs)
    catcher = partner.member if partner and is_free else None
    inventories = {party.member.name: party.stock.situation.inventory for party in (own, partner) if party}
    await connection.execute(
        this.values(
            status="running", reason="", sent_at=func.now(), catcher=catcher and catcher.name, inventories=inventories
        )
    )
    main: tuple[Member, Part] = own.member, "watch" if job.is_watched else "do"
    return [(catcher, "catch"), main] if catcher else [main]


def blocked(bot: Member, work: Work) -> str | None:
    """Why the bot may not do the work."""
    if work.fetches and not bot.profile.use_planner:
        return f"{bot.name} works without the planner, so ask it to {work.action} with !startConversation."
    command = next(filter(bot.profile.blocks, work.commands), None)
    return f"{bot.name} may not {work.action}: !{command} is among its blocked_actions." if command else None


async def _add_goal(connection: AsyncConnection, job: Job, stock: BotStock, seconds: float) -> str:
    """The executor sees the inventory less the same promises."""
    free = Counter(stock.situation.inventory) - Counter(await promises.promised(connection, job.doer, job.origin))
    wanted = {item: free[item] + count for item, count in job.work.fetches.items()}
    draft = goal_rows.GoalDraft(
        id=new_id(), text=None, wanted=wanted, team=[job.doer], holder=job.doer, model_calls=0, tokens=0
    )
    return await goal_rows.add(connection, draft, seconds + transitions.REPORT_TIME.seconds)
