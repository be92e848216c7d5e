"""Goals as they are shown."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import Row, select
from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_coop.hive.progress.figures import progress_of
from minehive_coop.hive.progress.plan_progress import StepRecord
from minehive_coop.hive.progress.time_sheets import Stint, time_sheets
from minehive_coop.hive.records import accounting, step_rows
from minehive_coop.hive.records.goal_rows import elapsed, is_open, open_goals
from minehive_coop.tables import goals, steps
from minehive_game.buildings.footprint import box_of
from minehive_game.spots import position_of
from minehive_proto.basics import Items
from minehive_proto.faults import Fault
from minehive_proto.hive.goal_accounts import GoalAccount
from minehive_proto.hive.goals import OPEN_STEP, Goal, GoalQuery, GoalSummary, PlanView, Purpose, StepView, Terms
from minehive_proto.hive.steps import Step
from minehive_proto.hive.time_spent import TimeSpent
from minehive_store.paging import page


async def show(connection: AsyncConnection, id: str) -> Goal:
    row = (await connection.execute(select(goals, elapsed).where(goals.c.id == id))).first()
    if row is None:
        raise Fault("not_found", f"There is no goal with the id {id[:40]!r}.")
    planned = (await connection.execute(select(steps).filter_by(goal=id).order_by("revision", "number"))).all()
    ids = {(each.revision, each.number): each.id for each in planned}
    parsed = [Step.model_validate(each.step) for each in planned]
    shown = [_step_view(each, step, ids, row.accepted_at) for each, step in zip(planned, parsed, strict=True)]
    (summary,) = await _summaries(connection, [row])
    ends = {view.id: view.ended_seconds or summary.seconds for view in shown}
    stints = [
        Stint(
            bots=step.bots,
            ready=max((ends[id] for id in view.after), default=0),
            began=view.started_seconds,
            ended=ends[view.id],
            spent=TimeSpent(**each.spent or {}),
        )
        for each, step, view in zip(planned, parsed, shown, strict=True)
        if view.started_seconds is not None
    ]
    # A standing goal forgets its old steps.
    time = {} if summary.keep else time_sheets(summary.agents, stints, summary.seconds)
    return Goal(**dict(summary), plan=PlanView(revision=row.revision, steps=shown), time=time)


async def latest(connection: AsyncConnection, query: GoalQuery) -> list[GoalSummary]:
    """The open goals in their order, then the last that ended. A later page has only ended ones."""
    ended = page(select(goals, elapsed).where(~is_open), goals.c.ended_at, query.before, query.limit)
    rows = [*(() if query.before else await open_goals(connection)), *await connection.execute(ended)]
    return await _summaries(connection, rows)


def purpose_of(wanted: Items, team: list[str], holder: str | None, terms: Terms) -> Purpose:
    sited = terms.blueprint if terms.has_site else None
    corner = position_of(sited.regions[0].corner) if sited else None
    told = terms.model_dump(exclude={"blueprint", "to_dig_out"})
    told["work"] = terms.land.describe() if terms.land else ""
    return Purpose(
        items=wanted, agents=team, holder=holder, site=corner, bounds=box_of(sited) if sited else None, **told
    )


def _step_view(row: Row[Any], step: Step, ids: dict[tuple[int, int], str], accepted_at: datetime) -> StepView:
    def since_acceptance(moment: datetime | None) -> float | None:
        return round((moment - accepted_at).total_seconds(), 2) if moment else None

    return StepView(
        id=row.id,
        bot=step.bot,
        kind=step.work.kind,
        text=step.describe(),
        status=row.status,
        reason=row.reason,
        data=row.data,
        after=[ids[row.revision, number] for number in step.after if (row.revision, number) in ids],
        estimate_seconds=step.estimate_seconds,
        started_seconds=since_acceptance(row.started_at),
        ended_seconds=None if row.status in OPEN_STEP else since_acceptance(row.changed_at),
    )


async def _summaries(connection: AsyncConnection, rows: Sequence[Row[Any]]) -> list[GoalSummary]:
    accounts = await accounting.of_goals(connection, [row.id for row in rows])
    open_steps = await step_rows.still_open(connection, [row.id for row in rows if row.status == "running"])
    return [_summary(row, accounts[row.id], open_steps.get(row.id, ())) for row in rows]


def _summary(row: Row[Any], account: GoalAccount, open_steps: Sequence[StepRecord]) -> GoalSummary:
    advice = "" if row.status == "done" else row.standing.get("advice", "")
    summary = GoalSummary(
        id=row.id,
        text=row.text,
        accepted_at=row.accepted_at,
        status=row.status,
        reason=f"{row.reason} {advice}".strip(),
        seconds=round(row.elapsed.total_seconds(), 2),
        model_calls=row.model_calls,
        tokens=row.tokens,
        **dict(purpose_of(row.wanted, row.team, row.holder, Terms.model_validate(row.terms))),
        **row.standing | {"advice": advice},
        **dict(account),
    )
    return summary.model_copy(update={"progress": progress_of(summary, open_steps)})
