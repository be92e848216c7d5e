from sqlalchemy import true, update
from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_coop import goal_rows
from minehive_coop.tables import hive
from minehive_store.outbox import record


async def switch_hive(connection: AsyncConnection, enabled: bool) -> list[str]:
    """Off ends every open goal. Returns the ids of the steps that were running, for the bots to stop."""
    await connection.execute(update(hive).values(enabled=enabled))
    await record(connection, "hive.switched", enabled=enabled)
    return [] if enabled else await goal_rows.end(connection, true(), "interrupted", "Hive mode was switched off.")
