"""Folds old model calls into daily sums, so that the log stays small and no total changes."""

from datetime import UTC, datetime, time, timedelta

from sqlalchemy import delete, func, insert, select

from minehive_brain.models.spending.rows import EVER, FAILURES_ARE_REMEMBERED
from minehive_brain.tables import calls, past_days, pauses, tallies
from minehive_store.database import Database, database_time

BATCH = 50_000


async def fold_old_calls(database: Database, days: int) -> None:
    async with database.transaction() as connection:
        now = await database_time(connection)
        first_kept = now.astimezone(UTC).date() - timedelta(days=days)
        await connection.execute(delete(tallies).where(tallies.c.period != EVER, tallies.c.period < str(first_kept)))
        await connection.execute(delete(pauses).where(pauses.c.until < now - 2 * FAILURES_ARE_REMEMBERED))
    old = select(calls.c.number).where(calls.c.at < datetime.combine(first_kept, time(), UTC)).order_by(calls.c.at)
    gone = delete(calls).where(calls.c.number.in_(old.limit(BATCH).with_for_update(skip_locked=True)))
    taken = gone.returning(calls).cte("taken")
    day = func.date_trunc("day", taken.c.at, "UTC").label("day")
    sums = select(
        day,
        taken.c.agent,
        taken.c.model,
        taken.c.goal,
        func.count(),
        func.sum(taken.c.prompt_tokens),
        func.sum(taken.c.reply_tokens),
        func.coalesce(func.sum(taken.c.dollars), 0),
        func.count().filter(taken.c.dollars.is_(None)),
    ).group_by("day", taken.c.agent, taken.c.model, taken.c.goal)
    # One statement, so that a call is always in exactly one of the two tables.
    move = insert(past_days).from_select(past_days.c.keys()[1:], sums).add_cte(taken)
    while True:
        if not (await database.execute(move.returning(past_days.c.number))).first():
            return
