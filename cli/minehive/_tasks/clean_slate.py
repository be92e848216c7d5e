"""Makes a throw-away swarm forget. The services offer no way to erase trust, and a lasting swarm should have none."""

import asyncio
from contextlib import suppress

from sqlalchemy import make_url, text
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from minehive._errors import Problem

PATIENCE_SECONDS = 30
# Every other table is emptied, so a new kind of memory cannot be overlooked. Budgets hold for the whole run.
# No bot reads the transcripts, and one that comes late must still reach the export.
_SPENDING = ("calls", "tallies", "tickets", "starts", "pauses")
KEPT = ("alembic_version", "outbox", "hive", "vectors", "transcripts", *_SPENDING)
_TABLES = text("select tablename from pg_tables where schemaname = :schema")
_TRUST_EVENTS = "coop.outbox where event->>'type' = 'trust.observed'"
_UNHEARD = text(f"select count(*) from {_TRUST_EVENTS} and event->>'id' not in (select id from reputation.ledger)")


def wipe(database_url: str) -> None:
    """Erase memories, skills, observations, goals, claims, deals, votes, the codebook and trust. No bot may be left."""
    try:
        asyncio.run(asyncio.wait_for(_wipe(database_url), PATIENCE_SECONDS))
    except TimeoutError:
        raise Problem(f"The swarm's memory was not erased in {PATIENCE_SECONDS} s. Its logs may say why.") from None


async def _wipe(database_url: str) -> None:
    engine = create_async_engine(make_url(database_url).set(drivername="postgresql+asyncpg"))
    try:
        while True:
            with suppress(DBAPIError):  # a deadlock with a service
                await _empty(engine, "coop", "brain")
                if await _forget_trust(engine):
                    return
            await asyncio.sleep(0.1)
    finally:
        await engine.dispose()


async def _empty(engine: AsyncEngine, *schemas: str) -> None:
    async with engine.begin() as connection:
        await connection.execute(text("set local session_replication_role = replica"))  # rows may go in any order
        for schema in schemas:
            for table in set(await connection.scalars(_TABLES, {"schema": schema})).difference(KEPT):
                await connection.execute(text(f'delete from {schema}."{table}"'))


async def _forget_trust(engine: AsyncEngine) -> bool:
    """Not while an event is on its way to the ledger: it would count in the next trial."""
    async with engine.begin() as connection:
        if await connection.scalar(_UNHEARD):
            return False
        await connection.execute(text(f"delete from {_TRUST_EVENTS}"))
    await _empty(engine, "reputation")
    return True
