"""One service's own Postgres schema: connections, migrations and locks."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any, TypeVar

import asyncpg
from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from pydantic import SecretStr
from sqlalchemy import ColumnElement, Connection, CursorResult, Executable, event, func, make_url, select
from sqlalchemy.engine import AdaptedConnection
from sqlalchemy.exc import ArgumentError, DBAPIError, DisconnectionError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine
from sqlalchemy.schema import CreateSchema
from sqlalchemy.sql.selectable import TypedReturnsRows

from minehive_proto.agents.messages import Empty
from minehive_proto.faults import Fault
from minehive_service import disk, readiness
from minehive_service.background import Alarm
from minehive_service.bus import Bus, connect
from minehive_service.runner import ServiceSettings

log = logging.getLogger(__name__)

# SQLSTATE classes: connection, resources, lock timeout, shutdown or start-up.
_PASSING_STATES = ("08", "53", "55P03", "57")
_DISK_FULL = "53100"
CONNECTIONS = 8
HAS_RECORDED = "has recorded an event"

Value = TypeVar("Value")


class StoreSettings(ServiceSettings):
    database_url: SecretStr


class Database:
    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine
        self.has_events = Alarm()
        """Rings after each transaction that has set HAS_RECORDED in its connection's `info`."""

    @asynccontextmanager
    async def transaction(self, *, locking: str | None = None) -> AsyncIterator[AsyncConnection]:
        """It begins with the `lock` of this name, if one is given. An outage is raised as an `unavailable` Fault."""
        try:
            async with self._engine.begin() as connection:
                notes = connection.info
                if locking:
                    await lock(connection, locking)
                yield connection
            if notes.pop(HAS_RECORDED, False):
                self.has_events.ring()
        except (OSError, PoolTimeout, DBAPIError, asyncpg.PostgresError) as error:
            if not _is_outage(error):
                raise
            raise Fault("unavailable", _describe_outage(error)) from error

    async def execute(self, statement: Executable) -> CursorResult[Any]:
        """One statement, in a transaction of its own."""
        async with self.transaction() as connection:
            return await connection.execute(statement)

    async def scalar(self, statement: TypedReturnsRows[Value]) -> Value | None:
        return (await self.execute(statement)).scalar()

    async def ready(self, _: Empty) -> Empty:
        """For a service's readiness call."""
        await self.check()
        return Empty()

    async def check(self) -> None:
        await self.execute(select(1))


async def lock(connection: AsyncConnection, name: str) -> None:
    """Keep every other copy out of the section `name` until this transaction ends."""
    await connection.execute(select(func.pg_advisory_xact_lock(func.hashtext(name))))


async def database_time(connection: AsyncConnection) -> datetime:
    """When the transaction began."""
    return (await connection.execute(select(func.now()))).scalar_one()


def from_now(seconds: float) -> ColumnElement[datetime]:
    """By the database's clock, the only one that all copies share."""
    return func.now() + timedelta(seconds=seconds)


@asynccontextmanager
async def open_bus_and_database(
    settings: StoreSettings, schema: str, migrations: Path
) -> AsyncIterator[tuple[Bus, Database]]:
    """A service's schema and its user on the bus have the same name."""
    async with (
        connect(settings.nats_url.get_secret_value(), schema) as bus,
        open_database(settings.database_url.get_secret_value(), schema, migrations) as database,
    ):
        yield bus, database


@asynccontextmanager
async def open_database(url: str, schema: str, migrations: Path) -> AsyncIterator[Database]:
    """Wait for Postgres, then bring `schema` up to date with the Alembic revisions in `migrations`."""
    try:
        parsed = make_url(url).set(drivername="postgresql+asyncpg")
    except (ArgumentError, ValueError):
        raise Fault("invalid", "MINEHIVE_DATABASE_URL must look like postgresql://USER:PASSWORD@HOST/NAME.") from None
    # The two timeouts free the locks of a copy that froze, and spare those that wait for it.
    server_settings = {"search_path": schema, "idle_in_transaction_session_timeout": "5s", "lock_timeout": "10s"}
    engine = create_async_engine(
        parsed,
        pool_size=CONNECTIONS,
        max_overflow=0,  # opening a connection for one transaction costs far more than waiting for a free one
        pool_timeout=5,
        hide_parameters=True,
        connect_args={"timeout": 5, "command_timeout": 30, "server_settings": server_settings},
    )
    event.listen(engine.sync_engine, "checkout", _replace_if_closed)
    try:
        database = Database(engine)
        with readiness.depending_on(_not_open_yet):
            await _bring_up_to_date(database, schema, migrations)
        with readiness.depending_on(database.check):
            yield database
    finally:
        await engine.dispose()


async def _not_open_yet() -> None:
    raise Fault("unavailable", "The database (Postgres) is not open yet.")


def _replace_if_closed(connection: AdaptedConnection, *_: object) -> None:
    """The driver has seen a server hang up, so this needs no ping, which would double a short transaction's cost."""
    if connection.driver_connection.is_closed():
        raise DisconnectionError


async def _bring_up_to_date(database: Database, schema: str, migrations: Path) -> None:
    while True:
        await _wait_for(database)
        try:
            async with database.transaction(locking=f"migrate {schema}") as connection:
                await connection.execute(CreateSchema(schema, if_not_exists=True))
                return await connection.run_sync(migrate, migrations)
        except Fault as fault:
            if fault.code != "unavailable":
                raise
            log.warning("The migration starts again: %r", fault.__cause__)
            await asyncio.sleep(1)


async def _wait_for(database: Database) -> None:
    complained = False
    while True:
        try:
            return await database.check()
        except Fault as fault:
            if not complained:
                complained = True
                log.info("Waiting for Postgres: %r", fault.__cause__)
            await asyncio.sleep(0.1)
        except (DBAPIError, asyncpg.PostgresError) as error:
            cause = getattr(error, "orig", error)
            raise Fault("invalid", f"Postgres turned us away: {cause}. Check MINEHIVE_DATABASE_URL.") from None


def migrate(connection: Connection, migrations: Path, revision: str = "head") -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("path_separator", "newline")
    for option, folder in (
        ("script_location", Path(__file__).with_name("alembic_env")),
        ("version_locations", migrations),
    ):
        config.set_main_option(option, str(folder).replace("%", "%%"))
    try:
        command.upgrade(config, revision)
    except CommandError as error:
        raise Fault("conflict", f"The database was written by a newer minehive ({error}). Upgrade minehive.") from None


def _is_outage(error: Exception) -> bool:
    if isinstance(error, OSError | PoolTimeout) or getattr(error, "connection_invalidated", False):
        return True
    return _state_of(error).startswith(_PASSING_STATES)


def _describe_outage(error: Exception) -> str:
    if _state_of(error) == _DISK_FULL:
        return disk.blaming_a_full_disk("The database's disk is full. Free some space.")
    return disk.blaming_a_full_disk("The database (Postgres) is not reachable. Check that it is running.")


def _state_of(error: Exception) -> str:
    return str(getattr(getattr(error, "orig", error), "sqlstate", ""))
