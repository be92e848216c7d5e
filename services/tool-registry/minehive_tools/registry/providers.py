"""Providers' tokens, and the leases of their connections. A connection's tools end with it."""

from sqlalchemy import ColumnElement, delete, distinct, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_proto.agents.messages import Empty
from minehive_proto.faults import Fault
from minehive_proto.tools.providers import (
    CONNECTION_SECONDS,
    Connection,
    Provider,
    ProviderRef,
    Providers,
    Revocation,
    TokenHash,
    TokenNote,
)
from minehive_store.database import Database, from_now, lock
from minehive_tools.registry import kept_names, tool_rows
from minehive_tools.tables import connections, tokens, tools

MAX_TOKENS = 1000
MAX_CONNECTIONS = 200
MAX_CONNECTIONS_OF_ONE = 32


class ProviderRegistry:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add_token(self, token: TokenHash) -> Empty:
        async with self._database.transaction() as connection:
            if (await connection.execute(select(func.count()).select_from(tokens))).scalar_one() >= MAX_TOKENS:
                raise Fault("conflict", f"There are {MAX_TOKENS} provider tokens already. Revoke some first.")
            await connection.execute(insert(tokens).values(**token.model_dump()))
        return Empty()

    async def revoke(self, revocation: Revocation) -> Empty:
        meant = delete(tokens).where(tokens.c.provider == revocation.provider)
        if revocation.token is not None:
            meant = meant.where(tokens.c.id == revocation.token)
        async with self._database.transaction(locking=tool_rows.LOCK) as connection:
            revoked = list(await connection.scalars(meant.returning(tokens.c.id)))
            if not revoked:
                lacks = "no token" if revocation.token is None else "no token with this id"
                raise Fault("not_found", f"{revocation.provider[:70]!r} has {lacks}. See `minehive tools providers`.")
            await _end(connection, connections.c.token.in_(revoked))
        return Empty()

    async def list(self, _: Empty) -> Providers:
        async with self._database.transaction() as connection:
            kept = (await connection.execute(select(tokens).order_by(tokens.c.made_at))).all()
            connected = list(await connection.scalars(select(connections.c.provider)))
            counting = select(tools.c.provider, func.count(distinct(tools.c.key))).group_by(tools.c.provider)
            offered = dict((await connection.execute(counting)).tuples().all())
        return Providers(
            providers=[
                Provider(
                    name=name,
                    tokens=[TokenNote(id=row.id, made_at=row.made_at) for row in kept if row.provider == name],
                    connections=connected.count(name),
                    tools=offered.get(name, 0),
                )
                for name in sorted({*(row.provider for row in kept), *connected, *offered})
            ]
        )

    async def open(self, opened: Connection) -> ProviderRef:
        # Locked, so that a token cannot be revoked meanwhile.
        async with self._database.transaction(locking=tool_rows.LOCK) as connection:
            provider, token = await _identify(connection, opened)
            connected = list(await connection.scalars(select(connections.c.provider)))
            if len(connected) >= MAX_CONNECTIONS or connected.count(provider) >= MAX_CONNECTIONS_OF_ONE:
                limits = f"{MAX_CONNECTIONS} sockets, and {MAX_CONNECTIONS_OF_ONE} of one provider"
                raise Fault("unavailable", f"The registry takes at most {limits}. Close some first.")
            row = insert(connections).values(id=opened.id, provider=provider, gateway=opened.gateway, token=token)
            await connection.execute(row.values(expires_at=from_now(CONNECTION_SECONDS)))
        return ProviderRef(name=provider)

    async def renew(self, opened: Connection) -> Empty:
        lease = update(connections).where(connections.c.id == opened.id).values(expires_at=from_now(CONNECTION_SECONDS))
        async with self._database.transaction() as connection:
            if not await connection.scalar(lease.returning(connections.c.id)):
                await _identify(connection, opened)
                raise Fault("stale", "The connection's lease has run out. Connect again.")
        return Empty()

    async def close(self, opened: Connection) -> Empty:
        async with self._database.transaction(locking=tool_rows.LOCK) as connection:
            await _end(connection, connections.c.id == opened.id)
        return Empty()

    async def sweep(self) -> None:
        has_expired = connections.c.expires_at < func.now()
        async with self._database.transaction() as connection:
            if await connection.scalar(select(connections.c.id).where(has_expired).limit(1)):
                await lock(connection, tool_rows.LOCK)
                await _end(connection, has_expired)


async def _identify(connection: AsyncConnection, opened: Connection) -> tuple[str, str | None]:
    """The provider's name and its token's id."""
    if opened.sha256 is None and opened.provider:
        return opened.provider, None
    row = (await connection.execute(select(tokens).where(tokens.c.sha256 == opened.sha256))).first()
    if row is None:
        raise Fault("not_found", "The token is unknown or revoked. Make one with `minehive tools token NAME`.")
    return row.provider, row.id


async def _end(connection: AsyncConnection, which: ColumnElement[bool]) -> None:
    ended = list(await connection.scalars(delete(connections).where(which).returning(connections.c.id)))
    await kept_names.keep(connection, tools.c.holder.in_(ended))
    await tool_rows.remove(connection, tools.c.holder.in_(ended))
