"""What other services can ask of the broker."""

import asyncio
import time
from functools import partial
from pathlib import Path

from sqlalchemy import select

from minehive_coop.broker import Broker
from minehive_coop.hive import stops
from minehive_coop.hive.building.site_choice import site_draft, site_held
from minehive_coop.hive.execution import item_goal
from minehive_coop.hive.intake.building_preview import building_preview
from minehive_coop.hive.intake.drafting import draft_goal, engaged_bots, seconds_allowed
from minehive_coop.hive.intake.land_preview import land_preview
from minehive_coop.hive.intake.previews import as_preview, crafting_plan
from minehive_coop.hive.intake.refusals import objection_to
from minehive_coop.hive.intake.schematic_folder import with_file_read
from minehive_coop.hive.land.charting import drawn_draft
from minehive_coop.hive.records import accounting, goal_rows, goal_views, late_reports, step_rows
from minehive_coop.hive.records.goal_rows import GoalDraft
from minehive_coop.hive.switch import holds
from minehive_coop.tables import goals, hive
from minehive_proto import subjects
from minehive_proto.agents.messages import AgentRef, Empty
from minehive_proto.hive.goals import (
    OPEN_GOAL,
    SHORT_ID,
    AskedGoal,
    CurrentGoal,
    Goal,
    GoalList,
    GoalQuery,
    GoalRef,
    Hive,
    Preview,
    StepEnded,
)
from minehive_proto.world.blueprints import Drawing

FIRST_PLAN_SECONDS = 2


class GoalHandlers:
    def __init__(self, broker: Broker) -> None:
        self._database = broker.database
        self._bus = broker.bus
        self._crew = broker.crew
        self._solver = broker.solver
        self._schematics = Path(folder) if (folder := broker.settings.schematics) else None

    async def open(self) -> None:
        await self._bus.serve(subjects.COOP_READY, self.ready)
        await self._bus.serve(subjects.ADD_GOAL, self.add_goal)
        await self._bus.serve(subjects.PREVIEW, self.preview)
        await self._bus.serve(subjects.CRAFTING_PLAN, partial(crafting_plan, self._crew, self._solver))
        await self._bus.serve(subjects.GET_GOAL, self.get_goal)
        await self._bus.serve(subjects.LIST_GOALS, self.list_goals)
        await self._bus.serve(subjects.CANCEL_GOAL, self.cancel_goal)
        await self._bus.serve(subjects.GOAL_OF, self.goal_of)
        await self._bus.serve(subjects.GOAL_BLUEPRINT, self.goal_blueprint)
        await self._bus.serve(subjects.STEP_ENDED, self.step_ended)
        await self._bus.serve(subjects.GET_HIVE, self.get_hive)
        await self._bus.serve(subjects.HIVE_HOLDS, self.hive_holds)

    async def ready(self, _: Empty) -> Empty:
        await self._database.check()
        return Empty()

    async def add_goal(self, asked: AskedGoal) -> Goal:
        self._solver.prepare()  # it loads while the bots look around
        async with self._database.transaction() as connection:
            asked_at = await stops.time_of_asking(connection, asked)
        draft = await self._draft(asked)
        draft, misfit = await drawn_draft(self._database, self._crew, draft)
        objection = await objection_to(draft, self._database, self._crew, self._solver)
        async with site_held(self._database, self._crew, draft) as (connection, draft, refusal):
            id = await goal_rows.add(connection, draft, seconds_allowed(asked, draft))
            await stops.catch_up(connection, id, asked_at, is_own=asked.is_own)
            if objection.reason:
                await goal_rows.explain_queued(connection, id, objection.reason, draft.wanted)
            refusal = objection.reason if objection.is_final else refusal or misfit
            if reason := refusal if draft.team else "There is no bot to do it. Spawn one first.":
                await goal_rows.end(connection, goals.c.id == id, "refused", reason)
        await self._bus.signal(subjects.GOALS_CHANGED)
        patience = time.monotonic() + FIRST_PLAN_SECONDS
        while True:
            goal = await self.get_goal(GoalRef(id=id))
            if goal.status not in OPEN_GOAL or goal.plan.revision or time.monotonic() > patience:
                return goal
            await asyncio.sleep(0.05)

    async def preview(self, asked: AskedGoal) -> Preview:
        draft, refusal = await site_draft(self._database, self._crew, await self._draft(asked))
        if draft.terms.land:
            return await land_preview(self._database, self._crew, self._solver, draft)
        if draft.terms.blueprint:
            return await building_preview(self._database, self._crew, self._solver, draft, refusal)
        return as_preview(draft, await item_goal.preview(self._database, self._crew, self._solver, draft))

    async def get_goal(self, goal: GoalRef) -> Goal:
        while True:
            async with self._database.transaction() as connection:
                shown = await goal_views.show(connection, goal.id)
                if shown.status in OPEN_GOAL or shown.status == "done":
                    return shown
                if not await accounting.awaits_reports(connection, goal.id):
                    return await goal_views.show(connection, goal.id)  # the last report may have come just now
            await asyncio.sleep(0.05)

    async def list_goals(self, query: GoalQuery) -> GoalList:
        async with self._database.transaction() as connection:
            return GoalList(goals=await goal_views.latest(connection, query))

    async def cancel_goal(self, goal: GoalRef) -> Goal:
        async with self._database.transaction() as connection:
            start = goal.id.strip().lower()
            ids = [row.id for row in await goal_rows.open_goals(connection) if row.id.startswith(start)]
            id = ids[0] if len(ids) == 1 and len(start) >= SHORT_ID else goal.id
            running = await goal_rows.end(connection, goals.c.id == id, "interrupted", "The goal was cancelled.")
        await self._crew.call_off(running)
        return await self.get_goal(GoalRef(id=id))

    async def goal_of(self, agent: AgentRef) -> CurrentGoal:
        async with self._database.transaction() as connection:
            id = next((row.id for row in await goal_rows.in_play(connection) if agent.name in row.team), None)
            return CurrentGoal(goal=await goal_views.show(connection, id) if id else None)

    async def goal_blueprint(self, agent: AgentRef) -> Drawing:
        async with self._database.transaction() as connection:
            terms = (row.terms for row in await goal_rows.open_goals(connection) if agent.name in row.team)
        return Drawing(blueprint=next(filter(None, (each.get("blueprint") for each in terms)), None))

    async def step_ended(self, ended: StepEnded) -> Empty:
        async with self._database.transaction() as connection:
            if late_for := await step_rows.store_late_report(connection, ended):
                await late_reports.close(connection, late_for)
        async with self._database.transaction() as connection:
            await accounting.note_report(connection, ended)
        async with self._database.transaction() as connection:
            await step_rows.store_report(connection, ended)
        await self._bus.signal(subjects.GOALS_CHANGED)
        return Empty()

    async def get_hive(self, _: Empty) -> Hive:
        is_own = goals.c.terms["is_own"].as_boolean()
        at_work = select(goals.c.id).where(goal_rows.is_open, is_own.is_not(True)).exists()
        return Hive(enabled=(await self._database.execute(select(hive.c.enabled | at_work))).scalar_one())

    async def hive_holds(self, agent: AgentRef) -> Hive:
        async with self._database.transaction() as connection:
            return Hive(enabled=await holds(connection, agent.name))

    async def _draft(self, asked: AskedGoal) -> GoalDraft:
        async with self._database.transaction() as connection:
            engaged = await engaged_bots(connection)
        asked = await asyncio.to_thread(with_file_read, asked, self._schematics)
        return await draft_goal(asked, await self._crew.roster(), engaged, self._bus)
