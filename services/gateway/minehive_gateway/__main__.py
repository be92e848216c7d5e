"""Starts the gateway."""

import asyncio
import socket
from functools import partial

import uvicorn

from minehive_gateway.access import accounts
from minehive_gateway.access.clear_copies import remove_clear_copies
from minehive_gateway.access.roles import Roles
from minehive_gateway.access.sessions import Sessions
from minehive_gateway.agents.directory import Directory
from minehive_gateway.api.app import create_app
from minehive_gateway.api.parts import GatewayParts
from minehive_gateway.areas import AreaStore
from minehive_gateway.placement.leases import Leasing
from minehive_gateway.placement.login_queue import ask_to_log_in
from minehive_gateway.settings import Settings
from minehive_gateway.tables import MIGRATIONS, SCHEMA
from minehive_gateway.tool_providers import wire
from minehive_gateway.tool_providers.open_sockets import OpenSockets
from minehive_proto import subjects
from minehive_proto.faults import Fault
from minehive_service.background import repeat
from minehive_service.event_stream import EventStream
from minehive_service.runner import run_service
from minehive_service.tool_list_copy import ToolListCopy
from minehive_store.database import open_bus_and_database
from minehive_store.encryption import NO_KEY
from minehive_store.outbox import Relay


async def serve(settings: Settings) -> None:
    if not (keyring := settings.keyring):
        raise Fault("invalid", NO_KEY)
    async with open_bus_and_database(settings, SCHEMA, MIGRATIONS) as (bus, database):
        await remove_clear_copies(database, keyring)
        listener = _listen(settings)
        directory = Directory(database, bus, settings)
        parts = GatewayParts(
            bus,
            database,
            directory,
            Leasing(database, bus, settings),
            Roles(database, settings),
            AreaStore(database, directory),
            ToolListCopy(bus),
            OpenSockets(bus, directory),
            Sessions(database, settings.token.get_secret_value()),
            keyring,
        )
        await parts.provider_sockets.open()
        await parts.directory.feed.open()
        await bus.serve(subjects.HEARTBEAT, parts.leasing.heartbeat)
        await bus.serve(subjects.PULSE, parts.leasing.pulse)
        await bus.serve(subjects.HAND_OVER, parts.leasing.hand_over)
        await bus.serve(subjects.LOGIN, partial(ask_to_log_in, database, keyring))
        await bus.serve(subjects.SAVE_ACCOUNT, partial(accounts.renew, database, keyring))
        await bus.serve(subjects.ROSTER, parts.directory.feed.page)
        await bus.serve(subjects.PERSONA, parts.directory.persona)
        await bus.serve(subjects.SAVE_NOTES, parts.directory.save_notes)
        await bus.serve(subjects.TASK_BLUEPRINT, parts.directory.task_blueprint)
        await bus.serve(subjects.WHEREABOUTS, parts.directory.whereabouts)
        await bus.serve(subjects.IDENTIFY, parts.roles.identify)
        await bus.serve(subjects.ADMINS, parts.roles.admins)
        await bus.serve(subjects.LIST_AREAS, parts.areas.all)
        await bus.serve(subjects.ADD_AREA, parts.areas.add)
        await bus.serve(subjects.REMOVE_AREA, parts.areas.remove)
        await bus.signal(subjects.LEASES_CHANGED)
        config = uvicorn.Config(
            create_app(parts, settings.token.get_secret_value()),
            log_config=None,
            access_log=False,
            lifespan="off",
            ws=wire.ClippingProtocol,
            ws_per_message_deflate=False,
            ws_ping_interval=wire.PING_SECONDS,
            ws_ping_timeout=wire.SILENCE_SECONDS,
            timeout_graceful_shutdown=1,
        )
        async with asyncio.TaskGroup() as group:
            group.create_task(repeat(parts.leasing.sweep, 0.5))
            group.create_task(Relay(database, EventStream(bus)).run())
            group.create_task(uvicorn.Server(config).serve([listener]))


def _listen(settings: Settings) -> socket.socket:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        return socket.create_server((settings.host, settings.port), family=family)
    except OSError as error:
        raise Fault(
            "invalid",
            f"The API cannot listen on {settings.host}:{settings.port} ({error.strerror}). "
            "Choose another MINEHIVE_PORT or MINEHIVE_HOST.",
        ) from None


if __name__ == "__main__":
    run_service(serve, Settings, is_busy=True)
