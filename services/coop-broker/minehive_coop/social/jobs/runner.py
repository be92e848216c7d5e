"""Sees every job through to its ending. Any number of brokers can do so side by side."""

import time
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime

from sqlalchemy import delete, select, update

from minehive_coop.broker import Broker
from minehive_coop.hive.records import goal_rows
from minehive_coop.social.actions.build import BuildAction
from minehive_coop.social.jobs import building, job_rows, transitions
from minehive_coop.social.jobs.launching import launch
from minehive_coop.social.jobs.transitions import Job
from minehive_coop.tables import goals, jobs, promises
from minehive_proto.agents.messages import Empty
from minehive_proto.basics import Outcome
from minehive_proto.cooperation.jobs import JOB_ENDED
from minehive_proto.faults import Fault
from minehive_proto.hive.goals import OPEN_GOAL, StepEnded
from minehive_service.background import Alarm, repeat
from minehive_store.database import database_time, from_now

AUDIT_SECONDS = 2
# After an outage, the bots get this long to repeat their reports before any is given up on.
STEADY_SECONDS = 3
KEPT_SECONDS = 8 * 86400


class JobRunner:
    def __init__(self, broker: Broker, on_ending: Callable[[], None]) -> None:
        self.alarm = Alarm()
        self._broker = broker
        self._on_ending = on_ending
        self._launching: set[str] = set()
        self._looked_at = self._steady_since = time.monotonic()

    async def open(self) -> None:
        await self._broker.bus.serve(JOB_ENDED, self.store_report)
        self._broker.tasks.start(self._broker.pace.keep(self.look, self.alarm))
        self._broker.tasks.start(repeat(self.audit, AUDIT_SECONDS))
        self._broker.tasks.start(repeat(self.prune, 600))

    async def store_report(self, ended: StepEnded) -> Empty:
        async with self._broker.database.transaction() as connection:
            if not await job_rows.matching(connection, jobs.c.id == ended.id):
                return Empty()
            job = await job_rows.get(connection, ended.id, locked=True)
            ending = transitions.judge_report(job, ended.agent, ended.outcome, await database_time(connection))
            if ending:
                await job_rows.end(connection, job, ending)
        if ending:
            self.alarm.ring()
            self._on_ending()
            self._broker.tasks.start(self._broker.crew.stop([job.id] if job.catcher else []))
        return Empty()

    async def look(self) -> None:
        open_jobs, now = await self._open_jobs()
        if open_jobs:
            self._broker.pace.quicken()
        if time.monotonic() - self._looked_at > STEADY_SECONDS or not self._broker.bus.connected:
            self._steady_since = time.monotonic()
        self._looked_at = time.monotonic()
        is_steady = self._looked_at - self._steady_since > STEADY_SECONDS
        for job in open_jobs:
            if (ending := transitions.expiry(job, now)) and (is_steady or not job.sent_at):
                await self._end(job, ending)
            elif not job.sent_at and job.id not in self._launching and transitions.may_begin(job, open_jobs):
                self._launching.add(job.id)
                self._broker.tasks.start(self._begin(job))
        overdue = [job.id for job in open_jobs if job.sent_at and job.deadline <= now]
        self._broker.tasks.start(self._broker.crew.stop(overdue))

    async def audit(self) -> None:
        """A bot lets go of its part only once the outcome is stored, so a part that no bot knows of is lost."""
        open_jobs, now = await self._open_jobs()
        sent = [job for job in open_jobs if job.sent_at and now > job.sent_at + transitions.SENDING_TIME]
        if sent:
            crew, bots = self._broker.crew, {job.bot for job in sent}
            reports = await crew.reports([member for member in (await crew.roster()).members if member.name in bots])
            in_hand = {each.name: each.steps for each in reports}
            for job in sent:
                if job.id not in in_hand.get(job.bot, ()):
                    await self._end(
                        job, transitions.lost_track(job, f"{job.bot} left the game, or never got the order.")
                    )

        for job in open_jobs:
            if job.status == "running" and job.is_with_hive:
                with suppress(Fault):  # a silent runtime may yet answer
                    if ending := await building.interruption(self._broker, job):
                        await self._end(job, ending)

    async def prune(self) -> None:
        async with self._broker.database.transaction() as connection:
            await connection.execute(delete(promises).where(promises.c.until < from_now(-600)))
            await connection.execute(delete(jobs).where(~job_rows.is_open, jobs.c.deadline < from_now(-KEPT_SECONDS)))

    async def _open_jobs(self) -> tuple[list[Job], datetime]:
        async with self._broker.database.transaction() as connection:
            return await job_rows.matching(connection, job_rows.is_open), await database_time(connection)

    async def _begin(self, job: Job) -> None:
        try:
            if job.goal is None or await self._follow_goal(job):
                await launch(self._broker, job)
        except Fault as fault:  # the reason tells, at the deadline, that the delay was not the doer's
            with suppress(Fault):
                waiting = update(jobs).where(jobs.c.id == job.id, jobs.c.status == job.status)
                await self._broker.database.execute(waiting.values(reason=fault.detail))
        finally:
            self._launching.remove(job.id)

    async def _follow_goal(self, job: Job) -> bool:
        """Whether the goal has made the job ready for its bots. Any other ending of the goal ends the job."""
        goal = (await self._broker.database.execute(select(goals).where(goals.c.id == job.goal))).one()
        if goal.status == "done" and job.status == "preparing":
            return True
        if goal.status not in OPEN_GOAL:
            doer = (await self._broker.crew.roster()).named(job.doer)
            is_verdict = goal.status == "done" or (doer is not None and doer.state == "online")
            await self._end(
                job, Outcome(status=goal.status, text=goal.reason) if is_verdict else transitions.outage(goal.reason)
            )
        return False

    async def _end(self, job: Job, ending: Outcome) -> None:
        running = [job.id] if job.sent_at else []
        async with self._broker.database.transaction() as connection:
            if job.goal and isinstance(job.action, BuildAction):
                standing = await connection.scalar(select(goals.c.standing).where(goals.c.id == job.goal))
                ending = building.with_blocks_counted(job.action, ending, standing)
            await job_rows.end(connection, job, ending)
            if job.goal:
                running += await goal_rows.end(connection, goals.c.id == job.goal, "interrupted", ending.text)
        self._on_ending()
        self._broker.tasks.start(self._broker.crew.stop(running))
        await building.settle_claim(self._broker, job)
