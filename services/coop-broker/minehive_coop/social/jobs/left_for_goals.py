"""What jobs and promises leave for the hive's goals."""

from collections import Counter
from collections.abc import Mapping

from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_coop.social.jobs import job_rows
from minehive_coop.social.jobs.promises import promised
from minehive_coop.tables import jobs
from minehive_proto.agents.messages import Observation


async def left_for(connection: AsyncConnection, goal: str, seen: Mapping[str, Observation]) -> dict[str, Observation]:
    """A goal cannot have what is promised, unless it gets or lays the items for that very promise."""
    begun = await job_rows.matching(connection, jobs.c.status.in_(("preparing", "running")))
    owner = next((job.origin if job.status == "preparing" else job.id for job in begun if job.goal == goal), None)
    at_work = {job.doer for job in begun if job.status == "running" and not job.is_watched and job.goal != goal}
    left = {}
    for bot, view in seen.items():
        inventory = dict(Counter(view.inventory) - Counter(await promised(connection, bot, owner)))
        left[bot] = view.model_copy(update={"inventory": inventory, "busy": view.busy or bot in at_work})
    return left
