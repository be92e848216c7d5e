"""The stored areas."""

from sqlalchemy import delete, func, select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_gateway.tables import areas
from minehive_proto.agents.areas import Area
from minehive_proto.faults import Fault

MAX_AREAS = 500


async def by_name(connection: AsyncConnection) -> dict[str, Area]:
    rows = await connection.execute(select(areas).order_by(areas.c.name))
    return {row.name: Area.model_validate(row.area) for row in rows}


async def put(connection: AsyncConnection, name: str, area: Area) -> None:
    if (await connection.execute(select(func.count()).where(areas.c.name != name))).scalar_one() >= MAX_AREAS:
        raise Fault("conflict", f"There are {MAX_AREAS} areas already. Remove or merge some.")
    upsert = insert(areas).values(name=name, area=area.model_dump())
    await connection.execute(upsert.on_conflict_do_update(index_elements=["name"], set_={"area": upsert.excluded.area}))


async def remove(connection: AsyncConnection, name: str) -> None:
    if not await connection.scalar(delete(areas).where(areas.c.name == name).returning(areas.c.name)):
        raise Fault("not_found", f"There is no area named {name}. `minehive areas` lists them.")
