"""A goal's positions hold in one dimension of one save, and it must not go on at the same coordinates of another."""

from collections.abc import Collection
from statistics import mode

from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_coop.tables import goals
from minehive_proto.agents.messages import Observation
from minehive_proto.basics import OVERWORLD


class OtherWorld(Exception):
    pass


def usual_dimension(of_bots: Collection[str]) -> str | None:
    """For a goal that nothing else places. Coordinates mostly mean the overworld, so one bot there is enough."""
    return OVERWORLD if OVERWORLD in of_bots else mode(of_bots) if of_bots else None


async def settle(connection: AsyncConnection, goal: str, seen: Collection[Observation]) -> None:
    """The first look settles both. The save goes by its seed, since its server's address may change."""
    if not (views := [view for view in seen if view.seed]):
        return
    this = goals.c.id == goal
    terms = (await connection.execute(select(goals.c.terms).where(this).with_for_update())).scalar_one()
    if terms.get("seed") not in (None, *(view.seed for view in views)):
        raise OtherWorld(
            "This goal began in another world than the bots are in now. Give it again if you want it here."
        )
    if not (terms.get("seed") and terms.get("dimension")):
        found = {"seed": terms.get("seed") or views[0].seed, "dimension": views[0].position.dimension}
        await connection.execute(update(goals).where(this).values(terms=terms | found))
