"""What the runtimes may do with areas, for an operator in chat."""

from itertools import count

from minehive_gateway.agents.directory import Directory
from minehive_gateway.areas import area_rows
from minehive_proto import subjects
from minehive_proto.agents.areas import Area, AreaRef, Areas, NewArea
from minehive_proto.agents.messages import Empty
from minehive_proto.faults import Fault
from minehive_service.bus import Bus
from minehive_store.database import Database, lock


async def serve(bus: Bus, database: Database, directory: Directory) -> None:
    async def list_areas(_: Empty) -> Areas:
        async with database.transaction() as connection:
            return Areas(by_name=await area_rows.by_name(connection))

    async def add(new: NewArea) -> AreaRef:
        async with database.transaction() as connection:
            await lock(connection, "name an area")
            name = name_for(new, await area_rows.by_name(connection))
            await area_rows.put(connection, name, new.area)
        await directory.push_changes()
        return AreaRef(name=name)

    async def remove(area: AreaRef) -> Empty:
        async with database.transaction() as connection:
            await area_rows.remove(connection, area.name)
        await directory.push_changes()
        return Empty()

    await bus.serve(subjects.LIST_AREAS, list_areas)
    await bus.serve(subjects.ADD_AREA, add)
    await bus.serve(subjects.REMOVE_AREA, remove)


def name_for(new: NewArea, known: dict[str, Area]) -> str:
    """Never that of a different area, which would be lost. Marking the same box again adds none."""
    taken = {name.lower(): name for name in known}
    if new.is_numbered:
        free = (name for number in count(1) if (name := f"{new.name}-{number}").lower() not in taken)
        return next((name for name, area in known.items() if area == new.area), None) or next(free)
    if (namesake := taken.get(new.name.lower())) and known[namesake] != new.area:
        raise Fault("invalid", f'There is an area named "{namesake}" already. Choose another name, or remove that one.')
    return namesake or new.name
