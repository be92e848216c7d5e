"""What a handler knows of its call, and what it can do in the game."""

import asyncio
import json
from collections.abc import Callable, Coroutine
from typing import Any

from minehive_proto.agents.messages import Caller
from minehive_proto.basics import Outcome

RunCommand = Callable[[str, str | None], Coroutine[Any, Any, Outcome]]


class ToolCall:
    """A handler gets it through a parameter of this type, which the model does not see."""

    def __init__(self, arguments: dict[str, Any], caller: Caller, agent: str | None, run: RunCommand) -> None:
        self.arguments = arguments
        """As they were sent, without defaults."""
        self.json = json.dumps(arguments, ensure_ascii=False)
        self.caller = caller
        """Who asked: `name` and `role`."""
        self.agent = agent
        """The bot that makes the call, if there is one."""
        self._run = run
        self._loop = asyncio.get_running_loop()

    async def command(self, text: str, *, agent: str | None = None) -> Outcome:
        """Have the calling bot, or another, run a `!command` with the caller's authority."""
        return await self._run(text, agent)

    def command_sync(self, text: str, *, agent: str | None = None) -> Outcome:
        """`command`, for a handler that is not async."""
        try:
            is_on_loop = asyncio.get_running_loop() is self._loop
        except RuntimeError:
            is_on_loop = False
        if is_on_loop:
            raise RuntimeError("An async handler would wait for itself. Write `await call.command(...)`.")
        return asyncio.run_coroutine_threadsafe(self._run(text, agent), self._loop).result()
