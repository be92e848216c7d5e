"""The registry's tools as MCP tools."""

from typing import Any

from mcp import types

from minehive_gateway.api.mcp_server.results import text
from minehive_gateway.api.parts import GatewayParts
from minehive_proto.agents.messages import API_CALLER
from minehive_proto.tools.calls import Tool, ToolRequest
from minehive_proto.tools.swarm_tools import SWARM_TOOLS


def name_of(tool: Tool) -> str:
    """No registered name has a hyphen."""
    return f"tool-{tool.name}" if tool.name in SWARM_TOOLS else tool.name


def listing(tool: Tool) -> types.Tool:
    schema: dict[str, Any] = tool.parameters | {"type": "object"}
    key = _bot_argument(tool)
    bot = {"type": "string", "description": "The name of the bot that makes this call, if the tool needs one."}
    schema["properties"] = {**_as_objects(schema.get("properties", {})), key: bot}
    if tool.as_caller:
        schema["required"] = [*tool.parameters.get("required", []), key]
    return types.Tool(
        name=name_of(tool),
        description=tool.description,
        input_schema=schema,
        annotations=types.ToolAnnotations(read_only_hint=not tool.modifies),
    )


async def call(gateway: GatewayParts, tool: Tool, given: dict[str, Any]) -> types.CallToolResult:
    arguments = dict(given)
    agent = arguments.pop(_bot_argument(tool), None)
    asked = ToolRequest(tool=tool.name, caller=API_CALLER, agent=agent or None, arguments=arguments)
    reply = await gateway.tools.call(asked)
    return text(reply.text, reply.images, error=reply.error)


def _bot_argument(tool: Tool) -> str:
    key = "as_bot"
    while key in tool.parameters.get("properties", {}):
        key += "_"
    return key


def _as_objects(properties: dict[str, Any]) -> dict[str, Any]:
    """JSON Schema also has `true` and `false` as schemas, for which clients before 2026 refuse the whole list."""
    return {name: each if isinstance(each, dict) else {} if each else {"not": {}} for name, each in properties.items()}
