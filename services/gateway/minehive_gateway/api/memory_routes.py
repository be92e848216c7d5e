from fastapi import APIRouter

from minehive_gateway.api.parts import Gateway
from minehive_proto import subjects
from minehive_proto.brain.memories import Memory, MemoryOf, NewMemory

router = APIRouter(prefix="/v1", tags=["agents"])


@router.get("/agents/{name}/memory")
async def get_memory(name: str, gateway: Gateway) -> Memory:
    member = await gateway.directory.member(name)
    return await gateway.bus.call(subjects.GET_MEMORY, MemoryOf(agent=member.name))


@router.put("/agents/{name}/memory")
async def replace_memory(name: str, memory: Memory, gateway: Gateway) -> Memory:
    """Replace the agent's summary, facts and recent turns."""
    member = await gateway.directory.member(name)
    return await gateway.bus.call(subjects.SET_MEMORY, NewMemory(agent=member.name, memory=memory))
