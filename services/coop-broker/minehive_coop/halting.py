"""Stops all that the broker has under way, at no cost to anyone's trust."""

from sqlalchemy import true

from minehive_coop import goal_rows, stops
from minehive_coop.deals import deal_rows
from minehive_coop.hall import Hall
from minehive_coop.hive_switch import switch_hive
from minehive_coop.jobs import job_rows
from minehive_coop.votes import rows as vote_rows
from minehive_coop.votes import rules
from minehive_proto import subjects
from minehive_proto.agents import ALL_STOPPED, Empty


async def serve(hall: Hall) -> None:
    async def halt(_: Empty) -> Empty:
        """Votes and deals end first, since they start jobs and goals."""
        async with hall.database.transaction() as connection:
            await stops.note(connection, stops.EVERYTHING, ALL_STOPPED)
        roster = await hall.crew.roster()
        async with hall.database.transaction() as connection:
            for vote in await vote_rows.still_open(connection):
                await vote_rows.end(connection, rules.end(vote, "interrupted", ALL_STOPPED), roster)
        async with hall.database.transaction() as connection:
            await deal_rows.call_off(connection, true(), ALL_STOPPED)
        async with hall.database.transaction() as connection:
            for job in await job_rows.matching(connection, job_rows.is_open):
                await job_rows.cancel(connection, job.id, ALL_STOPPED)
        async with hall.database.transaction() as connection:
            running = await goal_rows.end(connection, true(), "interrupted", ALL_STOPPED)
        async with hall.database.transaction() as connection:
            running += await switch_hive(connection, enabled=False)
        await hall.bus.signal(subjects.GOALS_CHANGED)
        await hall.crew.stop(running)
        return Empty()

    await hall.bus.serve(subjects.HALT_WORK, halt)
