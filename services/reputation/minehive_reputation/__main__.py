"""Starts a reputation service."""

from minehive_proto.events import Event
from minehive_reputation import ledger
from minehive_reputation.handlers import TrustHandlers
from minehive_reputation.tables import MIGRATIONS, SCHEMA
from minehive_service.background import repeat
from minehive_service.event_stream import EventStream
from minehive_service.runner import run_service
from minehive_service.user_files import run_user_files
from minehive_store.database import StoreSettings, open_bus_and_database


class Settings(StoreSettings):
    policies: str = ""


async def serve(settings: Settings) -> None:
    policies = run_user_files(settings.policies, "policy")
    async with open_bus_and_database(settings, SCHEMA, MIGRATIONS) as (bus, database):

        async def enter(event: Event) -> None:
            async with database.transaction() as connection:
                await ledger.append(connection, event)

        async def keep_ledger() -> None:
            await EventStream(bus).consume("reputation", "trust.observed", enter)

        await TrustHandlers(database, bus, policies).open()
        await repeat(keep_ledger, 0.25)


if __name__ == "__main__":
    run_service(serve, Settings)
