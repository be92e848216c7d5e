"""A goal's places hold in one world. One that was rehearsed must not go on at the same coordinates of the real one."""

from collections.abc import Collection

from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_coop.tables import goals
from minehive_proto.agents.messages import Observation


class OtherWorld(Exception):
    pass


async def insist(connection: AsyncConnection, goal: str, seen: Collection[Observation]) -> None:
    """The first look settles the world. It goes by the seed, since a LAN game gets a new port each time."""
    if not (seeds := [view.seed for view in seen if view.seed]):
        return
    this = goals.c.id == goal
    terms = (await connection.execute(select(goals.c.terms).where(this).with_for_update())).scalar_one()
    if terms.get("seed") is None:
        await connection.execute(update(goals).where(this).values(terms=terms | {"seed": seeds[0]}))
    elif terms["seed"] not in seeds:
        raise OtherWorld(
            "This goal began in another world than the bots are in now. Give it again if you want it here."
        )
