"""Keeps the count of an ended goal true, also when the report on its last hand-over comes after its ending."""

from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_coop.hive.progress import item_fates
from minehive_coop.hive.progress.wants import Want
from minehive_coop.hive.records import step_rows
from minehive_coop.tables import goals
from minehive_proto.hive.goals import OPEN_GOAL, Terms


async def close(connection: AsyncConnection, id: str) -> str:
    """Counts from the steps what has reached the goal's player or chest. Returns the reason, with what is unknown."""
    row = (await connection.execute(select(goals).where(goals.c.id == id).with_for_update(key_share=True))).one()
    terms = Terms.model_validate(row.terms)
    if row.status in OPEN_GOAL or terms.keep or not (terms.chest or terms.player or terms.in_chests):
        return str(row.reason)
    if not (past := await step_rows.of_goal(connection, id)):
        return str(row.reason)
    standing = Want.of_goal(row.wanted, None, terms).standing({}, past).model_dump(exclude_unset=True)
    reason = f"{row.reason.partition(item_fates.DOUBT)[0].strip()} {item_fates.doubts_told(past)}".strip()
    await connection.execute(
        update(goals).where(goals.c.id == id).values(standing=row.standing | standing, reason=reason)
    )
    return reason
