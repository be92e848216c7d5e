"""Sees one goal through to its one ending."""

import asyncio
import logging
from contextlib import suppress

from minehive_coop.hive.building.construction import build
from minehive_coop.hive.execution import portal_trips
from minehive_coop.hive.execution.goal_run import GoalRun
from minehive_coop.hive.execution.goal_world import OtherWorld
from minehive_coop.hive.execution.item_goal import ItemGoal
from minehive_coop.hive.execution.large_order import fill
from minehive_coop.hive.execution.standing_goal import refill
from minehive_coop.hive.land.land_goal import work_on_land
from minehive_coop.hive.progress.wants import GoalEnding, Want
from minehive_coop.hive.records import goal_rows
from minehive_coop.tables import goals
from minehive_proto.faults import Fault
from minehive_proto.headers import trace_id

log = logging.getLogger(__name__)

RETRY_SECONDS = 0.5


async def execute(goal_run: GoalRun) -> None:
    goal = goal_run.goal
    trace_id.set(goal.trace)
    while True:
        try:
            await goal_run.halt()  # a plan that was inherited, or outlived an outage, is only let run out
            await _pursue(goal_run)
            return
        except Fault as fault:  # our own outage: look at the world afresh once it is over
            log.info("Goal %s waits: %s", goal.id, fault.detail)
            with suppress(Fault):
                await goal_run.explain(f"Waiting to try again. {fault.detail}")
            await asyncio.sleep(RETRY_SECONDS)


async def _pursue(goal_run: GoalRun) -> None:
    goal = goal_run.goal
    try:
        await portal_trips.call_home(goal_run)
        if goal.terms.keep:
            await refill(goal_run)
            return
        if goal.terms.land:
            verdict = await work_on_land(goal_run)
        elif goal.terms.blueprint:
            verdict = await build(goal_run)
        elif goal.terms.in_chests:
            verdict = await fill(goal_run)
        else:
            verdict = await ItemGoal(goal_run, Want.of_goal(goal.wanted, goal.holder, goal.terms)).run()
    except OtherWorld as reason:
        verdict = GoalEnding("interrupted", str(reason))
    async with goal_run.fenced() as connection:
        await goal_rows.end(connection, goals.c.id == goal.id, verdict.status, verdict.reason, verdict.holder)
