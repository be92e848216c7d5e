"""Starts a tool registry."""

import asyncio

from minehive_proto import tool_providers, tools
from minehive_proto.agents import Empty
from minehive_proto.bus import connect
from minehive_proto.event_stream import EventStream
from minehive_proto.service import run_service
from minehive_proto.tasks import repeat
from minehive_store.database import open_database
from minehive_store.outbox import Relay
from minehive_store.retention import PRUNING_SECONDS
from minehive_tools.call_log import CallBook
from minehive_tools.calling import Calling
from minehive_tools.catalogue import Catalogue
from minehive_tools.console import Console
from minehive_tools.providers import ProviderDesk
from minehive_tools.schemas import Schemas
from minehive_tools.settings import Settings
from minehive_tools.tables import MIGRATIONS, SCHEMA

LEASE_SWEEP_SECONDS = 1
CALL_SWEEP_SECONDS = 5


async def serve(settings: Settings) -> None:
    async with (
        connect(settings.nats_url.get_secret_value(), "tools") as bus,
        open_database(settings.database_url.get_secret_value(), SCHEMA, MIGRATIONS) as database,
    ):

        async def ready(_: Empty) -> Empty:
            await database.check()
            return Empty()

        schemas, book, providers = Schemas(), CallBook(database, settings.history_days), ProviderDesk(database)
        catalogue = Catalogue(database, bus, schemas)
        calling = Calling(database, bus, book, providers, schemas, Console(settings.console, database))
        await catalogue.declare(settings.tools, has_console=settings.console is not None)
        try:
            await bus.serve(tools.LIST_TOOLS, catalogue.page)
            await bus.serve(tools.CALL_TOOL, calling.call)
            await bus.serve(tool_providers.ADD_COMMAND_TOOL, catalogue.add_command)
            await bus.serve(tool_providers.REMOVE_TOOL, catalogue.remove)
            await bus.serve(tool_providers.REGISTER_TOOL, catalogue.register)
            await bus.serve(tool_providers.UNREGISTER_TOOL, catalogue.unregister)
            await bus.serve(tool_providers.TOOL_CALLS, book.latest)
            await bus.serve(tool_providers.ADD_PROVIDER_TOKEN, providers.add_token)
            await bus.serve(tool_providers.REVOKE_PROVIDER, providers.revoke)
            await bus.serve(tool_providers.LIST_PROVIDERS, providers.list)
            await bus.serve(tool_providers.OPEN_CONNECTION, providers.open)
            await bus.serve(tool_providers.RENEW_CONNECTION, providers.renew)
            await bus.serve(tool_providers.CLOSE_CONNECTION, providers.close)
            await bus.serve(tools.TOOLS_READY, ready)
            async with asyncio.TaskGroup() as group:
                group.create_task(Relay(database, EventStream(bus)).run())
                group.create_task(repeat(providers.sweep, LEASE_SWEEP_SECONDS))
                group.create_task(repeat(calling.sweep, CALL_SWEEP_SECONDS))
                group.create_task(repeat(book.prune, PRUNING_SECONDS))
        finally:
            await calling.aftermath.cancel()
            await schemas.close()


if __name__ == "__main__":
    run_service(serve, Settings)
