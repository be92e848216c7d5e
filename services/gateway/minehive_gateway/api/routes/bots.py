"""What a bot sees, remembers and can do."""

from base64 import b64decode
from typing import Annotated

from fastapi import APIRouter, Query, Response

from minehive_gateway.api.parts import Gateway, GatewayParts
from minehive_proto import subjects
from minehive_proto.agents.overview import ModeView
from minehive_proto.brain.memories import Memory, MemoryOf, NewMemory
from minehive_proto.brain.sight import Direction, Glance, Snapshot
from minehive_proto.brain.thoughts import CommandDoc

router = APIRouter(prefix="/v1", tags=["agents"])


@router.get("/agents/{name}/commands")
async def list_commands(name: str, gateway: Gateway) -> list[CommandDoc]:
    """The `!commands` that this agent has, with the JSON Schema of their arguments."""
    member = await gateway.directory.member(name)
    return (await gateway.bus.call(subjects.LIST_COMMANDS.at(member.runtime), member.ref)).commands


@router.get("/agents/{name}/view", response_class=Response, responses={200: {"content": {"image/png": {}}}})
async def get_view(name: str, direction: Annotated[Direction, Query()], gateway: Gateway) -> Response:
    """A picture of what the agent sees. It needs no model, and neither turns nor interrupts the agent."""
    view = await draw_view(gateway, name, direction)
    return Response(b64decode(view.png), media_type="image/png", headers={"Cache-Control": "no-store"})


async def draw_view(gateway: GatewayParts, name: str, direction: Direction) -> Snapshot:
    member = await gateway.directory.member(name)
    call = gateway.bus.call(subjects.VIEW.at(member.runtime), Glance(agent=member.ref, direction=direction))
    return await gateway.directory.while_leased(member, call)


@router.get("/agents/{name}/modes")
async def list_modes(name: str, gateway: Gateway) -> list[ModeView]:
    """In order of priority. The command `!setMode` switches one."""
    member = await gateway.directory.member(name)
    return (await gateway.bus.call(subjects.LIST_MODES.at(member.runtime), member.ref)).modes


@router.get("/agents/{name}/memory")
async def get_memory(name: str, gateway: Gateway) -> Memory:
    member = await gateway.directory.member(name)
    return await gateway.bus.call(subjects.GET_MEMORY, MemoryOf(agent=member.name))


@router.put("/agents/{name}/memory")
async def replace_memory(name: str, memory: Memory, gateway: Gateway) -> Memory:
    """Replace the agent's summary, facts and recent turns."""
    member = await gateway.directory.member(name)
    return await gateway.bus.call(subjects.SET_MEMORY, NewMemory(agent=member.name, memory=memory))
