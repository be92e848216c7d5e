"""Goals in Postgres: their queue, their executors' leases, and their one ending."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Row, case, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_coop.hive.records import late_reports, step_rows
from minehive_coop.tables import goals, hive, jobs, steps
from minehive_proto.agents.messages import LEASE_SECONDS
from minehive_proto.basics import Ending, Items, Message, Outcome, new_id, storable
from minehive_proto.faults import Fault
from minehive_proto.headers import trace_id
from minehive_proto.hive.goals import OPEN_GOAL, Terms
from minehive_store.database import from_now, lock
from minehive_store.outbox import record

MAX_OPEN_GOALS = 1000

is_open = goals.c.status.in_(OPEN_GOAL)
is_for_job = func.coalesce(goals.c.terms["is_for_job"].as_boolean(), False)
elapsed = (func.coalesce(goals.c.ended_at, func.now()) - goals.c.accepted_at).label("elapsed")


class GoalDraft(Message):
    id: str
    wanted: Items
    team: list[str]
    text: str | None = None
    holder: str | None = None
    model_calls: int = 0
    tokens: int = 0
    terms: Terms = Terms()


class LeasedGoal(Message):
    """One executor's right to work on one goal."""

    id: str
    executor: str
    wanted: Items
    team: list[str]
    holder: str | None
    terms: Terms
    revision: int
    trace: str
    accepted_at: datetime


async def add(connection: AsyncConnection, draft: GoalDraft, seconds: float) -> str:
    if (await connection.execute(select(func.count()).where(is_open))).scalar_one() >= MAX_OPEN_GOALS:
        raise Fault("conflict", f"{MAX_OPEN_GOALS} goals are open already. Wait for some, or cancel them.")
    start = {"status": "queued", "reason": "Waiting for its bots.", "revision": 0, "trace": trace_id.get()}
    times = {"accepted_at": func.now(), "deadline": from_now(seconds)}
    await connection.execute(insert(goals).values(**draft.model_dump(), **start, **times))
    await record(connection, "goal.accepted", goal=draft.id, items=draft.wanted, agents=draft.team, text=draft.text)
    return draft.id


async def explain_queued(connection: AsyncConnection, id: str, reason: str, missing: Items) -> None:
    news = {"reason": storable(reason), "standing": {"missing": missing}}
    await connection.execute(update(goals).where(goals.c.id == id, is_open).values(news))


async def seconds_left(connection: AsyncConnection, goal: str) -> float:
    left = func.extract("epoch", goals.c.deadline - func.now())
    return float(await connection.scalar(select(left).where(goals.c.id == goal)) or 0)


async def open_goals(connection: AsyncConnection) -> Sequence[Row[Any]]:
    """Running goals first, then the queue in its order. A standing goal joins it anew after each rest."""
    leased = (goals.c.leased_until > func.now()).label("leased")
    is_queued = goals.c.status == "queued"
    turn = func.coalesce(case((is_queued, goals.c.leased_until)), goals.c.accepted_at)
    query = select(goals, leased, elapsed).where(is_open).order_by(is_queued, turn)
    return (await connection.execute(query)).all()


async def giving_way(connection: AsyncConnection, rows: Sequence[Row[Any]]) -> set[str]:
    """The ids of the bots' own goals that pause: all while the switch is on, else those whose bot the swarm needs."""
    own = [row for row in rows if row.terms.get("is_own")]
    if not own or await connection.scalar(select(hive.c.enabled)):
        return {row.id for row in own}
    for_jobs = set(await connection.scalars(select(jobs.c.goal).where(jobs.c.goal.in_([row.id for row in rows]))))
    swarms = (row for row in rows if not (row.terms.get("is_own") or row.terms.get("keep") or row.id in for_jobs))
    needed = {name for row in swarms for name in row.team}
    return {row.id for row in own if not needed.isdisjoint(row.team)}


async def in_play(connection: AsyncConnection) -> list[Row[Any]]:
    """The open goals that are not paused."""
    rows = await open_goals(connection)
    paused = await giving_way(connection, rows)
    return [row for row in rows if row.id not in paused or row.status == "running"]


async def claim(connection: AsyncConnection) -> list[LeasedGoal]:
    """Lease the goals whose executor is gone, and the queued ones whose bots no earlier goal needs."""
    await lock(connection, "claim goals")
    taken: set[str] = set()
    claimed = []
    for row in await in_play(connection):
        if row.leased and row.status == "queued":
            continue  # it rests
        if not row.leased and (row.status == "running" or row.terms.get("is_for_job") or taken.isdisjoint(row.team)):
            reason = row.reason if row.terms.get("keep") and row.revision else ""
            lease = update(goals).values(
                status="running", reason=reason, executor=new_id(), leased_until=from_now(LEASE_SECONDS)
            )
            free = goals.c.leased_until.is_(None) | (goals.c.leased_until < func.now())
            if leased := (
                await connection.execute(lease.where(goals.c.id == row.id, is_open, free).returning(goals))
            ).first():
                claimed.append(LeasedGoal.model_validate(leased, from_attributes=True))
        taken.update(row.team)
    return claimed


async def building_for_jobs(connection: AsyncConnection, but: str) -> set[str]:
    """The bots for whom every other goal has to wait."""
    teams = await connection.scalars(select(goals.c.team).where(is_open, is_for_job, goals.c.id != but))
    return {bot for team in teams for bot in team}


async def renew(connection: AsyncConnection, executors: Collection[str], seconds: float = LEASE_SECONDS) -> set[str]:
    """Returns the executors that still have their goal."""
    renewal = update(goals).where(goals.c.executor.in_(executors), is_open).values(leased_until=from_now(seconds))
    return set(await connection.scalars(renewal.returning(goals.c.executor)))


async def fence(connection: AsyncConnection, goal: LeasedGoal) -> None:
    """Let this transaction go on only while the goal holds, and keep it holding until the commit."""
    held = select(goals.c.id).where(goals.c.id == goal.id, goals.c.executor == goal.executor, is_open)
    if not await connection.scalar(held.with_for_update(key_share=True)):
        raise Fault("stale", "The goal has ended or has another executor.")


async def rest(connection: AsyncConnection, id: str, reason: str, seconds: float) -> None:
    """Put a standing goal back in the queue. Until its time has come, it holds no bots."""
    resting = {"status": "queued", "reason": storable(reason), "executor": None, "leased_until": from_now(seconds)}
    await connection.execute(update(goals).where(goals.c.id == id, is_open).values(resting))


async def enlist(connection: AsyncConnection, goal: LeasedGoal, bots: list[str]) -> list[str]:
    """Add those of the bots that no other goal needs. Returns the team."""
    await lock(connection, "claim goals")
    await fence(connection, goal)
    rows = await in_play(connection)
    team: list[str] = next(row.team for row in rows if row.id == goal.id)
    engaged = {name for row in rows if row.status == "running" or not row.terms.get("keep") for name in row.team}
    engaged.update(next(row.terms.get("stopped", ()) for row in rows if row.id == goal.id))
    if free := [bot for bot in bots if bot not in engaged]:
        await change(connection, goal.id, team=team + free)
    return team + free


async def change(connection: AsyncConnection, id: str, **columns: object) -> None:
    await connection.execute(update(goals).where(goals.c.id == id).values(columns))


async def next_revision(connection: AsyncConnection, id: str) -> int:
    counting = update(goals).where(goals.c.id == id).values(revision=goals.c.revision + 1)
    revision: int = (await connection.execute(counting.returning(goals.c.revision))).scalar_one()
    return revision


async def end(
    connection: AsyncConnection, which: ColumnElement[bool], status: Ending, reason: str, holder: str | None = None
) -> list[str]:
    """End the open goals that match. Returns the ids of the steps that were running, for the bots to stop."""
    ending = update(goals).where(which, is_open).values(status=status, reason=storable(reason), ended_at=func.now())
    ending = ending.values(holder=func.coalesce(holder, goals.c.holder))
    ended = list(await connection.scalars(ending.returning(goals.c.id)))
    if not ended:
        return []
    outcome = Outcome(status="interrupted", text="The goal ended.")
    running = await step_rows.end(connection, steps.c.goal.in_(ended), outcome)
    for id in ended:
        await step_rows.drop_waiting(connection, id)
        await record(connection, "goal.ended", goal=id, status=status, reason=await late_reports.close(connection, id))
    return running
