"""Stopping one bot, and keeping a goal from starting that was still being read at a stop."""

from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_coop.hive.records import goal_rows, step_rows
from minehive_coop.tables import goals, stops
from minehive_proto.hive.goals import AskedGoal, Terms
from minehive_store.database import database_time, lock

# No bot can have these names.
EVERYTHING, HIVE_MODE = "all work", "hive mode"
# By how much another machine's clock may be behind the database's.
CLOCK_SLACK = timedelta(seconds=1)


async def note(connection: AsyncConnection, what: str, reason: str) -> None:
    """Call it before ending the goals. One that is being added is then either seen by the caller, or sees this."""
    await lock(connection, "stops")
    values = {"at": func.clock_timestamp(), "reason": reason}
    row = insert(stops).values(what=what, **values)
    await connection.execute(row.on_conflict_do_update(index_elements=[stops.c.what], set_=values))


async def time_of_asking(connection: AsyncConnection, asked: AskedGoal) -> datetime:
    """By the database's clock, unless the call has been waiting for a broker that hung."""
    return min(await database_time(connection), asked.asked_at + CLOCK_SLACK)


async def catch_up(connection: AsyncConnection, id: str, since: datetime, *, is_own: bool) -> None:
    """In the transaction that adds a goal: does to it what the stops since then would have done."""
    await lock(connection, "stops")
    for stop in (await connection.execute(select(stops).where(stops.c.at >= since).order_by(stops.c.at))).all():
        if stop.what == EVERYTHING or (stop.what == HIVE_MODE and not is_own):
            await goal_rows.end(connection, goals.c.id == id, "interrupted", stop.reason)
        elif stop.what != HIVE_MODE:
            await withdraw(connection, stop.what, goals.c.id == id)


def why_it_ends(bot: str, team: list[str], holder: str | None, terms: Terms) -> str | None:
    """None if the goal can go on without the bot."""
    if terms.keep:
        return None
    if bot == terms.listener:
        return f"{bot} was told to stop, and the goal had been given to it."
    if bot == holder or bot in terms.shares:
        return f"{bot} was told to stop, and the goal had to end in its hands."
    return f"{bot} was told to stop, and the goal had no other bot." if team == [bot] else None


async def withdraw(connection: AsyncConnection, bot: str, which: ColumnElement[bool]) -> tuple[list[str], list[str]]:
    """Takes the bot out of the open goals that match. Returns the steps to stop, and the goals that end."""
    await lock(connection, "claim goals")
    running, ended = list[str](), list[str]()
    rows = await connection.execute(select(goals).where(which, goal_rows.is_open).with_for_update(key_share=True))
    for row in rows.all():
        terms, this = Terms.model_validate(row.terms), goals.c.id == row.id
        if reason := why_it_ends(bot, row.team, row.holder, terms):
            running += await goal_rows.end(connection, this, "interrupted", reason)
            ended.append(row.id)
        elif bot in row.team or terms.recruits:
            team = [name for name in row.team if name != bot or terms.keep]
            stopped = sorted({*terms.stopped, bot})
            await goal_rows.change(connection, row.id, team=team, terms=row.terms | {"stopped": stopped})
            if bot in row.team and row.status == "running":  # a new executor plans for the others
                await goal_rows.change(connection, row.id, executor=None, leased_until=None)
                under_way = await step_rows.running(connection, row.id)
                running += [record.id for record in under_way if bot in record.step.bots]
    return running, ended


async def readmit(connection: AsyncConnection, id: str) -> None:
    """A standing goal has its stopped bots back after one round without them."""
    terms = (await connection.execute(select(goals.c.terms).where(goals.c.id == id))).scalar_one()
    await goal_rows.change(connection, id, terms=terms | {"stopped": []})
