"""Gives each open goal one executor among all brokers, and ends what is overdue."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

from sqlalchemy import func

from minehive_coop.crew import Crew
from minehive_coop.hive.execution.goal_run import GoalRun, LeftFor
from minehive_coop.hive.executor import execute
from minehive_coop.hive.records import goal_rows, step_rows
from minehive_coop.hive.switch import pause_own_goals
from minehive_coop.solver import Solver
from minehive_coop.tables import goals
from minehive_proto.faults import Fault
from minehive_service.background import Alarm, Tasks
from minehive_store.database import Database

log = logging.getLogger(__name__)


class Dispatcher:
    def __init__(self, database: Database, crew: Crew, solver: Solver, left_for: LeftFor) -> None:
        self.alarm = Alarm()
        self._database = database
        self._crew = crew
        self._new_run = partial(GoalRun, database=database, crew=crew, solver=solver, left_for=left_for)
        self._tasks = Tasks()
        self._executors: dict[str, tuple[GoalRun, asyncio.Task[object]]] = {}

    def wake(self) -> None:
        self.alarm.ring()
        for goal_run, _ in self._executors.values():
            goal_run.alarm.ring()

    async def look(self) -> None:
        # Rows are locked goals first, then steps, here as everywhere.
        async with self._database.transaction() as connection:
            reason = "The goal was not met within its time limit."
            overdue = await goal_rows.end(connection, goals.c.deadline < func.now(), "timed_out", reason)
        async with self._database.transaction() as connection:
            overdue += await pause_own_goals(connection)
            overdue += await step_rows.end_overdue(connection)
        self._tasks.start(self._crew.stop(overdue))
        async with self._database.transaction() as connection:
            kept = await goal_rows.renew(connection, list(self._executors))
        for token in self._executors.keys() - kept:
            self._executors.pop(token)[1].cancel()
        async with self._database.transaction() as connection:
            claimed = await goal_rows.claim(connection)
        for goal in claimed:
            goal_run = self._new_run(goal)
            self._executors[goal.executor] = goal_run, self._tasks.start(self._execute(goal_run))

    async def close(self) -> None:
        """Hand the goals on at once, rather than when their leases end."""
        await self._tasks.cancel()
        with suppress(Fault, TimeoutError):
            async with asyncio.timeout(1), self._database.transaction() as connection:
                await goal_rows.renew(connection, list(self._executors), seconds=0)

    async def _execute(self, goal_run: GoalRun) -> None:
        goal = goal_run.goal
        try:
            await execute(goal_run)
        except Exception:
            log.exception("The executor of goal %s failed", goal.id)
            async with self._database.transaction() as connection:
                reason = f"A fault in the coop broker ended the goal. Its log has trace {goal.trace}."
                running = await goal_rows.end(connection, goals.c.executor == goal.executor, "failed", reason)
            await self._crew.stop(running)
        self.alarm.ring()
