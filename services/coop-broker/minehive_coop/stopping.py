"""The stops that reach into the hive and the social levels alike. None of them costs anyone's trust."""

from collections.abc import Collection
from functools import partial

from sqlalchemy import true

from minehive_coop.broker import Broker
from minehive_coop.hive import stops
from minehive_coop.hive.records import goal_rows
from minehive_coop.hive.switch import SWITCHED_OFF, switch_hive
from minehive_coop.social.deals import deal_rows
from minehive_coop.social.jobs import job_rows
from minehive_coop.social.votes import transitions, vote_rows
from minehive_coop.tables import goals, jobs
from minehive_proto import subjects
from minehive_proto.agents.messages import ALL_STOPPED, Empty
from minehive_proto.basics import Outcome
from minehive_proto.hive.goals import SHORT_ID, Hive, Withdrawal

MOST_TOLD = 3


async def serve(broker: Broker) -> None:
    await broker.bus.serve(subjects.HALT_WORK, partial(_stop_everything, broker))
    await broker.bus.serve(subjects.CANCEL_GOALS_OF, partial(_stop_bot, broker))
    await broker.bus.serve(subjects.SET_HIVE, partial(_set_hive, broker))


async def _stop_everything(broker: Broker, _: Empty) -> Empty:
    """Votes and deals end first, since they start jobs and goals."""
    async with broker.database.transaction() as connection:
        await stops.note(connection, stops.EVERYTHING, ALL_STOPPED)
    await _end_votes(broker, ALL_STOPPED)
    async with broker.database.transaction() as connection:
        await deal_rows.call_off(connection, true(), ALL_STOPPED)
    async with broker.database.transaction() as connection:
        for job in await job_rows.matching(connection, job_rows.is_open):
            await job_rows.cancel(connection, job.id, ALL_STOPPED)
    async with broker.database.transaction() as connection:
        running = await goal_rows.end(connection, true(), "interrupted", ALL_STOPPED)
    async with broker.database.transaction() as connection:
        running += await switch_hive(connection, enabled=False)
    await broker.crew.call_off(running)
    return Empty()


async def _stop_bot(broker: Broker, withdrawal: Withdrawal) -> Outcome:
    """Only what cannot go on without the bot ends."""
    bot, reason = withdrawal.agent, f"{withdrawal.agent} was told to stop."
    async with broker.database.transaction() as connection:
        await stops.note(connection, bot, reason)
    async with broker.database.transaction() as connection:
        await deal_rows.call_off(connection, deal_rows.involves(bot), reason)
    async with broker.database.transaction() as connection:
        running, ended = await stops.withdraw(connection, bot, goals.c.id != (withdrawal.keep or ""))
    async with broker.database.transaction() as connection:
        for job in await job_rows.matching(connection, job_rows.is_open & (jobs.c.doer == bot)):
            if job.status != "running":
                await job_rows.cancel(connection, job.id, reason)
    await broker.crew.call_off(running)
    told = [f"Goal {id[:SHORT_ID]} has ended too, since it cannot go on without {bot}." for id in ended[:MOST_TOLD]]
    return Outcome(status="done", text=" ".join(["Stopped.", *told]), data={"ended": ended} if ended else {})


async def _set_hive(broker: Broker, switch: Hive) -> Hive:
    if not switch.enabled:  # the result of such a vote would set it to work again
        await _end_votes(broker, SWITCHED_OFF, topics=("goal", "hive"))
    async with broker.database.transaction() as connection:
        running = await switch_hive(connection, switch.enabled)
    await broker.crew.call_off(running)
    return switch


async def _end_votes(broker: Broker, reason: str, topics: Collection[str] = ()) -> None:
    async with broker.database.transaction() as connection:
        votes = [vote for vote in await vote_rows.still_open(connection) if not topics or vote.topic in topics]
    for vote in votes:
        roster = await broker.crew.roster()
        async with broker.database.transaction() as connection:
            await vote_rows.end(connection, transitions.end(vote, "interrupted", reason), roster)
