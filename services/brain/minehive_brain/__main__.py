"""Starts a brain."""

from minehive_brain.coding import handlers as coding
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
from minehive_proto.agents.messages import Empty
from minehive_service.background import Tasks, repeat
from minehive_service.bus import connect
from minehive_service.runner import run_service
from minehive_store.database import open_database
from minehive_store.retention import PRUNING_SECONDS


async def serve(settings: Settings) -> None:
    async with (
        connect(settings.nats_url.get_secret_value(), "brain") as bus,
        open_database(settings.database_url.get_secret_value(), SCHEMA, MIGRATIONS) as database,
    ):
        models = Models(database, bus, settings)
        parts = BrainParts(bus, database, models, Embedder(database, models))

        async def ready(_: Empty) -> Empty:
            await database.check()
            return Empty()

        await Thinking(parts).serve()
        for part in (memory, goal_items, choices, coding, vision):
            await part.serve(parts)
        await bus.serve(subjects.BRAIN_READY, ready)
        background = Tasks()
        background.start(repeat(lambda: fold_old_calls(database, settings.history_days), PRUNING_SECONDS))
        try:
            await models.run()
        finally:
            await background.cancel()


if __name__ == "__main__":
    run_service(serve, Settings)
