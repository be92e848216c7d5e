"""Adds, lists and removes tools."""

import logging
import time
from collections.abc import Sequence
from contextlib import suppress

from sqlalchemy import select

from minehive_proto.agents.messages import Empty
from minehive_proto.faults import Fault
from minehive_proto.profiles.profile import command_key
from minehive_proto.tools.calls import COMMAND_NAMES, Tool, ToolPage, ToolQuery, no_such_tool
from minehive_proto.tools.providers import (
    BUILT_IN,
    BUILT_IN_KEYS,
    FROM_SETTINGS,
    CommandTool,
    Registration,
    ToolRef,
    Unregistration,
)
from minehive_service.bus import Bus
from minehive_store.database import Database
from minehive_tools.registry import kept_names, tool_rows
from minehive_tools.registry.tool_rows import DECLARED, STORED
from minehive_tools.schemas.checker import SchemaChecker
from minehive_tools.server_commands import command_tools
from minehive_tools.server_commands.command_tools import SERVER_COMMAND
from minehive_tools.tables import connections, tools

log = logging.getLogger(__name__)

NAMES_SECONDS = 10


class Catalogue:
    def __init__(self, database: Database, bus: Bus, schemas: SchemaChecker) -> None:
        self._database = database
        self._bus = bus
        self._schemas = schemas
        self._command_keys: set[str] = set()
        self._asks_again_at = 0.0

    async def page(self, query: ToolQuery) -> ToolPage:
        async with self._database.transaction() as connection:
            return await tool_rows.page(connection, query)

    async def declare(self, given: Sequence[CommandTool], *, has_console: bool) -> None:
        """Make the tools of the last start's settings those of this one's."""
        declared = [SERVER_COMMAND] if has_console else []
        for each in given:
            try:
                await self._check_name(each.name)
                declared.append(command_tools.listed(each).model_copy(update={"provider": FROM_SETTINGS}))
            except Fault as fault:
                log.warning("The tool %s of the settings is left out: %s", each.name, fault.detail)
        async with self._database.transaction(locking=tool_rows.LOCK) as connection:
            names = [tool.name for tool in declared]
            await tool_rows.remove(connection, tools.c.holder == DECLARED, tools.c.name.not_in(names))
            for tool in declared:
                # The settings are the owner's latest word, so they take a name from whoever had it.
                await tool_rows.remove(connection, tools.c.key == command_key(tool.name), tools.c.holder != DECLARED)
                await kept_names.free(connection, tool.name)
                try:
                    await tool_rows.put(connection, tool, DECLARED)
                except Fault as fault:
                    log.warning("The tool %s of the settings is left out: %s", tool.name, fault.detail)

    async def add_command(self, given: CommandTool) -> Tool:
        await self._check_name(given.name)
        tool = command_tools.listed(given)
        async with self._database.transaction(locking=tool_rows.LOCK) as connection:
            await tool_rows.put(connection, tool, STORED)
        return tool

    async def remove(self, ref: ToolRef) -> Empty:
        async with self._database.transaction(locking=tool_rows.LOCK) as connection:
            held = await tool_rows.find(connection, ref.name)
            provider = held.tool.provider if held else await kept_names.keeper(connection, ref.name)
            if provider is None:
                raise no_such_tool(ref.name)
            if provider == BUILT_IN:
                raise Fault("conflict", f"{ref.name} is built in. To keep bots from it, add it to blocked_actions.")
            if provider == FROM_SETTINGS:
                raise Fault("conflict", f"{ref.name} comes from the settings. Remove it there, and start again.")
            if ref.provider not in (None, provider):
                raise Fault("conflict", f"The tool {ref.name} belongs to the provider {provider}.")
            await tool_rows.remove(connection, tools.c.name == ref.name)
            await kept_names.free(connection, ref.name)
        return Empty()

    async def register(self, registration: Registration) -> Tool:
        own = registration.tool
        await self._check_name(own.name)
        await self._schemas.check_schema(own.parameters)
        async with self._database.transaction(locking=tool_rows.LOCK) as connection:
            provider = await connection.scalar(
                select(connections.c.provider).where(connections.c.id == registration.connection)
            )
            if provider is None:
                raise Fault("stale", "The connection has ended. Connect again.")
            # Even a tool that only reads may tell secrets, so guests get none unless its provider says so.
            tool = Tool(**own.model_dump(exclude={"role"}), provider=provider, role=own.role or "operator")
            await tool_rows.put(connection, tool, registration.connection)
        return tool

    async def unregister(self, ref: Unregistration) -> Empty:
        async with self._database.transaction(locking=tool_rows.LOCK) as connection:
            if not await tool_rows.remove(connection, tools.c.name == ref.name, tools.c.holder == ref.connection):
                raise Fault("not_found", f"This connection has not registered a tool named {ref.name[:70]!r}.")
            await kept_names.free(connection, ref.name)
        return Empty()

    async def _check_name(self, name: str) -> None:
        """Only a runtime knows the commands that plugins add. Without one, the built-in names are still known."""
        if time.monotonic() >= self._asks_again_at:
            with suppress(Fault):
                self._command_keys = set(map(command_key, (await self._bus.call(COMMAND_NAMES, Empty())).names))
            self._asks_again_at = time.monotonic() + NAMES_SECONDS
        if command_key(name) in BUILT_IN_KEYS | self._command_keys:
            raise Fault("conflict", f"{name} is the name of a built-in command or tool. Choose another.")
