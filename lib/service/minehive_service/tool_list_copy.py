"""A process's copy of the list of tools. While nothing changes, a look costs one small call."""

import asyncio

from minehive_proto.tools.calls import CALL_TOOL, LIST_TOOLS, Tool, ToolQuery, ToolRequest, ToolResult
from minehive_service.bus import Bus

# For checking and logging a call, on top of its tool's deadline.
SPARE_SECONDS = 15


class ToolListCopy:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._revision = ""
        self._tools: list[Tool] = []
        self._fetching = asyncio.Lock()

    async def all(self) -> list[Tool]:
        """By name, as of now; the same list object for as long as nothing changes. Raises the registry's Fault."""
        known = self._revision
        page = await self._bus.call(LIST_TOOLS, ToolQuery(known=known))
        if page.revision == known:
            return self._tools
        async with self._fetching:
            if page.revision != self._revision:
                # A change between two pages leaves the first one's revision, so the next look fetches again.
                revision, tools = page.revision, list(page.tools)
                while page.has_more:
                    page = await self._bus.call(LIST_TOOLS, ToolQuery(after=tools[-1].name))
                    tools += page.tools
                self._revision, self._tools = revision, tools
        return self._tools

    async def call(self, call: ToolRequest) -> ToolResult:
        """Waits little longer than the tool's deadline, even if the registry dies meanwhile."""
        seconds = next((tool.seconds for tool in await self.all() if tool.name == call.tool), 0)
        return await self._bus.call(CALL_TOOL, call, seconds + SPARE_SECONDS)
