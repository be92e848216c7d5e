"""`minehive mcp`: passes a desktop client's requests on to the gateway's /mcp."""

from collections.abc import Awaitable, Callable
from importlib.metadata import version
from typing import TypeVar

import httpx2
from mcp import Client, MCPError, stdio_server, types
from mcp.server import Server

from minehive._client.errors import SwarmError, Unavailable
from minehive._client.link import locate
from minehive._console import tell
from minehive._mcp.connecting import http_client, root_cause
from minehive._remote.api import explain_refusal, explain_silence
from minehive_proto.tools.swarm_tools import INSTRUCTIONS, SWARM_TOOLS

T = TypeVar("T")


async def serve_stdio() -> None:
    server = Server(
        "minehive", version=version("minehive"), instructions=INSTRUCTIONS, on_list_tools=_list, on_call_tool=_call
    )
    async with stdio_server() as (reading, writing):
        await server.run(reading, writing, server.create_initialization_options())


async def _list(_: object, __: object) -> types.ListToolsResult:
    try:
        return types.ListToolsResult(tools=(await _ask_gateway(lambda client: client.list_tools())).tools)
    except SwarmError as error:
        # Desktop clients list once, as they start, which is often before the swarm does.
        tell(str(error), "yellow")
        return types.ListToolsResult(tools=[types.Tool.model_validate(tool.listing()) for tool in SWARM_TOOLS.values()])


async def _call(_: object, call: types.CallToolRequestParams) -> types.CallToolResult:
    try:
        result = await _ask_gateway(lambda client: client.call_tool(call.name, call.arguments))
    except SwarmError as error:
        return types.CallToolResult(content=[types.TextContent(text=str(error))], is_error=True)
    return types.CallToolResult(
        content=result.content, structured_content=result.structured_content, is_error=result.is_error
    )


async def _ask_gateway(ask: Callable[[Client], Awaitable[T]]) -> T:
    """Each request finds the swarm anew, since it may have started or moved meanwhile."""
    url, token = locate(None, None)
    try:
        async with http_client(f"{url}/mcp", {"Authorization": f"Bearer {token}"}) as client:
            return await ask(client)
    except Exception as error:
        match root_cause(error):
            case MCPError(code=types.INVALID_PARAMS) as unknown_tool:
                raise unknown_tool from None
            case httpx2.HTTPStatusError(response=response):
                raise SwarmError(explain_refusal(url, response.status_code, response.content)) from None
            case httpx2.HTTPError() | MCPError() as failure:
                raise Unavailable(explain_silence(url, failure)) from None
        raise
