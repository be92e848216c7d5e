"""Finds what a `!name` means: a command, or else a tool."""

from functools import cache

from minehive_proto.agents import Role
from minehive_proto.bus import Bus
from minehive_proto.profiles import command_key
from minehive_proto.quick_shelf import QuickShelf
from minehive_proto.tool_docs import ToolDoc
from minehive_proto.tool_shelf import ToolShelf
from minehive_proto.tools import Tool
from minehive_runtime.commands.catalogue import Command, is_command, look_up
from minehive_runtime.commands.tools.calling import ToolCommand
from minehive_runtime.parts import Parts


async def command_or_tool(parts: Parts, role: Role, name: str) -> Command | ToolCommand:
    profile = parts.session.lease.profile
    if is_command(name):
        return look_up(name, profile)
    tools = await _shelf(parts.bus).tools()
    tool = next((each for each in tools if command_key(each.name) == command_key(name)), None)
    if tool is None:
        return look_up(name, profile, [each.name for each in _usable(parts, role, tools)])  # refuses, with a hint
    return ToolCommand(ToolDoc(tool))


async def usable_tools(parts: Parts, role: Role) -> list[Tool]:
    return _usable(parts, role, await _shelf(parts.bus).tools())


def _usable(parts: Parts, role: Role, tools: list[Tool]) -> list[Tool]:
    blocked = set(map(command_key, parts.session.lease.profile.blocked_actions))
    return [
        tool
        for tool in tools
        if tool.is_open_to(role) and command_key(tool.name) not in blocked and not is_command(tool.name)
    ]


@cache
def _shelf(bus: Bus) -> QuickShelf:
    """One for all the bots of a runtime."""
    return QuickShelf(ToolShelf(bus))
