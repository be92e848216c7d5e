"""Copies every service's tables out of Postgres and back in.

A copy holds rows, and the revision of each schema. The released migrations build the tables again, so it needs no
pg_dump, moves between versions of Postgres, and opens in every later release.
"""

from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import IO, Any

import asyncpg
from sqlalchemy import NullPool, make_url, text
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from minehive_proto.basics import Message
from minehive_proto.faults import Fault
from minehive_store import stored_secrets
from minehive_store.database import migrate
from minehive_store.encryption import Keyring

# The schema NAME belongs to the package minehive_NAME.
SCHEMAS = ("gateway", "coop", "reputation", "brain", "tools")
# A session that was signed out must not come back with a restore.
_LEFT_OUT = {("gateway", "sign_ins")}
_COLUMNS = text("""
    select c.relname::text, array_agg(a.attname::text order by a.attnum)
    from pg_class c join pg_namespace n on n.oid = c.relnamespace join pg_attribute a on a.attrelid = c.oid
    where n.nspname = :schema and c.relkind = 'r' and c.relname <> 'alembic_version'
        and a.attnum > 0 and not a.attisdropped and a.attgenerated = ''
    group by 1 order by 1""")
_SEQUENCES = text("select sequencename::text, last_value from pg_sequences where schemaname = :schema")
_OTHERS = text("""
    select count(*) from pg_stat_activity
    where backend_type = 'client backend' and datname = current_database() and pid <> pg_backend_pid()""")

Opener = Callable[[str, str], IO[bytes]]
"""The file for the rows of a schema's table."""


class Schema(Message):
    revision: str
    tables: dict[str, list[str]]
    sequences: dict[str, int]


@asynccontextmanager
async def one_transaction(url: str) -> AsyncIterator[AsyncConnection]:
    """It sees the database as of one moment, and has none of the services' time limits."""
    address = make_url(url).set(drivername="postgresql+asyncpg")
    engine = create_async_engine(address, poolclass=NullPool, isolation_level="REPEATABLE READ", hide_parameters=True)
    try:
        async with engine.begin() as connection:
            yield connection
    except (ConnectionError, DBAPIError, asyncpg.PostgresError, asyncpg.InterfaceError) as error:
        cause = str(getattr(error, "orig", error)).partition("\n")[0]
        raise Fault("unavailable", f"The database (Postgres) failed: {cause}") from None
    finally:
        await engine.dispose()


async def has_other_clients(connection: AsyncConnection) -> bool:
    await connection.execute(text("select pg_stat_clear_snapshot()"))
    return bool(await connection.scalar(_OTHERS))


async def revisions_in(connection: AsyncConnection) -> dict[str, str]:
    return {
        schema: await connection.scalar(text(f"select version_num from {schema}.alembic_version"))
        for schema in SCHEMAS
        if await connection.scalar(text(f"select to_regclass('{schema}.alembic_version')::text"))
    }


async def copy_out(connection: AsyncConnection, create: Opener, keyring: Keyring) -> dict[str, Schema]:
    copied = {}
    for schema, revision in (await revisions_in(connection)).items():
        tables = {
            name: columns for name, columns in await _tables(connection, schema) if (schema, name) not in _LEFT_OUT
        }
        for table, columns in tables.items():
            source = await _without_clear_secrets(connection, schema, table, keyring)
            with create(schema, table) as file:
                await (await _driver(connection)).copy_from_table(
                    table, schema_name=source, columns=columns, output=file
                )
        counters = await connection.execute(_SEQUENCES, {"schema": schema})
        sequences = {name: value for name, value in counters if value is not None}
        copied[schema] = Schema(revision=revision, tables=tables, sequences=sequences)
    return copied


def is_known(revisions: Mapping[str, str]) -> bool:
    """False if a newer release wrote them."""
    return all(
        name in SCHEMAS and any(file.name.startswith(f"{revision}_") for file in _migrations(name).glob("*.py"))
        for name, revision in revisions.items()
    )


async def copy_in(connection: AsyncConnection, schemas: Mapping[str, Schema], read: Opener) -> None:
    """Replaces all that the services have stored. They migrate it onwards when they start."""
    await connection.execute(text(f"drop schema if exists {', '.join(SCHEMAS)} cascade"))
    # Foreign keys are not checked then, so that the tables may come in any order.
    await connection.execute(text("set local session_replication_role = replica"))
    for name in filter(schemas.__contains__, SCHEMAS):
        schema = schemas[name]
        await connection.execute(text(f"create schema {name}"))
        await connection.execute(text(f"set local search_path = {name}"))
        await connection.run_sync(migrate, _migrations(name), schema.revision)
        for table, _ in await _tables(connection, name):
            await connection.execute(text(f'delete from "{table}"'))  # what a migration put there
            if table in schema.tables:
                with read(name, table) as file:
                    driver = await _driver(connection)
                    await driver.copy_to_table(table, schema_name=name, columns=schema.tables[table], source=file)
        for sequence, value in schema.sequences.items():
            move = text("select setval(cast(quote_ident(:name) as regclass), :value)")
            await connection.execute(move, {"name": sequence, "value": value})


async def _without_clear_secrets(connection: AsyncConnection, schema: str, table: str, keyring: Keyring) -> str:
    """The schema to read the table from. A database that this release has never opened has its secrets in the clear."""
    for secret in stored_secrets.COLUMNS:
        if (schema, table) == (stored_secrets.SCHEMA, secret.table):
            await connection.execute(text(f"create temporary table {table} as table {schema}.{table}"))
            await stored_secrets.encrypt_clear_rows(connection, secret, f"pg_temp.{table}", keyring)
            return "pg_temp"
    return schema


async def _tables(connection: AsyncConnection, schema: str) -> list[tuple[str, list[str]]]:
    return [(name, columns) for name, columns in await connection.execute(_COLUMNS, {"schema": schema})]


async def _driver(connection: AsyncConnection) -> Any:
    return (await connection.get_raw_connection()).driver_connection


def _migrations(schema: str) -> Path:
    """Found, and not imported: no room imports another."""
    package = find_spec(f"minehive_{schema}")
    assert package and package.origin
    return Path(package.origin).with_name("migrations")
