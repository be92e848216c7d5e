"""The Microsoft tokens of the bots that have an account. They go to runtimes, and never into an answer of the API."""

from sqlalchemy import delete, select, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_gateway.tables import accounts, agents
from minehive_proto.agents import Account, SavedAccount
from minehive_proto.faults import Fault


async def of(connection: AsyncConnection, name: str) -> Account | None:
    caches = await connection.scalar(select(accounts.c.caches).where(accounts.c.key == name.lower()))
    return None if caches is None else Account(caches=caches)


async def put(connection: AsyncConnection, name: str, account: Account) -> None:
    upsert = insert(accounts).values(key=name.lower(), caches=account.caches)
    await connection.execute(upsert.on_conflict_do_update(index_elements=["key"], set_={"caches": account.caches}))


async def renew(connection: AsyncConnection, saved: SavedAccount) -> None:
    """Only the agent's present runtime can, and only while the account has not been removed."""
    leased = select(agents.c.key).where(agents.c.epoch == saved.agent.epoch).scalar_subquery()
    await connection.execute(update(accounts).where(accounts.c.key == leased).values(caches=saved.account.caches))


async def remove(connection: AsyncConnection, name: str) -> None:
    if not await connection.scalar(delete(accounts).where(accounts.c.key == name.lower()).returning(accounts.c.key)):
        raise Fault("not_found", f"No account is kept for {name}.")
