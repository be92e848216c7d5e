"""Starts a brain."""

import asyncio

from minehive_brain.brain import Brain
from minehive_brain.models import load_litellm
from minehive_brain.tables import MIGRATIONS, SCHEMA
from minehive_proto import subjects
from minehive_proto.bus import connect
from minehive_proto.service import run_service
from minehive_store.database import StoreSettings, open_database


class Settings(StoreSettings):
    model: str | None = None


async def serve(settings: Settings) -> None:
    async with (
        connect(settings.nats_url.get_secret_value(), "brain") as bus,
        open_database(settings.database_url.get_secret_value(), SCHEMA, MIGRATIONS) as database,
    ):
        brain = Brain(database, settings.model)
        await bus.serve(subjects.BRAIN_READY, brain.ready)
        await bus.serve(subjects.THINK, brain.think)
        await bus.serve(subjects.INTERPRET, brain.interpret)
        await bus.serve(subjects.FORGET, brain.forget)
        if settings.model:
            await load_litellm()
        await asyncio.Event().wait()


if __name__ == "__main__":
    run_service(serve, Settings)
