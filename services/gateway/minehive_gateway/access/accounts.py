"""The Microsoft tokens of the bots that have an account. They go to runtimes, and never into an answer of the API."""

from sqlalchemy import delete, select, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_gateway.tables import accounts, agents
from minehive_proto.agents.messages import Account, Empty, SavedAccount
from minehive_proto.faults import Fault
from minehive_store.database import Database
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


async def put(database: Database, name: str, account: Account, keyring: Keyring) -> None:
    stored = encrypt_account(account.caches, keyring)
    upsert = insert(accounts).values(key=name.lower(), caches=stored)
    await database.execute(upsert.on_conflict_do_update(index_elements=["key"], set_={"caches": stored}))


async def renew(database: Database, keyring: Keyring, saved: SavedAccount) -> Empty:
    """Only the agent's present runtime can, and only while the account has not been removed."""
    leased = select(agents.c.key).where(agents.c.epoch == saved.agent.epoch).scalar_subquery()
    stored = encrypt_account(saved.account.caches, keyring)
    await database.execute(update(accounts).where(accounts.c.key == leased).values(caches=stored))
    return Empty()


async def remove(database: Database, name: str) -> None:
    if not await database.scalar(delete(accounts).where(accounts.c.key == name.lower()).returning(accounts.c.key)):
        raise Fault("not_found", f"No account is kept for {name}.")
