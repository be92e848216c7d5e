"""Steps in Postgres. Each ends once, by a conditional update."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from sqlalchemy import (
    ARRAY,
    ColumnElement,
    Integer,
    Select,
    Text,
    and_,
    any_,
    cast,
    delete,
    func,
    insert,
    or_,
    select,
    true,
    update,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_coop.hive.knowledge import step_findings
from minehive_coop.hive.progress import item_fates
from minehive_coop.hive.progress.plan_progress import StepRecord
from minehive_coop.tables import steps
from minehive_proto.basics import Items, Outcome, new_id, storable
from minehive_proto.hive.goals import OPEN_STEP, StepEnded
from minehive_proto.hive.steps import Step
from minehive_proto.skills.chests import Store
from minehive_proto.skills.giving import Deliver, Give
from minehive_store.database import from_now
from minehive_store.outbox import record

# How long a bot may go on looking for items after their giver has given up on them.
FETCH_SECONDS = 8
_BOT = steps.c.step["bot"].as_string()


async def of_goal(
    connection: AsyncConnection, goal: str, since: int = 0, but: Collection[int] = ()
) -> list[StepRecord]:
    """`since` is the first revision, and `but` are left out."""
    left_out = steps.c.revision == any_(cast(list(but), ARRAY(Integer)))
    return await _read(connection, steps.c.goal == goal, steps.c.revision >= since, ~left_out)


async def in_hand(connection: AsyncConnection, goal: str, revision: int, bot: str | None = None) -> list[StepRecord]:
    """One plan, and what still runs of others: a large order has one for each bot. With `bot`, only its steps."""
    others = and_(steps.c.status == "running", _of_bot(bot))
    return await _read(connection, steps.c.goal == goal, or_(steps.c.revision == revision, others))


async def running(connection: AsyncConnection, goal: str) -> list[StepRecord]:
    return await _read(connection, steps.c.goal == goal, steps.c.status == "running")


async def bots_at_work(connection: AsyncConnection, goal: str) -> set[str]:
    return set(await connection.scalars(select(_BOT).where(steps.c.goal == goal, steps.c.status == "running")))


async def still_open(connection: AsyncConnection, goals: Collection[str]) -> dict[str, list[StepRecord]]:
    """By goal."""
    found = defaultdict(list)
    if goals:
        for row in await connection.execute(_reading(steps.c.goal.in_(goals), steps.c.status.in_(OPEN_STEP))):
            found[row.goal].append(StepRecord.model_validate(row, from_attributes=True))
    return found


def _of_bot(bot: str | None) -> ColumnElement[bool]:
    return _BOT.in_([bot]) if bot else true()


async def _read(connection: AsyncConnection, *conditions: ColumnElement[bool]) -> list[StepRecord]:
    rows = await connection.execute(_reading(*conditions))
    return [StepRecord.model_validate(row, from_attributes=True) for row in rows]


def _reading(*conditions: ColumnElement[bool]) -> Select[Any]:
    age = func.coalesce(func.extract("epoch", func.now() - steps.c.changed_at), 0).label("age_seconds")
    return select(steps, age).where(*conditions).order_by(steps.c.revision, steps.c.number)


async def drop_waiting(
    connection: AsyncConnection, goal: str, bot: str | None = None, but: Collection[str] = ()
) -> None:
    whose = _of_bot(bot), _BOT.not_in(list(but))
    await connection.execute(delete(steps).where(steps.c.goal == goal, steps.c.status == "waiting", *whose))


async def forget(connection: AsyncConnection, goal: str, before: int) -> None:
    """Remove the steps of old revisions."""
    await connection.execute(delete(steps).where(steps.c.goal == goal, steps.c.revision < before))


async def add(connection: AsyncConnection, goal: str, revision: int, plan: Sequence[Step]) -> None:
    shared = {"goal": goal, "revision": revision, "status": "waiting", "reason": "", "data": {}}
    rows = [shared | {"id": new_id(), "number": step.number, "step": step.model_dump(mode="json")} for step in plan]
    await connection.execute(insert(steps), rows)


async def start(
    connection: AsyncConnection, id: str, step: Step, seconds: float, inventories: dict[str, Items] | None
) -> None:
    change = update(steps).where(steps.c.id == id).values(started_at=func.now(), changed_at=func.now())
    change = change.values(status="running", step=step.model_dump(mode="json"), inventories=inventories)
    goal = await connection.scalar(change.values(deadline=from_now(seconds)).returning(steps.c.goal))
    await record(connection, "step.started", goal=goal, step=id, agent=step.bot, text=step.describe())


async def rewrite(connection: AsyncConnection, id: str, step: Step) -> None:
    await connection.execute(update(steps).where(steps.c.id == id).values(step=step.model_dump(mode="json")))


async def end(connection: AsyncConnection, which: ColumnElement[bool], outcome: Outcome) -> list[str]:
    """Returns the ids of the running steps that this ended."""
    change = update(steps).where(which, steps.c.status == "running").values(changed_at=func.now())
    # A giver's account of where the items went is the better one, unless they arrived after all.
    reason = storable(outcome.text)
    kept = reason if outcome.status == "done" else func.coalesce(func.nullif(steps.c.reason, ""), reason)
    change = change.values(status=outcome.status, reason=kept, data=outcome.model_dump(mode="json")["data"])
    rows = (await connection.execute(change.returning(steps))).all()
    for row in rows:
        step = Step.model_validate(row.step)
        facts = {"agent": step.bot, "text": step.describe(), "status": row.status, "reason": row.reason}
        await record(connection, "step.ended", goal=row.goal, step=row.id, **facts)
        await step_findings.learn(connection, step, outcome)
    return [row.id for row in rows]


async def store_report(connection: AsyncConnection, ended: StepEnded) -> None:
    """A hand-over is judged by the receiver, whose inventory is the proof. The giver can only cut it short."""
    this = steps.c.id == ended.id
    stored = await connection.scalar(select(steps.c.step).where(this))
    step = Step.model_validate(stored) if stored else None
    if step is None or ended.agent not in step.bots:
        return
    await connection.execute(update(steps).where(this).values(spent=ended.spent.model_dump(exclude_defaults=True)))
    outcome = ended.outcome
    is_giver = isinstance(step.work, Give) and ended.agent == step.bot
    if not is_giver or (outcome.status != "done" and not outcome.data.get("tossed")):
        await end(connection, this, outcome)
    elif outcome.status != "done":
        sooner = func.least(steps.c.deadline, from_now(FETCH_SECONDS))
        change = update(steps).where(this, steps.c.status == "running")
        await connection.execute(change.values(deadline=sooner, reason=storable(outcome.text)))


async def store_late_report(connection: AsyncConnection, ended: StepEnded) -> str | None:
    """A delivery that was given up on keeps its status, but takes its bot's count. Returns its goal if so."""
    row = (await connection.execute(select(steps).where(steps.c.id == ended.id))).first()
    stored = StepRecord.model_validate(row, from_attributes=True) if row else None
    if not (row and stored and isinstance(stored.step.work, Deliver | Store) and stored.step.bot == ended.agent):
        return None
    if stored.data or not stored.went_wrong:
        return None
    change = update(steps).where(steps.c.id == ended.id, cast(steps.c.data, Text) == "{}").returning(steps.c.goal)
    goal: str | None = await connection.scalar(change.values(data=ended.outcome.model_dump(mode="json")["data"]))
    return goal


async def settle(connection: AsyncConnection, id: str, seen: Mapping[str, Any]) -> None:
    """Set a step's data right by what a recount has seen."""
    row = (await connection.execute(select(steps).where(steps.c.id == id).with_for_update())).one()
    doubtful = StepRecord.model_validate(row, from_attributes=True)
    if item_fates.is_in_doubt(doubtful):
        await connection.execute(update(steps).where(steps.c.id == id).values(data=item_fates.settled(doubtful, seen)))


async def end_overdue(connection: AsyncConnection) -> list[str]:
    return await end(connection, steps.c.deadline < func.now(), Outcome(status="timed_out", text="It took too long."))
