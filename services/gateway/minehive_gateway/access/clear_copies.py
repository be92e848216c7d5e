"""Encrypts the secrets that an earlier release stored, and leaves no readable copy in Postgres's files."""

import logging

from sqlalchemy import delete, select, text
from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_gateway.tables import clear_copies
from minehive_store.database import Database
from minehive_store.encryption import Keyring
from minehive_store.stored_secrets import COLUMNS, encrypt_clear_rows

log = logging.getLogger(__name__)

_SEGMENT = text("select pg_walfile_name(pg_current_wal_insert_lsn())")
_LAST_SEGMENT = text("select max(name) from pg_ls_waldir() where name ~ '^[0-9A-F]{24}$'")


async def remove_clear_copies(database: Database, keyring: Keyring) -> None:
    """The mark goes last, so that the next start finishes what an interrupted one began."""
    async with database.transaction(locking="clear copies") as connection:
        if not await connection.scalar(select(clear_copies.c.since)):
            return
        for each in COLUMNS:
            await encrypt_clear_rows(connection, each, each.table, keyring)
            # This writes the table anew with only its present rows. VACUUM FULL would keep those that died lately.
            rewrite = f"alter table {each.table} alter {each.column} type json using ({each.column}::text || '')::json"
            await connection.execute(text(rewrite))
    async with database.transaction() as connection:
        if await connection.scalar(text("select current_setting('is_superuser') = 'on'")):
            await _overwrite_log(connection)
        else:
            log.warning(
                "Postgres's write-ahead log may hold secrets until it is reused: only a superuser can clear it."
            )
        await connection.execute(delete(clear_copies))


async def _overwrite_log(connection: AsyncConnection) -> None:
    """A checkpoint only renames old segments for later use. Leaving a segment fills the rest of it with zeros."""
    await _next_segment(connection)
    await connection.execute(text("checkpoint"))
    last = await connection.scalar(_LAST_SEGMENT)
    while await connection.scalar(_SEGMENT) <= last:
        await _next_segment(connection)
    await connection.execute(text("checkpoint"))


async def _next_segment(connection: AsyncConnection) -> None:
    await connection.execute(text("select pg_logical_emit_message(false, 'minehive', '')"))  # an empty one is not left
    await connection.execute(text("select pg_switch_wal()"))
