"""MCP over streamable HTTP. Nothing lasts from one request to the next, so any copy of the gateway can answer."""

import logging
from contextlib import suppress
from functools import partial
from importlib.metadata import version

from mcp import MCPError, types
from mcp.server import Server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.server.transport_security import TransportSecuritySettings
from pydantic import ValidationError
from starlette.datastructures import Headers
from starlette.types import Receive, Scope, Send

from minehive_gateway.api.mcp_server import registered_tools, swarm_tools
from minehive_gateway.api.mcp_server.results import text
from minehive_gateway.api.parts import GatewayParts
from minehive_proto.faults import Fault, explain
from minehive_proto.tools.swarm_tools import INSTRUCTIONS, SWARM_TOOLS

_VERSION = version("minehive")
logging.getLogger("mcp").setLevel(logging.WARNING)  # it tells of every request


async def answer(scope: Scope, receive: Receive, send: Send) -> None:
    """The guard lets only the API token through, so every caller is the admin."""
    gateway: GatewayParts = scope["app"].state.parts
    server = Server(
        "minehive",
        version=_VERSION,
        instructions=INSTRUCTIONS,
        on_list_tools=partial(_list, gateway),
        on_call_tool=partial(_call, gateway),
        get_tool_input_schema=lambda _: None,  # or the SDK lists all tools before each call
    )
    # The gateway may go by any name: with a token, DNS rebinding gains nothing.
    host = Headers(scope=scope).get("host", "")
    security = TransportSecuritySettings(validate_host=False, allowed_origins=[f"http://{host}", f"https://{host}"])
    manager = StreamableHTTPSessionManager(server, stateless=True, security_settings=security)
    async with manager.run():
        await manager.handle_request(scope, receive, send)


async def _list(gateway: GatewayParts, _: object, __: object) -> types.ListToolsResult:
    tools = [types.Tool.model_validate(tool.listing()) for tool in SWARM_TOOLS.values()]
    with suppress(Fault):  # the swarm's own work without the registry
        tools += map(registered_tools.listing, await gateway.tools.all())
    return types.ListToolsResult(tools=tools)


async def _call(gateway: GatewayParts, _: object, call: types.CallToolRequestParams) -> types.CallToolResult:
    try:
        if own := SWARM_TOOLS.get(call.name):
            return await swarm_tools.run(gateway, own.model_validate(call.arguments or {}))
        for tool in await gateway.tools.all():
            if registered_tools.name_of(tool) == call.name:
                return await registered_tools.call(gateway, tool, call.arguments or {})
    except ValidationError as error:
        return text(explain(error).removeprefix("value: "), error=True)
    except Fault as fault:
        return text(fault.detail, error=True)
    raise MCPError(types.INVALID_PARAMS, f"There is no tool {call.name[:70]!r}. Its provider may have left.")
