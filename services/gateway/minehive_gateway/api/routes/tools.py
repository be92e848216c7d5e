from typing import Annotated, Any

from fastapi import APIRouter, Query
from pydantic import ConfigDict, Field

from minehive_gateway.api.parts import Gateway
from minehive_proto.agents.messages import API_CALLER
from minehive_proto.basics import Message, Text
from minehive_proto.tools.calls import LoggedCall, Tool, ToolRequest, ToolResult, no_such_tool
from minehive_proto.tools.providers import ADD_COMMAND_TOOL, REMOVE_TOOL, TOOL_CALLS, CallQuery, CommandTool, ToolRef

router = APIRouter(prefix="/v1", tags=["tools"])


class NewCall(Message):
    model_config = ConfigDict(extra="forbid")

    arguments: dict[str, Any] | None = None
    agent: Text | None = Field(default=None, description="The bot that makes the call, which `as_caller` tools need.")


@router.get("/tools")
async def list_tools(gateway: Gateway) -> list[Tool]:
    return await gateway.tools.all()


@router.post("/tools", status_code=201)
async def add_tool(tool: CommandTool, gateway: Gateway) -> Tool:
    """Store a server command as a tool. It replaces the same provider's tool of that name."""
    return await gateway.bus.call(ADD_COMMAND_TOOL, tool)


@router.get("/tools/{name}")
async def get_tool(name: Text, gateway: Gateway) -> Tool:
    for tool in await gateway.tools.all():
        if tool.name == name:
            return tool
    raise no_such_tool(name)


@router.delete("/tools/{name}", status_code=204)
async def remove_tool(name: Text, gateway: Gateway, provider: Text | None = None) -> None:
    """With `provider`, only if it is that provider's. It also frees a name that is kept for an absent provider."""
    await gateway.bus.call(REMOVE_TOOL, ToolRef(name=name, provider=provider))


@router.post("/tools/{name}/calls")
async def call_tool(name: Text, gateway: Gateway, call: NewCall | None = None) -> ToolResult:
    """Call a tool and wait for its reply. Arguments that do not fit are a 422; any later failure sets `error`."""
    call = call or NewCall()
    asked = ToolRequest(tool=name, caller=API_CALLER, agent=call.agent, arguments=call.arguments or {})
    return await gateway.tools.call(asked)


@router.get("/tool-calls")
async def list_tool_calls(query: Annotated[CallQuery, Query()], gateway: Gateway) -> list[LoggedCall]:
    """The log of calls, the newest first. Refused ones are in it too."""
    return (await gateway.bus.call(TOOL_CALLS, query)).calls
