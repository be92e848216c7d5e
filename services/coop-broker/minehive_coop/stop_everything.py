"""Stops all that the broker has under way, at no cost to anyone's trust."""

from sqlalchemy import true

from minehive_coop.broker import Broker
from minehive_coop.hive import stops
from minehive_coop.hive.records import goal_rows
from minehive_coop.hive.switch import switch_hive
from minehive_coop.social.deals import deal_rows
from minehive_coop.social.jobs import job_rows
from minehive_coop.social.votes import transitions, vote_rows
from minehive_proto import subjects
from minehive_proto.agents.messages import ALL_STOPPED, Empty


async def serve(broker: Broker) -> None:
    async def halt(_: Empty) -> Empty:
        """Votes and deals end first, since they start jobs and goals."""
        async with broker.database.transaction() as connection:
            await stops.note(connection, stops.EVERYTHING, ALL_STOPPED)
        roster = await broker.crew.roster()
        async with broker.database.transaction() as connection:
            for vote in await vote_rows.still_open(connection):
                await vote_rows.end(connection, transitions.end(vote, "interrupted", ALL_STOPPED), roster)
        async with broker.database.transaction() as connection:
            await deal_rows.call_off(connection, true(), ALL_STOPPED)
        async with broker.database.transaction() as connection:
            for job in await job_rows.matching(connection, job_rows.is_open):
                await job_rows.cancel(connection, job.id, ALL_STOPPED)
        async with broker.database.transaction() as connection:
            running = await goal_rows.end(connection, true(), "interrupted", ALL_STOPPED)
        async with broker.database.transaction() as connection:
            running += await switch_hive(connection, enabled=False)
        await broker.bus.signal(subjects.GOALS_CHANGED)
        await broker.crew.stop(running)
        return Empty()

    await broker.bus.serve(subjects.HALT_WORK, halt)
