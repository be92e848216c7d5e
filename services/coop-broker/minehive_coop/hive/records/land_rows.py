"""The land as it was before each building or area goal, and which goal an undo means."""

from dataclasses import dataclass

from sqlalchemy import exists, select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_coop.tables import goals, land_records
from minehive_proto.faults import Fault
from minehive_proto.hive.goals import OPEN_GOAL, SHORT_ID, Terms
from minehive_proto.world.blueprints import Blueprint

LISTING = "`minehive goal --list` shows the goals."


@dataclass(frozen=True)
class Deed:
    """A goal that has changed the land."""

    id: str
    terms: Terms
    was_done: bool
    before: list[Blueprint]


async def keep(connection: AsyncConnection, goal: str, part: int, before: Blueprint) -> None:
    """Only before work begins, so a later look may replace an earlier one."""
    stored = before.model_dump(mode="json")
    adding = insert(land_records).values(goal=goal, part=part, blueprint=stored)
    await connection.execute(adding.on_conflict_do_update(index_elements=["goal", "part"], set_={"blueprint": stored}))


async def to_undo(connection: AsyncConnection, start: str) -> Deed:
    """The goal whose id starts so, or else the latest that is no undo and has not been undone. Raises Fault."""
    undoes = goals.c.terms["land"]["undoes"].as_string()
    query = select(goals.c.id, goals.c.status, goals.c.terms).order_by(goals.c.accepted_at.desc())
    if start:
        rows = (await connection.execute(query.where(goals.c.id.startswith(start)).limit(2))).all()
        if len(rows) != 1:
            raise Fault("not_found", f"No one goal has the id {start!r}. {LISTING}")
    else:
        undone = select(undoes).where(undoes != "", goals.c.status.in_((*OPEN_GOAL, "done"))).correlate(None)
        has_record = exists().where(land_records.c.goal == goals.c.id)
        fresh = query.where(has_record, undoes.is_(None) | (undoes == ""), goals.c.id.not_in(undone))
        if not (rows := (await connection.execute(fresh.limit(1))).all()):
            raise Fault("not_found", "There is no building or area work left to undo.")
    row, short = rows[0], rows[0].id[:SHORT_ID]
    if row.status in OPEN_GOAL:
        raise Fault("conflict", f"Goal {short} has not ended. Stop it first: minehive goal --cancel {short}")
    parts = await connection.scalars(select(land_records.c.blueprint).filter_by(goal=row.id).order_by("part"))
    if not (before := [Blueprint.model_validate(part) for part in parts]):
        raise Fault("invalid", f"Goal {short} has no record of building or area work, so there is nothing to undo.")
    return Deed(row.id, Terms.model_validate(row.terms), row.status == "done", before)
