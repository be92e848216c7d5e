"""The Microsoft tokens of the bots that have an account. They go to runtimes, and never into an answer of the API."""

from sqlalchemy import delete, select, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_gateway.tables import accounts, agents
from minehive_proto.agents.messages import Account, SavedAccount
from minehive_proto.faults import Fault
from minehive_store.encryption import Keyring
from minehive_store.stored_secrets import HOW_TO_MEND, decrypt, encrypt_account, lost_from_account


async def of(connection: AsyncConnection, name: str, keyring: Keyring) -> Account | None:
    stored = await connection.scalar(select(accounts.c.caches).where(accounts.c.key == name.lower()))
    if stored is None:
        return None
    caches, lost = decrypt(stored, keyring)
    if lost:
        raise Fault("bad_account", f"{lost_from_account(name, lost)} {HOW_TO_MEND}")
    return Account(caches=dict(caches))


async def put(connection: AsyncConnection, name: str, account: Account, keyring: Keyring) -> None:
    stored = encrypt_account(account.caches, keyring)
    upsert = insert(accounts).values(key=name.lower(), caches=stored)
    await connection.execute(upsert.on_conflict_do_update(index_elements=["key"], set_={"caches": stored}))


async def renew(connection: AsyncConnection, saved: SavedAccount, keyring: Keyring) -> None:
    """Only the agent's present runtime can, and only while the account has not been removed."""
    leased = select(agents.c.key).where(agents.c.epoch == saved.agent.epoch).scalar_subquery()
    stored = encrypt_account(saved.account.caches, keyring)
    await connection.execute(update(accounts).where(accounts.c.key == leased).values(caches=stored))


async def remove(connection: AsyncConnection, name: str) -> None:
    if not await connection.scalar(delete(accounts).where(accounts.c.key == name.lower()).returning(accounts.c.key)):
        raise Fault("not_found", f"No account is kept for {name}.")
