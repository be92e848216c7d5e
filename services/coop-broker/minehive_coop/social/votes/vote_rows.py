"""Votes in Postgres, and what is said and recorded when one changes."""

from sqlalchemy import delete, select, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_coop.social.talk.traffic import post
from minehive_coop.social.votes import announcing, forms, transitions
from minehive_coop.tables import votes
from minehive_proto.agents.messages import Roster
from minehive_proto.basics import Ending
from minehive_proto.cooperation.votes import CastBallot, Vote, VoteQuery
from minehive_proto.faults import Fault
from minehive_store.database import database_time, lock
from minehive_store.outbox import record
from minehive_store.paging import page

KEPT = 10_000

_newest_first = votes.c.called_at.desc()


async def add(connection: AsyncConnection, vote: Vote, seconds: float, roster: Roster) -> None:
    await lock(connection, "call a vote")
    if rival := next((each for each in await still_open(connection) if each.topic == vote.topic), None):
        raise Fault("conflict", f"Vote {rival.id} on the {vote.topic} is still open. Wait for its result.")
    row = insert(votes).values(id=vote.id, status=vote.status, vote=vote.model_dump(mode="json"))
    if not await connection.scalar(row.on_conflict_do_nothing().returning(votes.c.id)):
        raise Fault("conflict", "The new vote drew the id of an old one. Call it again.")
    await connection.execute(
        delete(votes).where(votes.c.id.in_(select(votes.c.id).order_by(_newest_first).offset(KEPT)))
    )
    await record(connection, "vote.called", vote=vote.id, topic=vote.topic, options=vote.options, by=vote.caller.name)
    await announcing.announce(connection, vote, forms.announcement(vote, seconds), roster)


async def get(connection: AsyncConnection, id: str) -> Vote:
    """Locked until the transaction ends."""
    found = await connection.scalar(select(votes.c.vote).filter_by(id=id.strip().lower()).with_for_update())
    if found is None:
        raise Fault("not_found", f"There is no vote with the id {id[:40]!r}.")
    return Vote.model_validate(found)


async def still_open(connection: AsyncConnection) -> list[Vote]:
    return list(map(Vote.model_validate, await connection.scalars(select(votes.c.vote).filter_by(status="open"))))


async def running(connection: AsyncConnection) -> list[Vote]:
    """Locked until the transaction ends, and without those that another copy of the broker has locked."""
    query = select(votes.c.vote).filter_by(status="running").with_for_update(skip_locked=True)
    return list(map(Vote.model_validate, await connection.scalars(query)))


async def latest(connection: AsyncConnection, query: VoteQuery) -> list[Vote]:
    found = await connection.scalars(page(select(votes.c.vote), votes.c.called_at, query.before, query.limit))
    return list(map(Vote.model_validate, found))


async def cast(connection: AsyncConnection, id: str, ballot: CastBallot) -> bool:
    """Whether it changed anything."""
    before = await get(connection, id)
    vote = transitions.cast(before, ballot, await database_time(connection))
    if vote is before:
        return False
    await _save(connection, vote)
    if ballot.kind == "bot":
        await post(connection, ballot.voter, None, forms.ballot("BALLOT", vote, ballot.option))
    return True


async def end(connection: AsyncConnection, vote: Vote, roster: Roster) -> None:
    """Ends the voting. The vote itself goes on running if its result takes work."""
    stored = transitions.hand_on(vote)
    if await _save(connection, stored):
        await announcing.announce(connection, vote, forms.result(vote), roster)
        if stored.status != "running":
            await _record_ending(connection, stored)


async def conclude(connection: AsyncConnection, vote: Vote, status: Ending, reason: str, roster: Roster) -> None:
    """Ends a running vote as its goal or job has ended."""
    ended = transitions.conclude(vote, status, reason)
    if await _save(connection, ended, was="running"):
        await announcing.announce(connection, ended, forms.work_ended(ended, reason), roster)
        await _record_ending(connection, ended)


async def _record_ending(connection: AsyncConnection, vote: Vote) -> None:
    facts = vote.model_dump(include={"topic", "status", "reason", "winner", "totals", "goal", "job"})
    await record(connection, "vote.ended", vote=vote.id, **facts)


async def _save(connection: AsyncConnection, vote: Vote, was: str = "open") -> bool:
    """A vote that has moved on is not written over, so only one ending is ever told."""
    change = update(votes).filter_by(id=vote.id, status=was)
    change = change.values(status=vote.status, vote=vote.model_dump(mode="json"))
    return bool(await connection.scalar(change.returning(votes.c.id)))
