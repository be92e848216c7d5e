"""All the steps of a long goal, without reading thousands of them anew for every plan."""

import asyncio
import time
from itertools import groupby

from minehive_coop.hive.progress import item_fates
from minehive_coop.hive.progress.plan_progress import StepRecord
from minehive_coop.hive.records import step_rows
from minehive_proto.hive.goals import OPEN_STEP
from minehive_store.database import Database


class StepCache:
    def __init__(self, database: Database, goal: str) -> None:
        self._database, self._goal = database, goal
        self._closed: dict[int, tuple[float, list[StepRecord]]] = {}
        """The plans that can change no more, each with when it was read."""
        self._reading = asyncio.Lock()

    async def past(self) -> list[StepRecord]:
        async with self._reading, self._database.transaction() as connection:
            fresh = await step_rows.of_goal(connection, self._goal, but=self._closed.keys())
            now = time.monotonic()
            plans = {revision: list(plan) for revision, plan in groupby(fresh, lambda record: record.revision)}
            aged = {revision: _older(plan, now - read_at) for revision, (read_at, plan) in self._closed.items()}
            self._closed |= {revision: (now, plan) for revision, plan in plans.items() if not any(map(_is_open, plan))}
        return [record for _, plan in sorted((plans | aged).items()) for record in plan]


def _is_open(record: StepRecord) -> bool:
    """A bot's late report may still fill in what a step did."""
    is_unreported = record.went_wrong and not record.data
    return record.status in OPEN_STEP or is_unreported or item_fates.is_in_doubt(record)


def _older(plan: list[StepRecord], seconds: float) -> list[StepRecord]:
    return [record.model_copy(update={"age_seconds": record.age_seconds + seconds}) for record in plan]
