"""A goal's positions hold in one dimension of one save, and it must not go on at the same coordinates of another."""

from collections.abc import Collection, Mapping
from statistics import mode

from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_coop.tables import goals
from minehive_proto.agents.messages import Observation
from minehive_proto.basics import OVERWORLD, out_of_reach


class OtherWorld(Exception):
    pass


def usual_dimension(of_bots: Collection[str]) -> str | None:
    """For a goal that nothing else places. Coordinates mostly mean the overworld, so one bot there is enough."""
    return OVERWORLD if OVERWORLD in of_bots else mode(of_bots) if of_bots else None


def against_working(dimension: str | None, of_bots: Mapping[str, str], needed: Collection[str | None]) -> str | None:
    """Why a goal cannot be worked on there: all its bots are elsewhere, or one that it needs."""
    away = [bot for bot in of_bots if of_bots[bot] != dimension]
    missed = [bot for bot in away if len(away) == len(of_bots) or bot in needed]
    return out_of_reach("The goal", dimension, missed[0], of_bots[missed[0]]) if missed and dimension else None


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
