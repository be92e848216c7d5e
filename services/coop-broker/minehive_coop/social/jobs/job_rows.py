"""Jobs in Postgres. Each ends once, by a conditional update."""

from typing import Any

from sqlalchemy import ColumnElement, Row, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_coop.social.actions.action import Action
from minehive_coop.social.actions.reading import stored_action
from minehive_coop.social.jobs import promises
from minehive_coop.social.jobs.transitions import Job
from minehive_coop.tables import jobs
from minehive_proto.basics import Outcome, new_id, storable
from minehive_proto.cooperation.requests import OPEN_JOB
from minehive_store.database import database_time, from_now
from minehive_store.outbox import record

is_open = jobs.c.status.in_(OPEN_JOB)


async def start(
    connection: AsyncConnection, doer: str, beneficiary: str | None, action: Action, seconds: float, origin: str
) -> str:
    """Have one of our bots do the work. Without a beneficiary, it keeps what it gathers or crafts."""
    return await _add(connection, action, seconds, doer=doer, beneficiary=beneficiary, origin=origin, is_watched=False)


async def watch(
    connection: AsyncConnection, doer: str, beneficiary: str, action: Action, seconds: float, origin: str
) -> str:
    """Have one of our bots, the beneficiary, see whether a player or foreign bot does the work."""
    assert action.can_be_watched
    return await _add(connection, action, seconds, doer=doer, beneficiary=beneficiary, origin=origin, is_watched=True)


async def of_bot(connection: AsyncConnection, bot: str) -> list[Job]:
    """Those that it has yet to do or finish."""
    return await matching(connection, is_open & (jobs.c.doer == bot) & ~jobs.c.is_watched)


async def get(connection: AsyncConnection, id: str, *, locked: bool = False) -> Job:
    query = select(jobs).where(jobs.c.id == id)
    row = (await connection.execute(query.with_for_update() if locked else query)).one()
    return _job(row)


async def matching(connection: AsyncConnection, which: ColumnElement[bool]) -> list[Job]:
    """Oldest first."""
    rows = await connection.execute(select(jobs).where(which).order_by(jobs.c.made_at, jobs.c.id))
    return [_job(row) for row in rows]


async def backlog(connection: AsyncConnection, bot: str) -> float:
    """The seconds that a new job of the bot may have to wait for its turn."""
    ahead, start = await of_bot(connection, bot), await database_time(connection)
    return max([0, *((job.deadline - start).total_seconds() for job in ahead)])


async def cancel(connection: AsyncConnection, id: str, reason: str) -> None:
    """The job ends a moment later, once its bot has told how far it got. It may yet turn out done."""
    change = update(jobs).where(jobs.c.id == id, is_open, jobs.c.deadline > func.now())
    await connection.execute(change.values(cancelled=storable(reason), deadline=func.now()))


async def hurry(connection: AsyncConnection, id: str, seconds: float) -> None:
    """Bring the deadline forward."""
    sooner = func.least(jobs.c.deadline, from_now(seconds))
    await connection.execute(update(jobs).where(jobs.c.id == id, is_open).values(deadline=sooner))


async def end(connection: AsyncConnection, job: Job, outcome: Outcome) -> None:
    """Nothing happens if the job has moved on since it was read."""
    change = update(jobs).where(jobs.c.id == job.id, jobs.c.status == job.status, is_open).returning(jobs.c.id)
    data = outcome.model_dump(mode="json")["data"]
    if await connection.scalar(change.values(status=outcome.status, reason=storable(outcome.text), data=data)):
        await promises.release(connection, job.id)
        facts = job.model_dump(include={"origin", "doer", "beneficiary"})
        facts |= {"action": job.action.name, "params": job.action.params}
        await record(connection, "job.ended", job=job.id, status=outcome.status, reason=outcome.text, **facts)


def _job(row: Row[Any]) -> Job:
    return Job.model_validate(row._asdict() | {"action": stored_action(row.action, row.params)})


async def _add(connection: AsyncConnection, action: Action, seconds: float, **columns: object) -> str:
    id = new_id()
    start = {"id": id, "status": "queued", "reason": "", "data": {}, "deadline": from_now(seconds)}
    await connection.execute(insert(jobs).values(action=action.name, params=action.params, **start, **columns))
    return id
