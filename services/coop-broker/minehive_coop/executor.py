"""Sees one goal through: observe, plan, carry out, and again, until the server's state shows it met."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_coop import goal_rows, progress, step_rows
from minehive_coop.crew import Crew
from minehive_coop.goal_rows import Charter
from minehive_coop.jobs.for_goals import left_for
from minehive_coop.planner.problem import Impossible, Plan, Problem
from minehive_coop.planner.sources import useful_blocks
from minehive_coop.progress import StepRecord
from minehive_coop.solver import Solver
from minehive_coop.tables import goals, steps
from minehive_game import data
from minehive_proto.agents import Member
from minehive_proto.basics import Ending, Outcome, describe_items
from minehive_proto.faults import Fault
from minehive_proto.logs import trace_id
from minehive_proto.tasks import Alarm
from minehive_proto.works import Gather, Give
from minehive_store.database import Database
from minehive_store.outbox import record

log = logging.getLogger(__name__)

RETRY_SECONDS = 0.5
AUDIT_SECONDS = 2
# How long bots that are joining are waited for before the others start without them.
MUSTER_SECONDS = 15
# Items in the air belong to nobody: a tossed one can be picked up after 2 s.
SETTLE_SECONDS = 3
# The bot ends its own step in time. The row's deadline is for when that is never heard of.
REPORT_SECONDS = 10


class Executor:
    """All that matters is in Postgres, so another broker can take over at any point."""

    def __init__(self, charter: Charter, database: Database, crew: Crew, solver: Solver) -> None:
        self.alarm = Alarm()
        self._charter = charter
        self._database = database
        self._crew = crew
        self._solver = solver
        self._revision = charter.revision
        self._members: dict[str, Member] = {}  # those that the plan in hand was made for

    async def run(self) -> None:
        trace_id.set(self._charter.trace)
        while True:
            try:
                status, reason, holder = await self._pursue()
                async with self._fenced() as connection:
                    await goal_rows.end(connection, goals.c.id == self._charter.id, status, reason, holder)
                return
            except Fault as fault:  # our own outage: look at the world afresh once it is over
                log.info("Goal %s waits: %s", self._charter.id, fault.detail)
                await asyncio.sleep(RETRY_SECONDS)

    async def _pursue(self) -> tuple[Ending, str, str | None]:
        wanted = self._charter.wanted
        self._members = {}
        second_look = False
        while True:
            past = await self._carry_out()
            members, version = await self._muster()
            if not members:
                return "failed", "None of its bots is left in the game.", None
            game = data.load(version)
            seen = await self._crew.observe(members, useful_blocks(wanted, game))
            async with self._database.transaction() as connection:
                seen = await left_for(connection, self._charter.id, seen)
            if holder := progress.holder_of(wanted, seen, self._charter.holder):
                return "done", f"{holder} holds {describe_items(wanted)}.", holder
            if reason := progress.reason_to_give_up(past, self._revision):
                return "failed", reason, None
            for team in progress.teams_to_try(seen):
                plan = await self._plan(
                    progress.problem_from(wanted, team, self._charter.holder, past), members, version
                )
                if isinstance(plan, Plan):
                    break
            if not isinstance(plan, Impossible):
                await self._adopt(plan, members)
                second_look = False
            elif self._revision == 0:
                return "refused", plan.reason, None
            elif second_look:
                mishaps = [f"{r.step.bot} could not {r.step.describe()}: {r.reason}" for r in past if r.went_wrong]
                return "failed", " ".join([*mishaps[-1:], plan.reason]), None
            else:
                second_look = True
                await asyncio.sleep(SETTLE_SECONDS)

    async def _plan(self, problem: Problem, members: list[Member], version: str) -> Plan | Impossible:
        """A bot whose share would break its blocked_actions is left out, with all that it carries."""
        plan = await self._solver.plan(problem, version)
        if isinstance(plan, Impossible) or not (step := progress.blocked_step(plan.steps, members)):
            return plan
        others = [worker for worker in problem.workers if worker.name != step.bot]
        without = await self._plan(problem.model_copy(update={"workers": others}), members, version)
        reason = f"{step.bot} would have to {step.describe()}, but !{progress.COMMAND_OF[step.work.kind]} is blocked."
        return Impossible(missing={}, reason=reason) if isinstance(without, Impossible) else without

    async def _muster(self) -> tuple[list[Member], str]:
        """The team's online bots, or none if none can come."""
        patience = time.monotonic() + MUSTER_SECONDS
        while True:
            roster = await self._crew.roster()
            team = [m for m in roster.members if m.name in self._charter.team and m.state != "failed"]
            online = [member for member in team if member.state == "online"]
            awaited = {member.name for member in team if member.state != "online"}
            can_start = online and time.monotonic() > patience and self._charter.holder not in awaited
            if not team or (roster.version and (not awaited or can_start)):
                return online, roster.version or ""
            await asyncio.sleep(0.1)

    async def _adopt(self, plan: Plan, members: list[Member]) -> None:
        goal = self._charter.id
        async with self._fenced() as connection:
            revision = await goal_rows.next_revision(connection, goal)
            await step_rows.drop_waiting(connection, goal)
            await step_rows.add(connection, goal, revision, plan.steps)
            facts = {"revision": revision, "steps": len(plan.steps), "estimate_seconds": plan.estimate_seconds}
            await record(connection, "goal.planned", goal=goal, **facts)
        self._revision = revision
        self._members = {member.name: member for member in members}

    async def _carry_out(self) -> list[StepRecord]:
        """Work on the plan in hand until no step runs. A plan that was inherited is only let run out."""
        audit_at = time.monotonic() + AUDIT_SECONDS
        while True:
            async with self._database.transaction() as connection:
                past = await step_rows.of_goal(connection, self._charter.id)
            plan = [step for step in past if step.revision == self._revision]
            running = [step for step in past if step.status == "running"]
            if ready := progress.ready_steps(plan) if self._members else []:
                for step in ready:
                    await self._start(step, plan)
                continue
            if wrong := [step.id for step in plan if step.went_wrong]:
                # Gathering can be taken up again at no loss. The other steps are short, and half of one is a mess.
                await self._crew.stop(wrong + [step.id for step in running if isinstance(step.step.work, Gather)])
            if not running:
                return past
            if time.monotonic() > audit_at:
                await self._end_lost(running)
                audit_at = time.monotonic() + AUDIT_SECONDS
            await self.alarm.sleep(RETRY_SECONDS)

    async def _start(self, waiting: StepRecord, plan: list[StepRecord]) -> None:
        """The step is stored as running first. If the order then goes astray, the audit finds it out."""
        step = progress.with_table(waiting.step, plan)
        members = [self._members[bot] for bot in step.bots]
        seconds = progress.seconds_allowed(step)
        keep = sorted({*self._charter.wanted, *(item for record in plan for item in record.step.items)})
        inventories = None
        if isinstance(step.work, Give):
            inventories = {name: view.inventory for name, view in (await self._crew.observe(members, [])).items()}
        async with self._fenced() as connection:
            await step_rows.start(connection, waiting.id, step, seconds + REPORT_SECONDS, inventories)
        try:
            for member in reversed(members):  # a receiver must be ready before its giver
                await self._crew.start(member, waiting.id, step, seconds, keep)
        except Fault as fault:
            await self._interrupt([waiting.id], fault.detail)

    async def _end_lost(self, running: list[StepRecord]) -> None:
        try:
            in_hand = await self._crew.steps_in_hand(self._charter.team)
        except Fault:
            return  # a silent runtime may yet answer; once its lease ends, the roster says so
        # A bot lets go of a step only after its outcome is stored, so no reported outcome is overwritten here.
        await self._interrupt([step.id for step in running if step.id not in in_hand], "Its bot left the game.")

    async def _interrupt(self, ids: list[str], reason: str) -> None:
        if ids:
            async with self._fenced() as connection:
                await step_rows.end(connection, steps.c.id.in_(ids), Outcome(status="interrupted", text=reason))

    @asynccontextmanager
    async def _fenced(self) -> AsyncIterator[AsyncConnection]:
        async with self._database.transaction() as connection:
            await goal_rows.fence(connection, self._charter)
            yield connection
