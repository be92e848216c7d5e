"""The names of an absent provider's tools wait for it, so that the tools can return and nobody else gets their calls.

Every change here is made under `tool_rows.LOCK`.
"""

from sqlalchemy import ColumnElement, delete, func, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_proto.profiles.profile import command_key
from minehive_proto.tools.calls import MAX_TOOLS
from minehive_store.database import from_now
from minehive_tools.tables import kept_names, tools

KEPT_SECONDS = 7 * 86400
MAX_KEPT = 5 * MAX_TOOLS


async def keep(connection: AsyncConnection, which_tools: ColumnElement[bool]) -> None:
    leaving = select(tools.c.key, tools.c.provider, from_now(KEPT_SECONDS)).where(which_tools).distinct()
    await connection.execute(delete(kept_names).where(kept_names.c.key.in_(select(tools.c.key).where(which_tools))))
    await connection.execute(insert(kept_names).from_select(["key", "provider", "until"], leaving))
    oldest = select(kept_names.c.key).order_by(kept_names.c.until.desc()).offset(MAX_KEPT)
    await connection.execute(delete(kept_names).where(kept_names.c.key.in_(oldest)))


async def keeper(connection: AsyncConnection, name: str) -> str | None:
    """The provider that the name waits for."""
    waiting = select(kept_names.c.provider).filter_by(key=command_key(name)).where(kept_names.c.until > func.now())
    provider: str | None = await connection.scalar(waiting)
    return provider


async def free(connection: AsyncConnection, name: str) -> None:
    await connection.execute(delete(kept_names).filter_by(key=command_key(name)))
