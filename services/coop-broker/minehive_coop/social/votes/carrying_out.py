"""Carries out what a vote chose."""

import asyncio
from collections.abc import Mapping
from typing import get_args

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_coop.broker import Broker
from minehive_coop.hive.intake.drafting import draft_goal, engaged_bots, seconds_allowed
from minehive_coop.hive.progress.plan_progress import missing
from minehive_coop.hive.records import goal_rows
from minehive_coop.hive.switch import switch_hive
from minehive_coop.social.jobs import job_rows, promises, transitions
from minehive_coop.social.jobs.launching import blocked
from minehive_coop.social.jobs.promises import BotStock
from minehive_coop.social.jobs.stocktaking import game_of, take_stock
from minehive_coop.social.votes.options import build_at, site_of
from minehive_coop.tables import goals, jobs
from minehive_proto.agents.messages import Roster
from minehive_proto.basics import Ending, describe_items
from minehive_proto.cooperation.votes import Vote
from minehive_proto.faults import Fault
from minehive_proto.hive.goals import AskedGoal, NewGoal

WALKING_BLOCKS_PER_SECOND = 2
MAX_WALK_SECONDS = 900


async def builders(broker: Broker, vote: Vote, roster: Roster) -> dict[str, BotStock | None]:
    """What the voters who may build carry; None for one that cannot tell now. Not for use inside a transaction."""
    if vote.topic != "site":
        return {}
    game = game_of(roster)
    build = build_at(vote.build, vote.options[0], game)
    able = [m for m in roster.members if m.name in vote.electorate and m.state != "failed" and not blocked(m, build)]
    answers = await asyncio.gather(*(take_stock(broker, member, game) for member in able), return_exceptions=True)
    return {m.name: answer if isinstance(answer, BotStock) else None for m, answer in zip(able, answers, strict=True)}


async def carry_out(
    broker: Broker, connection: AsyncConnection, vote: Vote, roster: Roster, stocks: Mapping[str, BotStock | None]
) -> tuple[Vote, list[str]] | None:
    """Also returns the hive steps that the bots must stop. None, and no change, while an outage is in the way."""
    if vote.winner is None:
        return vote, []
    try:
        if vote.topic == "hive":
            return vote, await switch_hive(connection, vote.winner == "on")
        if vote.topic == "goal":
            return vote.model_copy(update={"goal": await _add_goal(broker, connection, vote.winner, roster)}), []
        return await _start_build(connection, vote, vote.winner, roster, stocks), []
    except Fault as fault:
        if fault.code == "unavailable":
            return None
        return vote.model_copy(update={"status": "failed", "reason": f"{vote.reason} {fault.detail}"}), []


async def ending_of_work(connection: AsyncConnection, vote: Vote) -> tuple[Ending, str] | None:
    """How the vote's goal or job has ended, and why. None while it goes on."""
    table, id = (goals, vote.goal) if vote.goal else (jobs, vote.job)
    work = (await connection.execute(select(table.c.status, table.c.reason).where(table.c.id == id))).first()
    if work is None:
        return "interrupted", "Nothing is known any more of the work that it ordered."
    return (work.status, work.reason) if work.status in get_args(Ending) else None


async def _add_goal(broker: Broker, connection: AsyncConnection, text: str, roster: Roster) -> str:
    asked = AskedGoal(goal=NewGoal.model_validate({"text": text}))
    draft = await draft_goal(asked, roster, await engaged_bots(connection), broker.bus)
    if not draft.team:
        raise Fault("conflict", "No bot is left to do it.")
    return await goal_rows.add(connection, draft, seconds_allowed(asked, draft))


async def _start_build(
    connection: AsyncConnection, vote: Vote, site: str, roster: Roster, stocks: Mapping[str, BotStock | None]
) -> Vote:
    """Of the bots that can spare the blocks, the nearest idle one builds, or else the nearest."""
    build = build_at(vote.build, site, game_of(roster))
    known = [stock for stock in stocks.values() if stock]
    open_jobs = await job_rows.matching(connection, job_rows.is_open)
    busy = transitions.engaged(open_jobs) | {job.doer for job in open_jobs if not job.is_watched}
    busy |= {stock.bot for stock in known if stock.situation.order}
    distances = {stock.bot: stock.situation.position.distance_to(site_of(site)) for stock in known}
    for stock in sorted(known, key=lambda stock: (stock.bot in busy, distances[stock.bot])):
        seconds = build.seconds_allowed + min(MAX_WALK_SECONDS, distances[stock.bot] / WALKING_BLOCKS_PER_SECOND)
        if not missing(build.needs, await promises.spare(connection, stock)):  # the job promises them as it begins
            job = await job_rows.start(connection, stock.bot, None, build, seconds, f"vote {vote.id}")
            return vote.model_copy(update={"job": job, "reason": f"{vote.reason} {stock.bot} builds."})
    if len(known) < len(stocks):
        raise Fault("unavailable", "A voter that may carry the blocks does not answer.")
    raise Fault(
        "conflict", f"But no voter that may build can spare {describe_items(build.needs)}. Supply one, and vote again."
    )
