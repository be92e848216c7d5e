"""Starts a tool registry."""

import asyncio

from minehive_proto.tools import calls, providers
from minehive_service.background import repeat
from minehive_service.event_stream import EventStream
from minehive_service.runner import run_service
from minehive_store.database import open_bus_and_database
from minehive_store.outbox import Relay
from minehive_store.retention import PRUNING_SECONDS
from minehive_tools.calls.call_log import CallLog
from minehive_tools.calls.calling import Calling
from minehive_tools.registry.catalogue import Catalogue
from minehive_tools.registry.providers import ProviderRegistry
from minehive_tools.schemas.checker import SchemaChecker
from minehive_tools.server_commands.console import ServerConsole
from minehive_tools.settings import Settings
from minehive_tools.tables import MIGRATIONS, SCHEMA

LEASE_SWEEP_SECONDS = 1
CALL_SWEEP_SECONDS = 5


async def serve(settings: Settings) -> None:
    async with open_bus_and_database(settings, SCHEMA, MIGRATIONS) as (bus, database):
        schemas = SchemaChecker()
        call_log = CallLog(database, settings.history_days)
        registry = ProviderRegistry(database)
        catalogue = Catalogue(database, bus, schemas)
        calling = Calling(database, bus, call_log, schemas, ServerConsole(settings.console, database))
        await catalogue.declare(settings.tools, has_console=settings.console is not None)
        try:
            await bus.serve(calls.LIST_TOOLS, catalogue.page)
            await bus.serve(calls.CALL_TOOL, calling.call)
            await bus.serve(providers.ADD_COMMAND_TOOL, catalogue.add_command)
            await bus.serve(providers.REMOVE_TOOL, catalogue.remove)
            await bus.serve(providers.REGISTER_TOOL, catalogue.register)
            await bus.serve(providers.UNREGISTER_TOOL, catalogue.unregister)
            await bus.serve(providers.TOOL_CALLS, call_log.latest)
            await bus.serve(providers.ADD_PROVIDER_TOKEN, registry.add_token)
            await bus.serve(providers.REVOKE_PROVIDER, registry.revoke)
            await bus.serve(providers.LIST_PROVIDERS, registry.list)
            await bus.serve(providers.OPEN_CONNECTION, registry.open)
            await bus.serve(providers.RENEW_CONNECTION, registry.renew)
            await bus.serve(providers.CLOSE_CONNECTION, registry.close)
            await bus.serve(calls.TOOLS_READY, database.ready)
            async with asyncio.TaskGroup() as group:
                group.create_task(Relay(database, EventStream(bus)).run())
                group.create_task(repeat(registry.sweep, LEASE_SWEEP_SECONDS))
                group.create_task(repeat(calling.sweep, CALL_SWEEP_SECONDS))
                group.create_task(repeat(call_log.prune, PRUNING_SECONDS))
        finally:
            await calling.aftermath.cancel()
            await schemas.close()


if __name__ == "__main__":
    run_service(serve, Settings)
