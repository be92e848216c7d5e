"""Hive mode: the switch, and whose own goals it pauses."""

from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_coop.hive import stops
from minehive_coop.hive.progress import plan_progress
from minehive_coop.hive.records import goal_rows, step_rows
from minehive_coop.tables import goals, hive
from minehive_store.outbox import record

SWITCHED_OFF = "Hive mode was switched off."
PAUSED = "Paused: the hive's work comes first."


async def switch_hive(connection: AsyncConnection, enabled: bool) -> list[str]:
    """Off ends the open goals, but paused ones resume and jobs build on. Returns the ids of the steps to stop."""
    if not enabled:
        await stops.note(connection, stops.HIVE_MODE, SWITCHED_OFF)
    paused = await goal_rows.giving_way(connection, await goal_rows.open_goals(connection))
    await connection.execute(update(hive).values(enabled=enabled))
    await record(connection, "hive.switched", enabled=enabled)
    if enabled:
        return []
    return await goal_rows.end(
        connection, goals.c.id.not_in(paused) & ~goal_rows.is_for_job, "interrupted", SWITCHED_OFF
    )


async def pause_own_goals(connection: AsyncConnection) -> list[str]:
    """Returns the ids of the steps to call off. The others are short, and run to their end."""
    rows = await goal_rows.open_goals(connection)
    paused = await goal_rows.giving_way(connection, rows)
    steps = []
    for id in (row.id for row in rows if row.id in paused and (row.status, row.reason) != ("queued", PAUSED)):
        await goal_rows.rest(connection, id, PAUSED, 0)
        await step_rows.drop_waiting(connection, id)
        steps += plan_progress.running(await step_rows.of_goal(connection, id))
    return [record.id for record in steps if record.step.work.is_divisible]


async def holds(connection: AsyncConnection, bot: str) -> bool:
    """A standing goal holds its bots only while it is refilling."""
    return bool(await connection.scalar(select(hive.c.enabled))) or any(
        bot in row.team and (not row.terms.get("keep") or (row.status == "running" and row.standing.get("missing")))
        for row in await goal_rows.open_goals(connection)
        if not row.terms.get("is_own")
    )
