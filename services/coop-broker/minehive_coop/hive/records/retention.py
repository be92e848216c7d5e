"""Removes the goals that ended long ago, with their steps."""

from sqlalchemy import exists, select

from minehive_coop.tables import goals, steps
from minehive_store.database import Database, from_now
from minehive_store.retention import delete_in_batches

ALWAYS_KEPT = 1000


async def forget_old_goals(database: Database, days: int) -> None:
    ended = select(goals.c.ended_at).where(goals.c.ended_at.is_not(None)).order_by(goals.c.ended_at.desc())
    oldest_kept = await database.scalar(ended.offset(ALWAYS_KEPT - 1).limit(1))
    if oldest_kept is None:
        return
    old = select(goals.c.id).where(goals.c.ended_at < from_now(-days * 86400), goals.c.ended_at < oldest_kept)
    await delete_in_batches(database, steps.c.id, select(steps.c.id).where(steps.c.goal.in_(old)))
    await delete_in_batches(database, goals.c.id, old.where(~exists().where(steps.c.goal == goals.c.id)))
