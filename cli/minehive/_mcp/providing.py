"""Makes an MCP server a provider: its tools are registered for as long as it answers."""

import asyncio
import logging
import time
from contextlib import AbstractAsyncContextManager
from functools import partial
from typing import NoReturn

import httpx2
from mcp import Client, ConnectionClosedError, MCPError, StdioServerParameters, types

from minehive._client import InvalidRequest, Provider, ToolCall, ToolError, ToolReply
from minehive._client.handlers import ToolOptions
from minehive._mcp.connecting import http_client, root_cause
from minehive._mcp.servers import McpServer
from minehive._mcp.translating import options_for, reply_for, tool_names
from minehive_proto.tools.calls import MAX_TOOLS
from minehive_service.background import Alarm

log = logging.getLogger("minehive")

START_SECONDS = 120  # npx and uvx may have to download it
# Listing is the one sign of life that every version of the protocol has. Together these stay under 10 s.
LOOK_SECONDS = 4
ANSWER_SECONDS = 5
STEADY_SECONDS = 60
MAX_PAUSE_SECONDS = {"stdio": 30.0, "http": 4.0}
MAX_PAGES = 100


async def provide(server: McpServer) -> NoReturn:
    pause, last_cause = 0.0, ""
    while True:
        began = time.monotonic()
        try:
            async with (
                asyncio.timeout(START_SECONDS) as starting,
                _connect(server) as client,
                Provider(f"mcp.{server.name}") as provider,
            ):
                offering = _Offering(server, client, provider)
                await offering.offer(await _list_tools(client))
                starting.reschedule(None)
                last_cause = ""
                await offering.keep_up()
        except Exception as error:
            if (cause := _explain(server, root_cause(error))) != last_cause:
                log.warning("The MCP server %s offers no tools, and is tried again: %s", server.name, cause)
                last_cause = cause
        longest = MAX_PAUSE_SECONDS["http" if server.url else "stdio"]
        pause = min(pause * 2, longest) if pause and time.monotonic() - began < STEADY_SECONDS else 0.5
        await asyncio.sleep(pause)


class _Offering:
    def __init__(self, server: McpServer, client: Client, provider: Provider) -> None:
        self._server = server
        self._client = client
        self._provider = provider
        self._registered: dict[str, tuple[str, ToolOptions]] = {}
        self._refused: set[str] = set()
        self._open_calls = 0
        self._doubt = Alarm()

    async def keep_up(self) -> NoReturn:
        """Raises once the server has died or hangs."""
        while True:
            await self._doubt.sleep(LOOK_SECONDS)
            was_busy = self._open_calls > 0
            try:
                async with asyncio.timeout(ANSWER_SECONDS):
                    tools = await _list_tools(self._client)
            except TimeoutError:
                if not (was_busy or self._open_calls):  # many servers do one thing at a time
                    raise
            else:
                await self.offer(tools)

    async def offer(self, tools: list[types.Tool]) -> None:
        names = tool_names(self._server.name, (tool.name for tool in tools))
        wanted = {names[tool.name]: (tool.name, options_for(self._server, tool, names[tool.name])) for tool in tools}
        for name in [name for name, offered in self._registered.items() if wanted.get(name) != offered]:
            await self._provider.unregister(name)
            del self._registered[name]
        for name in sorted(wanted.keys() - self._registered.keys()):
            original, options = wanted[name]
            try:
                await self._provider.register(partial(self._call, original), **options)
            except InvalidRequest as error:
                if name not in self._refused:
                    self._refused.add(name)
                    log.warning("%s", error)
            else:
                self._registered[name] = wanted[name]
                log.info("%s is offered to the role %s and above.", name, options["role"])

    async def _call(self, tool: str, call: ToolCall) -> ToolReply:
        self._open_calls += 1
        try:
            return reply_for(await self._client.call_tool(tool, call.arguments))
        except ConnectionClosedError:
            self._doubt.ring()
            raise ToolError(f"The MCP server {self._server.name} went away during the call.") from None
        except MCPError as error:
            raise ToolError(error.message) from None
        finally:
            self._open_calls -= 1


def _connect(server: McpServer) -> AbstractAsyncContextManager[Client]:
    if server.url:
        return http_client(server.url, server.headers)
    # Of our environment, the SDK passes on only a few such as PATH and HOME.
    program = StdioServerParameters(command=server.command, args=server.args, env=server.env, cwd=server.cwd)
    return Client(program, cache=None, validate_tool_results=False)


async def _list_tools(client: Client) -> list[types.Tool]:
    tools: list[types.Tool] = []
    cursor = None
    for _ in range(MAX_PAGES):
        page = await client.list_tools(cursor=cursor)
        tools += page.tools
        if not (cursor := page.next_cursor) or len(tools) >= MAX_TOOLS:
            break
    return tools[:MAX_TOOLS]


def _explain(server: McpServer, error: BaseException) -> str:
    """Without its address, which may hold a key."""
    match error:
        case httpx2.HTTPStatusError():
            return f"it answers with HTTP status {error.response.status_code}. Check its headers."
        case TimeoutError():
            return "it does not answer."
        case ConnectionClosedError():
            return "it has ended or closed the connection."
        case OSError() if server.command:
            return f"{server.command} cannot be run in {server.cwd}: {error.strerror}. Check its command and cwd."
    return str(error) or type(error).__name__
