"""Starts a brain."""

import asyncio
from functools import partial

from minehive_brain.coding import library
from minehive_brain.coding.writing import write_code
from minehive_brain.memory import handlers as memory
from minehive_brain.models.calling import Models
from minehive_brain.models.spending.daily_sums import fold_old_calls
from minehive_brain.parts import BrainParts
from minehive_brain.questions import choices, goal_items, vision
from minehive_brain.retrieval.embeddings import Embedder
from minehive_brain.settings import Settings
from minehive_brain.tables import MIGRATIONS, SCHEMA
from minehive_brain.turns.thinking import Thinking
from minehive_proto import subjects
from minehive_proto.cooperation.talk import CHOOSE
from minehive_service.background import repeat
from minehive_service.runner import run_service
from minehive_store.database import open_bus_and_database
from minehive_store.retention import PRUNING_SECONDS


async def serve(settings: Settings) -> None:
    async with open_bus_and_database(settings, SCHEMA, MIGRATIONS) as (bus, database):
        models = Models(database, bus, settings)
        parts = BrainParts(bus, database, models, Embedder(database, models))
        thinking = Thinking(parts)
        await bus.serve(subjects.THINK, thinking.think)
        await bus.serve(subjects.HAS_MODEL, thinking.has_model)
        await bus.serve(subjects.INTERPRET, partial(goal_items.interpret, parts))
        await bus.serve(CHOOSE, partial(choices.choose, parts))
        await bus.serve(subjects.DESCRIBE_VIEW, partial(vision.describe_view, parts))
        await bus.serve(subjects.DESCRIBE_IMAGES, partial(vision.describe_images, parts))
        await bus.serve(subjects.WRITE_CODE, partial(write_code, parts))
        await bus.serve(subjects.KEEP_CODE, partial(library.keep, database))
        await memory.serve(parts)
        await bus.serve(subjects.BRAIN_READY, database.ready)
        async with asyncio.TaskGroup() as group:
            group.create_task(repeat(lambda: fold_old_calls(database, settings.history_days), PRUNING_SECONDS))
            group.create_task(models.run())


if __name__ == "__main__":
    run_service(serve, Settings)
