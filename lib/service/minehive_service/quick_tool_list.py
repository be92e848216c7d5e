"""The list of tools for a turn, which must not wait for a registry that is slow or gone."""

import asyncio

from minehive_proto.faults import Fault
from minehive_proto.tools.calls import Tool
from minehive_service.background import Tasks
from minehive_service.tool_list_copy import ToolListCopy

PATIENCE_SECONDS = 1.0


class QuickToolList:
    """Waits for the registry only while it answers promptly. Otherwise the last list serves."""

    def __init__(self, shelf: ToolListCopy) -> None:
        self._shelf = shelf
        self._tools: list[Tool] = []
        self._looks = Tasks()
        self._is_slow = False

    async def tools(self) -> list[Tool]:
        """The same list object for as long as nothing changes."""
        if not self._is_slow:
            _, late = await asyncio.wait([self._looks.start(self._look())], timeout=PATIENCE_SECONDS)
            if late:
                self._is_slow = True
        return self._tools

    async def _look(self) -> None:
        """Goes on until the registry has answered, or is known to be gone."""
        try:
            while True:
                try:
                    self._tools = await self._shelf.all()
                    return
                except Fault as fault:
                    if fault.code != "timeout":
                        return
        finally:
            self._is_slow = False
