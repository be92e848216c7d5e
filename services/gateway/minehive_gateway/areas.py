"""The work areas, keep-out areas and usable chests that hold for every bot."""

from itertools import count

from sqlalchemy import Text, cast, delete, func, literal_column, select
from sqlalchemy.dialects.postgresql import aggregate_order_by, insert
from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_gateway.agents.directory import Directory
from minehive_gateway.tables import areas
from minehive_proto.agents.areas import Area, AreaRef, Areas, NewArea
from minehive_proto.agents.messages import Empty
from minehive_proto.faults import Fault
from minehive_store.database import Database

MAX_AREAS = 500

_listed = func.string_agg(cast(areas.c.area, Text), aggregate_order_by(literal_column("''"), areas.c.name))
areas_mark = select(func.coalesce(func.md5(_listed), "")).scalar_subquery()


class AreaStore:
    def __init__(self, database: Database, directory: Directory) -> None:
        self._database = database
        self._directory = directory

    async def all(self, _: Empty) -> Areas:
        async with self._database.transaction() as connection:
            return Areas(by_name=await areas_by_name(connection))

    async def add(self, new: NewArea) -> AreaRef:
        async with self._database.transaction(locking="name an area") as connection:
            name = name_for(new, await areas_by_name(connection))
            await _put(connection, name, new.area)
        await self._directory.push_changes()
        return AreaRef(name=name)

    async def put(self, name: str, area: Area) -> None:
        async with self._database.transaction() as connection:
            await _put(connection, name, area)
        await self._directory.push_changes()

    async def remove(self, area: AreaRef) -> Empty:
        if not await self._database.scalar(delete(areas).where(areas.c.name == area.name).returning(areas.c.name)):
            raise Fault("not_found", f"There is no area named {area.name}. `minehive areas` lists them.")
        await self._directory.push_changes()
        return Empty()


def name_for(new: NewArea, known: dict[str, Area]) -> str:
    """Never that of a different area, which would be lost. Marking the same box again adds none."""
    taken = {name.lower(): name for name in known}
    if new.is_numbered:
        free = (name for number in count(1) if (name := f"{new.name}-{number}").lower() not in taken)
        return next((name for name, area in known.items() if area == new.area), None) or next(free)
    if (namesake := taken.get(new.name.lower())) and known[namesake] != new.area:
        raise Fault("invalid", f'There is an area named "{namesake}" already. Choose another name, or remove that one.')
    return namesake or new.name


async def areas_by_name(connection: AsyncConnection) -> dict[str, Area]:
    rows = await connection.execute(select(areas).order_by(areas.c.name))
    return {row.name: Area.model_validate(row.area) for row in rows}


async def _put(connection: AsyncConnection, name: str, area: Area) -> None:
    if (await connection.execute(select(func.count()).where(areas.c.name != name))).scalar_one() >= MAX_AREAS:
        raise Fault("conflict", f"There are {MAX_AREAS} areas already. Remove or merge some.")
    upsert = insert(areas).values(name=name, area=area.model_dump())
    await connection.execute(upsert.on_conflict_do_update(index_elements=["name"], set_={"area": upsert.excluded.area}))
