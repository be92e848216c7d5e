from typing import Annotated

from fastapi import APIRouter, Path

from minehive_gateway.api.parts import Gateway
from minehive_proto.agents.messages import Caller, Role
from minehive_proto.basics import Message

router = APIRouter(prefix="/v1/roles", tags=["roles"])

# Servers let players in under any printable name, which is looser than the rule for our bots.
PlayerName = Annotated[str, Path(pattern="^[!-~]{1,16}$")]


class RoleAssignment(Message):
    role: Role


@router.get("")
async def list_roles(gateway: Gateway) -> list[Caller]:
    return await gateway.roles.all()


@router.put("/{name}")
async def assign_role(name: PlayerName, assignment: RoleAssignment, gateway: Gateway) -> Caller:
    await gateway.roles.assign(name, assignment.role)
    return Caller(name=name, role=assignment.role)


@router.delete("/{name}", status_code=204)
async def remove_role(name: PlayerName, gateway: Gateway) -> None:
    await gateway.roles.remove(name)
