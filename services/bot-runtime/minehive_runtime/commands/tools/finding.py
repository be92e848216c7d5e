"""Finds what a `!name` means: a command, or else a tool."""

from functools import cache

from minehive_proto.agents.messages import Role
from minehive_proto.profiles.profile import command_key
from minehive_proto.tools.calls import Tool
from minehive_proto.tools.docs import ToolDoc
from minehive_runtime.commands.catalogue import Command, is_command, look_up
from minehive_runtime.commands.tools.calling import ToolCommand
from minehive_runtime.parts import AgentParts
from minehive_service.bus import Bus
from minehive_service.quick_tool_list import QuickToolList
from minehive_service.tool_list_copy import ToolListCopy


async def command_or_tool(parts: AgentParts, role: Role, name: str) -> Command | ToolCommand:
    profile = parts.profile
    if is_command(name):
        return look_up(name, profile)
    tools = await _tool_list(parts.bus).tools()
    tool = next((each for each in tools if command_key(each.name) == command_key(name)), None)
    if tool is None:
        return look_up(name, profile, [each.name for each in _usable(parts, role, tools)])  # refuses, with a hint
    return ToolCommand(ToolDoc(tool))


async def is_tool(parts: AgentParts, name: str) -> bool:
    return any(command_key(tool.name) == command_key(name) for tool in await _tool_list(parts.bus).tools())


async def usable_tools(parts: AgentParts, role: Role) -> list[Tool]:
    return _usable(parts, role, await _tool_list(parts.bus).tools())


def _usable(parts: AgentParts, role: Role, tools: list[Tool]) -> list[Tool]:
    blocked = set(map(command_key, parts.profile.blocked_actions))
    return [
        tool
        for tool in tools
        if tool.is_open_to(role) and command_key(tool.name) not in blocked and not is_command(tool.name)
    ]


@cache
def _tool_list(bus: Bus) -> QuickToolList:
    """One for all the bots of a runtime."""
    return QuickToolList(ToolListCopy(bus))
