"""The ledger in Postgres."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime

from sqlalchemy import delete, func, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_coop.social.claims.ledger import ClaimLedger
from minehive_coop.tables import claims
from minehive_proto.cooperation.claims import Claim
from minehive_store.database import lock
from minehive_store.outbox import record


async def read_ledger(connection: AsyncConnection) -> ClaimLedger:
    """Waits for no lock, and is only for looking at."""
    return ClaimLedger(*await _read(connection))


async def _read(connection: AsyncConnection) -> tuple[list[Claim], datetime]:
    now = (await connection.execute(select(func.clock_timestamp()))).scalar_one()
    rows = await connection.execute(select(claims).order_by(claims.c.holder, claims.c.id))
    return [Claim.model_validate(row, from_attributes=True) for row in rows], now


@asynccontextmanager
async def open_ledger(connection: AsyncConnection) -> AsyncIterator[ClaimLedger]:
    """Keeps every other copy out, and stores what has changed at the end. Expired rows go with it."""
    await lock(connection, "claims")
    stored, now = await _read(connection)
    ledger = ClaimLedger(stored, now)
    yield ledger
    if gone := set(stored) - set(ledger.claims):
        await connection.execute(delete(claims).where(claims.c.id.in_([claim.id for claim in gone])))
    if new := set(ledger.claims) - set(stored):
        await connection.execute(insert(claims), [claim.model_dump() for claim in new])


async def record_site(connection: AsyncConnection, claim: Claim) -> None:
    """Blocks and animals come and go by the second, and show in the traffic."""
    if claim.target.kind == "site":
        await record(connection, "claim.made", **claim.model_dump(mode="json"))
