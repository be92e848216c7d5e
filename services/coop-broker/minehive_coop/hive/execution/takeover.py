"""Lets idle bots take work over: while a plan runs, asks now and then whether a fresh one would end sooner."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence

from minehive_coop.crew import Team
from minehive_coop.hive.execution.goal_run import GoalRun
from minehive_coop.hive.progress import plan_progress
from minehive_coop.hive.progress.plan_progress import StepRecord
from minehive_planner.problem import Plan

RETHINK_SECONDS = 12
# While bots do nothing but wait for what grows.
RETHINK_WAITING_SECONDS = 120

Proposal = tuple[Plan, Team]


class Takeover:
    def __init__(self, goal_run: GoalRun, plan_afresh: Callable[[], Awaitable[Proposal | None]]) -> None:
        self._goal_run = goal_run
        self._plan_afresh = plan_afresh
        self._due = time.monotonic() + RETHINK_SECONDS
        self._thinking: asyncio.Future[Proposal | None] | None = None
        self._spent = 0

    def better_than(self, plan: Sequence[StepRecord]) -> Proposal | None:
        """Never waits, so that the plan's steps go on starting while the solver works."""
        idle = plan_progress.idle_bots(plan, self._goal_run.inventories)
        spent = sum(not record.step.work.only_adds and record.status != "waiting" for record in plan)
        if self._thinking is None:
            if idle and plan_progress.is_steady(plan) and time.monotonic() > self._due:
                self._thinking, self._spent = asyncio.ensure_future(self._plan_afresh()), spent
                self._thinking.add_done_callback(lambda _: self._goal_run.alarm.ring())
        elif self._thinking.done():
            fresh, self._thinking = self._thinking.result(), None
            is_waiting = all(record.step.work.wait_seconds for record in plan_progress.running(plan))
            self._due = time.monotonic() + (RETHINK_WAITING_SECONDS if is_waiting else RETHINK_SECONDS)
            # A step that used something up meanwhile has made the fresh plan stale.
            if fresh and spent == self._spent and plan_progress.is_worth_changing(plan, idle, fresh[0]):
                return fresh
        return None

    def close(self) -> None:
        if self._thinking:
            self._thinking.cancel()
