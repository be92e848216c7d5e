from typing import Annotated

from fastapi import APIRouter, Path

from minehive_gateway.api.parts import Gateway
from minehive_gateway.areas import area_rows
from minehive_proto.agents.areas import AREA_NAME_PATTERN, Area, NamedArea

router = APIRouter(prefix="/v1/areas", tags=["areas"])

AreaName = Annotated[str, Path(pattern=AREA_NAME_PATTERN)]


@router.get("")
async def list_areas(gateway: Gateway) -> list[NamedArea]:
    async with gateway.database.transaction() as connection:
        return [NamedArea(name=name, **dict(area)) for name, area in (await area_rows.by_name(connection)).items()]


@router.put("/{name}")
async def put_area(name: AreaName, area: Area, gateway: Gateway) -> NamedArea:
    async with gateway.database.transaction() as connection:
        await area_rows.put(connection, name, area)
    await gateway.directory.push_changes()
    return NamedArea(name=name, **dict(area))


@router.delete("/{name}", status_code=204)
async def remove_area(name: AreaName, gateway: Gateway) -> None:
    async with gateway.database.transaction() as connection:
        await area_rows.remove(connection, name)
    await gateway.directory.push_changes()
