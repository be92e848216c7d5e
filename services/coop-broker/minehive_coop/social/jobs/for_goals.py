"""What jobs and promises leave for the hive's goals."""

from collections.abc import Mapping

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_coop.hive.execution import progress
from minehive_coop.social.jobs import job_rows
from minehive_coop.social.jobs.promises import promised
from minehive_coop.tables.requests import jobs
from minehive_proto.agents.messages import Observation


async def left_for(connection: AsyncConnection, goal: str, seen: Mapping[str, Observation]) -> dict[str, Observation]:
    """A goal cannot have what is promised, unless it fetches the items for that very promise."""
    origin = await connection.scalar(select(jobs.c.origin).where(jobs.c.status == "preparing", jobs.c.goal == goal))
    at_work = {job.doer for job in await job_rows.matching(connection, jobs.c.status == "running") if job.uses_limbs}
    return {
        bot: progress.available(view, await promised(connection, bot, origin), has_job=bot in at_work)
        for bot, view in seen.items()
    }
