"""Starts a reputation service."""

from minehive_proto.bus import connect
from minehive_proto.event_stream import EventStream
from minehive_proto.events import Event
from minehive_proto.service import run_service
from minehive_proto.tasks import repeat
from minehive_proto.user_files import run_user_files
from minehive_reputation import ledger
from minehive_reputation.desk import Desk
from minehive_reputation.tables import MIGRATIONS, SCHEMA
from minehive_store.database import StoreSettings, open_database


class Settings(StoreSettings):
    policies: str = ""


async def serve(settings: Settings) -> None:
    policies = run_user_files(settings.policies, "policy")
    async with (
        connect(settings.nats_url.get_secret_value(), "reputation") as bus,
        open_database(settings.database_url.get_secret_value(), SCHEMA, MIGRATIONS) as database,
    ):

        async def enter(event: Event) -> None:
            async with database.transaction() as connection:
                await ledger.append(connection, event)

        async def keep_ledger() -> None:
            await EventStream(bus).consume("reputation", "trust.observed", enter)

        await Desk(database, bus, policies).open()
        await repeat(keep_ledger, 0.25)


if __name__ == "__main__":
    run_service(serve, Settings)
