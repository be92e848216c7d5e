from typing import Annotated

from fastapi import APIRouter, Path

from minehive_gateway.api.parts import Gateway
from minehive_proto.agents.areas import AREA_NAME_PATTERN, Area, AreaRef, NamedArea
from minehive_proto.agents.messages import Empty

router = APIRouter(prefix="/v1/areas", tags=["areas"])

AreaName = Annotated[str, Path(pattern=AREA_NAME_PATTERN)]


@router.get("")
async def list_areas(gateway: Gateway) -> list[NamedArea]:
    return [NamedArea(name=name, **dict(area)) for name, area in (await gateway.areas.all(Empty())).by_name.items()]


@router.put("/{name}")
async def put_area(name: AreaName, area: Area, gateway: Gateway) -> NamedArea:
    await gateway.areas.put(name, area)
    return NamedArea(name=name, **dict(area))


@router.delete("/{name}", status_code=204)
async def remove_area(name: AreaName, gateway: Gateway) -> None:
    await gateway.areas.remove(AreaRef(name=name))
