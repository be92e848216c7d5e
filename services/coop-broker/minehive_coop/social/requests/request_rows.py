"""Requests in Postgres."""

import secrets
from datetime import datetime
from string import ascii_lowercase, digits

from sqlalchemy import ColumnElement, bindparam, exists, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_coop.social import trust
from minehive_coop.social.jobs import job_rows, promises
from minehive_coop.social.requests.credit import CREDIT_SECONDS
from minehive_coop.social.requests.transitions import StoredRequest, Transition
from minehive_coop.social.talk.traffic import post
from minehive_coop.tables import jobs, requests
from minehive_proto.basics import storable
from minehive_proto.cooperation.requests import JobView, Request
from minehive_store.database import from_now
from minehive_store.outbox import record
from minehive_store.paging import page

_ADD = insert(requests)
_TIME_IF_FREE = select(func.now()).where(~exists().where(requests.c.id == bindparam("id")))


async def free_id(connection: AsyncConnection) -> tuple[str, datetime]:
    """With the transaction's time."""
    while True:
        id = "".join(secrets.choice(ascii_lowercase + digits) for _ in range(6))
        if now := await connection.scalar(_TIME_IF_FREE, {"id": id}):
            return id, now


async def add(connection: AsyncConnection, first: Transition, now: datetime) -> Request:
    """The request may have ended already."""
    request = first.request
    row = request.model_dump() | {"reason": storable(request.reason), "repeats": 0, "made_at": now}
    await connection.execute(_ADD, row)
    facts = request.model_dump(include={"sender", "target", "action", "params"})
    await record(connection, "request.made", request=request.id, **facts)
    await _announce(connection, first, has_ended=request.status != "pending")
    job = await job_rows.get(connection, request.job) if request.job else None
    return Request.model_validate(row | {"job": job}, from_attributes=True)


async def matching(
    connection: AsyncConnection, *which: ColumnElement[bool], locked: bool = False
) -> list[StoredRequest]:
    query = select(requests).where(*which).order_by(requests.c.made_at, requests.c.id)
    rows = await connection.execute(query.with_for_update() if locked else query)
    return [StoredRequest.model_validate(row, from_attributes=True) for row in rows]


async def apply(connection: AsyncConnection, before: StoredRequest, turn: Transition) -> None:
    """`before` must have been read under a lock in this transaction."""
    request = turn.request
    state = request.model_dump() | {"reason": storable(request.reason)}
    await connection.execute(update(requests).where(requests.c.id == request.id).values(state))
    await _announce(connection, turn, has_ended=before.status != request.status)
    if request.job and turn.job_seconds is not None:
        await job_rows.hurry(connection, request.job, turn.job_seconds)
    if turn.conduct:
        await trust.report(connection, turn.conduct)
    if not request.is_open:
        await promises.release(connection, origin_of(request))


async def _announce(connection: AsyncConnection, turn: Transition, *, has_ended: bool) -> None:
    request = turn.request
    if has_ended:
        facts = request.model_dump(include={"sender", "target", "action", "status", "reason"})
        await record(connection, "request.ended", request=request.id, **facts)
    for form in turn.says:
        await post(connection, request.target, request.sender, form, whisper=request.whisper)


def origin_of(request: StoredRequest) -> str:
    return f"request {request.id}"


def within(seconds: float) -> ColumnElement[bool]:
    return requests.c.made_at > from_now(-seconds)


def sent_by(name: str) -> ColumnElement[bool]:
    return func.lower(requests.c.sender) == name.lower()


async def count(connection: AsyncConnection, *which: ColumnElement[bool]) -> int:
    return await connection.scalar(select(func.count()).select_from(requests).where(*which)) or 0


async def spent(connection: AsyncConnection, *which: ColumnElement[bool]) -> int:
    return await connection.scalar(select(func.sum(requests.c.cost)).where(*which, within(CREDIT_SECONDS))) or 0


async def show(
    connection: AsyncConnection, which: ColumnElement[bool], limit: int, before: str | None = None
) -> list[Request]:
    """The newest first."""
    query = page(select(requests).where(which), requests.c.made_at, before, limit)
    rows = (await connection.execute(query)).all()
    views = {
        job.id: JobView.model_validate(job, from_attributes=True)
        for job in await job_rows.matching(connection, jobs.c.id.in_([row.job for row in rows if row.job]))
    }
    return [Request.model_validate({**row._mapping, "job": views.get(row.job)}) for row in rows]
