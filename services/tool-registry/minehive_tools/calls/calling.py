"""One call of a tool: who may make it, with what, where it runs, and its one ending."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

from sqlalchemy import select

from minehive_proto import subjects
from minehive_proto.agents.messages import Member
from minehive_proto.basics import Ending
from minehive_proto.faults import Fault
from minehive_proto.tools.calls import (
    MAX_ARGUMENT_BYTES,
    RUN_AS_BOT,
    TELL_WATCHERS,
    Announcement,
    CommandAsBot,
    LoggedCall,
    Tool,
    ToolRequest,
    ToolResult,
    no_such_tool,
)
from minehive_proto.tools.providers import RUN_TOOL, ProviderCall, deeper_than, json_size
from minehive_service.background import Tasks, while_there
from minehive_service.bus import Bus
from minehive_service.roster_copy import RosterCopy
from minehive_store.database import Database
from minehive_tools.calls.call_log import CallLog
from minehive_tools.registry import kept_names, tool_rows
from minehive_tools.registry.tool_rows import HeldTool
from minehive_tools.schemas.checker import SchemaChecker
from minehive_tools.server_commands import command_tools
from minehive_tools.server_commands.console import NO_CONSOLE, ServerConsole
from minehive_tools.server_commands.rejections import failure_texts
from minehive_tools.tables import connections

log = logging.getLogger(__name__)

MAX_ARGUMENT_DEPTH = 32
LEASE_CHECK_SECONDS = 1


def refusal(tool: Tool, call: ToolRequest, agent: Member | None) -> str:
    """Why this caller and this bot may not use the tool, or nothing."""
    if not tool.is_open_to(call.caller.role):
        return f"{tool.name} needs the role {tool.role}, and {call.caller.name}'s role is {call.caller.role}."
    if agent and agent.profile.blocks(tool.name):
        return f"{tool.name} is blocked for {agent.name} (blocked_actions)."
    if agent and tool.as_caller and agent.state != "online":
        return f"{tool.name} runs as the calling bot, and {agent.name} is not in the game."
    return ""


def _absence(name: str, keeper: str | None) -> Fault:
    if name == command_tools.SERVER_COMMAND.name:
        return Fault("not_found", NO_CONSOLE)
    if keeper:
        return Fault("not_found", f"There is no tool {name[:70]} until its provider, {keeper}, is back.")
    return no_such_tool(name)


class Calling:
    def __init__(
        self, database: Database, bus: Bus, call_log: CallLog, schemas: SchemaChecker, console: ServerConsole
    ) -> None:
        self._database = database
        self._bus = bus
        self._call_log = call_log
        self._schemas = schemas
        self._console = console
        self._roster = RosterCopy(partial(bus.call, subjects.ROSTER))
        self.aftermath = Tasks()

    async def call(self, call: ToolRequest) -> ToolResult:
        async with self._database.transaction() as connection:
            held = await tool_rows.find(connection, call.tool)
            keeper = None if held else await kept_names.keeper(connection, call.tool)
        try:
            if held is None:
                raise _absence(call.tool, keeper)
            agent = None if call.agent is None else await self._agent(call.agent)
            call = call.model_copy(update={"agent": agent and agent.name})
            if reason := refusal(held.tool, call, agent):
                await self._call_log.refuse(call, held.tool, reason)
                return ToolResult(status="refused", text=reason)
            line = await self._check(held.tool, call)
        except Fault as fault:
            await self._call_log.refuse(call, held.tool if held else None, fault.detail)
            raise

        call_id = await self._call_log.begin(call, held.tool)
        reply = ToolResult(status="interrupted", text="The caller stopped waiting. The call may have taken effect.")
        try:
            reply = await self._run(held, call_id, call, agent, line)
        finally:
            ending = self.aftermath.start(self._end(call_id, reply.status, reply.text))
        await asyncio.wait([ending])
        return reply

    async def sweep(self) -> None:
        for call in await self._call_log.sweep():
            self.aftermath.start(self._announce(call))

    async def _check(self, tool: Tool, call: ToolRequest) -> str | None:
        """For a command tool, the line to run."""
        if deeper_than(call.arguments, MAX_ARGUMENT_DEPTH):
            raise Fault("invalid", f"The arguments are nested more than {MAX_ARGUMENT_DEPTH} levels deep.")
        if json_size(call.arguments) > MAX_ARGUMENT_BYTES:
            raise Fault("invalid", f"The arguments are larger than {MAX_ARGUMENT_BYTES // 1024} KiB.")
        if tool.as_caller and call.agent is None:
            raise Fault("invalid", f"{tool.name} runs as the calling bot. Name an agent.")
        if tool.command:
            await asyncio.to_thread(failure_texts)  # the first reading takes a moment
            return command_tools.line_for(tool, call.arguments)
        await self._schemas.check_arguments(tool.name, tool.parameters, call.arguments)
        return None

    async def _run(
        self, held: HeldTool, call_id: str, call: ToolRequest, agent: Member | None, line: str | None
    ) -> ToolResult:
        tool = held.tool
        try:
            async with asyncio.timeout(tool.seconds):
                if line is None:
                    asked = ProviderCall(connection=held.holder, id=call_id, call=call, seconds=tool.seconds)
                    return await self._ask_provider(asked)
                if tool.as_caller:
                    assert agent
                    command = CommandAsBot(agent=agent.ref, command=line)
                    printed = await self._bus.call(RUN_AS_BOT.at(agent.runtime), command, tool.seconds + 1)
                    return command_tools.reply_for(printed.text, has_failed=printed.failed)
                return command_tools.reply_for(await self._console.run(line, tool.seconds))
        except TimeoutError:
            text = f"{tool.name} did not answer within {tool.seconds:g} s. The call may have taken effect."
            return ToolResult(status="timed_out", text=text)
        except Fault as fault:
            return ToolResult(status="timed_out" if fault.code == "timeout" else "failed", text=fault.detail)

    async def _ask_provider(self, asked: ProviderCall) -> ToolResult:
        """A gateway that has died or frozen never answers, so the connection's lease is watched meanwhile."""
        find_gateway = partial(self._database.scalar, select(connections.c.gateway).filter_by(id=asked.connection))
        if gateway := await find_gateway():
            running = self._bus.call(RUN_TOOL.at(gateway), asked, asked.seconds + 1)
            if reply := await while_there(running, find_gateway, LEASE_CHECK_SECONDS):
                return reply
        return ToolResult(status="failed", text=f"The provider of {asked.call.tool} left before it answered.")

    async def _end(self, call_id: str, status: Ending, text: str) -> None:
        try:
            for call in await self._call_log.end(call_id, status, text):
                self.aftermath.start(self._announce(call))
        except Fault as fault:  # the caller still gets the reply, and a sweep ends the row
            log.warning("The end of the call %s was not logged: %s", call_id, fault.detail)

    async def _announce(self, call: LoggedCall) -> None:
        if not call.modifies:
            return
        with suppress(Fault):
            online = [member for member in (await self._roster.fresh()).members if member.state == "online"]
            if teller := min(online, key=lambda member: member.name != call.agent, default=None):
                await self._bus.call(TELL_WATCHERS.at(teller.runtime), Announcement(agent=teller.ref, call=call))

    async def _agent(self, name: str) -> Member:
        if member := (await self._roster.fresh()).named(name):
            return member
        raise Fault("not_found", f"There is no agent named {name[:40]!r}. `minehive ps` lists the agents.")
