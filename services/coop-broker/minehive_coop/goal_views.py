"""Goals as they are shown."""

from typing import Any

from sqlalchemy import Row, select
from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_coop import step_rows
from minehive_coop.goal_rows import elapsed, is_open, open_goals
from minehive_coop.tables import goals
from minehive_proto.basics import Items, Position
from minehive_proto.faults import Fault
from minehive_proto.goals import Goal, GoalSummary, PlanView, Purpose, StepView, Terms

MAX_ENDED_LISTED = 20


async def show(connection: AsyncConnection, id: str) -> Goal:
    row = (await connection.execute(select(goals, elapsed).where(goals.c.id == id))).first()
    if row is None:
        raise Fault("not_found", f"There is no goal with the id {id[:40]!r}.")
    shown = [
        StepView(bot=r.step.bot, kind=r.step.work.kind, text=r.step.describe(), **r.model_dump(exclude={"step"}))
        for r in await step_rows.of_goal(connection, id)
    ]
    return Goal(**dict(_summary(row)), plan=PlanView(revision=row.revision, steps=shown))


async def latest(connection: AsyncConnection) -> list[GoalSummary]:
    """The open goals in their order, then the last that ended."""
    ended = select(goals, elapsed).where(~is_open).order_by(goals.c.ended_at.desc()).limit(MAX_ENDED_LISTED)
    return [_summary(row) for row in (*await open_goals(connection), *await connection.execute(ended))]


def purpose_of(wanted: Items, team: list[str], holder: str | None, terms: Terms) -> Purpose:
    corner = terms.blueprint and dict(zip("xyz", terms.blueprint.levels[0].coordinates, strict=True))
    told = terms.model_dump(exclude={"blueprint"})
    return Purpose(items=wanted, agents=team, holder=holder, site=Position(**corner) if corner else None, **told)


def _summary(row: Row[Any]) -> GoalSummary:
    return GoalSummary(
        id=row.id,
        status=row.status,
        reason=row.reason,
        seconds=round(row.elapsed.total_seconds(), 2),
        model_calls=row.model_calls,
        tokens=row.tokens,
        **dict(purpose_of(row.wanted, row.team, row.holder, Terms.model_validate(row.terms))),
        **row.standing,
    )
