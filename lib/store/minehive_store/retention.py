"""What keeps the tables of history from growing for ever."""

from typing import Any

from pydantic import Field
from sqlalchemy import Column, Select, delete

from minehive_store.database import Database, StoreSettings

PRUNING_SECONDS = 3600
BATCH = 5000


class HistorySettings(StoreSettings):
    history_days: int = Field(default=30, ge=1, le=36_500)


async def delete_in_batches(database: Database, key: Column[Any], doomed: Select[Any]) -> None:
    """Delete the rows whose `key` is in `doomed`. One statement for a large backlog would run out of time."""
    batch = doomed.limit(BATCH).with_for_update(of=key.table, skip_locked=True)
    while True:
        if (await database.execute(delete(key.table).where(key.in_(batch)))).rowcount < BATCH:
            return
