"""One goal's hold on its bots: it stores each plan, starts its steps and notices those that are lost."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, contextmanager
from datetime import UTC, datetime

from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_coop.crew import Crew, Team
from minehive_coop.hive.execution import busy_bots, goal_world
from minehive_coop.hive.execution.goal_world import OtherWorld, against_working, usual_dimension
from minehive_coop.hive.progress import figures, plan_progress
from minehive_coop.hive.progress.plan_progress import StepRecord
from minehive_coop.hive.records import goal_rows, step_rows
from minehive_coop.hive.records.goal_rows import LeasedGoal
from minehive_coop.solver import Solver
from minehive_coop.tables import steps
from minehive_game.families import spelt_out
from minehive_proto.agents.messages import SURVEY_SECONDS, AgentReport, Member, Observation
from minehive_proto.basics import NETHER, OVERWORLD, Items, Outcome, Position, storable
from minehive_proto.faults import Fault
from minehive_proto.hive.goals import Standing, StepOrder
from minehive_proto.hive.steps import Step
from minehive_proto.skills.giving import Give
from minehive_service.background import Alarm
from minehive_store.database import Database
from minehive_store.outbox import record

LOOK_SECONDS = 0.5
AUDIT_SECONDS = 2
# How long bots that are joining are waited for before the others start without them.
MUSTER_SECONDS = 15
# The bot ends its own step in time. The row's deadline is for when that is never heard of.
REPORT_SECONDS = 10
MOST_NAMED = 5
# A step that an order has kept from starting for this long is called off, before it runs out of time.
HELD_SECONDS = 5
# After a slow look at the land, the next may take this much longer than usual.
SLOW_LOOK_SECONDS = 30

LeftFor = Callable[[AsyncConnection, str, Mapping[str, Observation]], Awaitable[dict[str, Observation]]]
"""What a goal may use of its bots and their items, which may be promised to others."""


class GoalRun:
    """All that matters is in Postgres, so another broker can take over at any point."""

    def __init__(self, goal: LeasedGoal, database: Database, crew: Crew, solver: Solver, left_for: LeftFor) -> None:
        self.alarm = Alarm()
        self.goal = goal
        self.database = database
        self.crew = crew
        self.solver = solver
        self.permit = goal.terms.permit(goal.id)
        self.dimension = goal.terms.dimension
        self.revision = goal.revision
        self.inventories: dict[str, Items] = {}
        """Of the team's online bots, as of the last look or audit."""
        self.places: dict[str, Position] = {}
        """As of the last audit."""
        self.supplies: set[str] = set()
        """Items that the bots get for their own use, so that no step keeps the modes from them."""
        self.has_more = False
        """Another plan will follow the one in hand, so the bots should not begin to tidy."""
        self._party: Collection[str] = ()  # those that work in the Nether just now, for a goal of the overworld
        self.left_for = left_for
        self._team = goal.team
        self._members: dict[str, Member] = {}  # those that the plan in hand was made for
        self._to_use: Collection[str] = ()
        self._shared_out: set[str] = set()  # items for the bots' own use, which were kept until each had its share
        self._patience = time.monotonic() + MUSTER_SECONDS
        self._audit_at = 0.0
        self._looks_are_slow = False
        self._standing = Standing()
        self._holdup = ""
        self.busy: dict[str, str] = {}  # with what, by bot

    @property
    def _age_seconds(self) -> float:
        return (datetime.now(UTC) - self.goal.accepted_at).total_seconds()

    async def muster(self, key_bots: frozenset[str] | set[str] = frozenset()) -> Team:
        """The bots at hand, or none if none can come. Only at the start are others than `key_bots` waited for."""
        while True:
            roster = await self.crew.roster()
            await self._recruit(roster.members)
            team = [m for m in roster.members if m.name in self._team and m.state != "failed"]
            team = [member for member in team if member.name not in self.goal.terms.stopped]
            online = [member for member in team if member.state == "online"]
            awaited = {member.name for member in team if member.state != "online"}
            can_start = online and time.monotonic() > self._patience and awaited.isdisjoint(key_bots)
            if not team or (roster.version and (not awaited or can_start)):
                self._patience = 0
                return Team(await self._in_dimension(online), roster.version or "")
            if awaited:
                await self.explain(f"Waiting for {_some_of(awaited)} to join the game. `minehive ps` shows why.")
            await asyncio.sleep(0.1)

    async def online(self) -> Team:
        """Its bots that are in the game just now, in whichever dimension."""
        roster = await self.crew.roster()
        team = set(self._team).difference(self.goal.terms.stopped)
        return Team([m for m in roster.members if m.name in team and m.state == "online"], roster.version or "")

    @contextmanager
    def in_nether(self, party: Collection[str]) -> Iterator[None]:
        """Meanwhile only those bots are mustered, and OtherWorld is raised once one of them has left."""
        self.dimension, self._party = NETHER, party
        try:
            yield
        finally:
            self.dimension, self._party = OVERWORLD, ()

    async def explain(self, holdup: str) -> None:
        """Show what the goal waits for as its reason, until the next look succeeds."""
        if holdup != self._holdup:
            async with self.fenced() as connection:
                await goal_rows.change(connection, self.goal.id, reason=storable(holdup))
            self._holdup = holdup

    async def look(self, team: Team, blocks: list[str], maybe_trapped: Collection[str] = ()) -> dict[str, Observation]:
        """Without the items that are promised to others."""
        seen = await self._observe(team, blocks, maybe_trapped)
        if any(view.position.dimension != self.dimension for view in seen.values()):
            raise Fault("unavailable", "A bot has just gone to another dimension.")
        busy = [member for member in team.members if seen[member.name].busy]
        await self._note_busy(await self.crew.reports(busy))
        await self.explain("")
        self.inventories = {name: view.inventory for name, view in seen.items()}
        async with self.database.transaction() as connection:
            if not self._party:
                await goal_world.settle(connection, self.goal.id, seen.values())
            return await self.left_for(connection, self.goal.id, seen)

    async def past(self, since: int = 0) -> list[StepRecord]:
        async with self.database.transaction() as connection:
            return await step_rows.of_goal(connection, self.goal.id, since)

    async def report(self, standing: Standing) -> None:
        """Only the fields that were given change."""
        merged = self._standing.model_copy(update={name: getattr(standing, name) for name in standing.model_fields_set})
        merged = merged.model_copy(update={"carried": figures.carried(merged, self.goal.terms, self.inventories)})
        if merged != self._standing:
            async with self.fenced() as connection:
                await goal_rows.change(connection, self.goal.id, standing=merged.model_dump())
            self._standing = merged

    async def carry_out(
        self, plan: Sequence[Step], team: Team, to_use: Collection[str] = (), unkept: Collection[str] = ()
    ) -> list[StepRecord]:
        """Run steps to their end, or until one goes wrong. `to_use` are items that the bots get for themselves,
        and are kept until they are shared out. The `unkept` may be used at any time."""
        await self.adopt(plan, team)
        passed_on = {item for step in plan if isinstance(step.work, Give) for item in step.work.items}
        self._to_use = {*to_use}.difference(passed_on).union(unkept)
        self._shared_out |= passed_on.intersection(to_use)
        while plan_progress.running(records := await self.advance()) and not plan_progress.is_upset(records):
            await self.pause()
        return await self.halt()

    async def adopt(
        self, plan: Sequence[Step], team: Team, estimate_seconds: float | None = None, to_use: Collection[str] = ()
    ) -> None:
        await self.halt()
        goal = self.goal.id
        async with self.fenced() as connection:
            revision = await goal_rows.next_revision(connection, goal)
            await self._replace_plan(connection, revision)
            await step_rows.add(connection, goal, revision, plan)
            facts = {"revision": revision, "steps": len(plan), "estimate_seconds": estimate_seconds}
            await record(connection, "goal.planned", goal=goal, **facts)
        self.revision, self._to_use = revision, to_use
        self._members = {member.name: member for member in team.members}
        self._audit_at = time.monotonic() + AUDIT_SECONDS

    async def advance(self) -> list[StepRecord]:
        """Start what is ready, and return the plan in hand. If only busy bots have work, it waits for a change."""
        before = self._team, set(self.busy)
        while True:
            plan = await self._in_hand()
            ready = plan_progress.ready_steps(plan)
            if free := [record for record in ready if self.busy.keys().isdisjoint(record.step.bots)]:
                for step in free:
                    await self._start(step, plan)
                continue
            awaited = plan_progress.bots_needed(ready)
            await self.explain(busy_bots.told({bot: what for bot, what in self.busy.items() if bot in awaited}))
            if (
                not ready
                or plan_progress.running(plan)
                or plan_progress.is_upset(plan)
                or before != (self._team, set(self.busy))
            ):
                break
            await self.pause()
            await self._audit(plan)
        if plan_progress.is_upset(plan):
            divisible = (record for record in plan_progress.running(plan) if record.step.work.is_divisible)
            needless = [record for record in divisible if not record.step.work.only_adds]
            await self.crew.stop([record.id for record in plan if record.went_wrong or record in needless])
        await self._audit(plan)
        return plan

    async def pause(self) -> None:
        await self.alarm.sleep(LOOK_SECONDS)

    async def halt(self) -> list[StepRecord]:
        """Call off what can be, and wait for the rest: those steps are short, and half of one is a mess."""
        while running := plan_progress.running(plan := await self._in_hand()):
            await self.crew.stop([record.id for record in running if record.step.work.is_divisible])
            await self._audit(plan)
            await self.pause()
        return plan

    @asynccontextmanager
    async def fenced(self) -> AsyncIterator[AsyncConnection]:
        async with self.database.transaction() as connection:
            await goal_rows.fence(connection, self.goal)
            yield connection

    async def _in_hand(self) -> list[StepRecord]:
        async with self.database.transaction() as connection:
            return await step_rows.in_hand(connection, self.goal.id, self.revision)

    async def _replace_plan(self, connection: AsyncConnection, revision: int) -> None:
        await step_rows.drop_waiting(connection, self.goal.id)

    async def _observe(self, team: Team, blocks: list[str], maybe_trapped: Collection[str]) -> dict[str, Observation]:
        """A survey that runs out of time starts from nothing, so on a slow machine it would never end."""
        more_seconds = SLOW_LOOK_SECONDS if self._looks_are_slow else 0
        began = time.monotonic()
        try:
            return await self.crew.observe(team.members, blocks, maybe_trapped, more_seconds)
        finally:
            self._looks_are_slow = time.monotonic() - began > SURVEY_SECONDS / 2

    async def _note_busy(self, reports: Sequence[AgentReport]) -> None:
        async with self.database.transaction() as connection:
            builders = await goal_rows.building_for_jobs(connection, but=self.goal.id)
        lent = {each.name: "a build that it was asked for" for each in reports if each.name in builders}
        self.busy = lent | busy_bots.among(reports, self._age_seconds)

    async def _in_dimension(self, online: list[Member]) -> list[Member]:
        """Raises OtherWorld if the goal cannot do without those that have left. A standing goal waits for them."""
        found = await self.crew.dimensions(online)
        if self._party:
            party = [member for member in online if member.name in self._party]
            if reason := against_working(NETHER, found, self._party):
                raise OtherWorld(reason)
            return party
        self.dimension = self.dimension or usual_dimension(found.values())
        reason = against_working(self.dimension, found, [self.goal.holder, *self.goal.terms.shares])
        if reason and not self.goal.terms.keep:
            raise OtherWorld(reason)
        return [member for member in online if found.get(member.name) in (None, self.dimension)]

    async def _recruit(self, members: Sequence[Member]) -> None:
        if self._party or not self.goal.terms.recruits:
            return
        others = [member for member in members if member.state == "online" and member.name not in self._team]
        if newcomers := [member.name for member in await self.crew.within(self.dimension, others)]:
            async with self.database.transaction() as connection:
                self._team = await goal_rows.enlist(connection, self.goal, newcomers)

    async def _start(self, waiting: StepRecord, plan: list[StepRecord]) -> None:
        """The step is stored as running first. If the order then goes astray, the audit finds it out."""
        step = plan_progress.with_station(waiting.step, plan)
        members = [self._members[bot] for bot in step.bots]
        seconds = plan_progress.seconds_allowed(step)
        carried = {item for held in self.inventories.values() for item in held}
        # A large order may name every food and all junk, but needs only what the load in hand deals in.
        wanted = {} if self.goal.terms.in_chests else spelt_out(self.goal.wanted, carried)
        named = {item for record in plan for item in record.step.work.named_items}
        keep = sorted({*wanted, *named.difference(self._to_use, self.supplies)})
        is_move = step.work.moves_items
        meeting = await self.crew.reports(members) if is_move else []
        inventories = {each.name: each.vitals.inventory for each in meeting if each.state == "online"} or None
        partner_at = next((each.vitals.position for each in meeting if each.name != step.bot), None)
        async with self.fenced() as connection:
            await step_rows.start(connection, waiting.id, step, seconds + REPORT_SECONDS, inventories)
        if is_move and len(inventories or ()) < len(members):  # without them, no doubt could be settled
            return await self._interrupt([waiting.id], "Its bot is not in the game.", unbegun=True, tossed={})
        try:
            for member in reversed(members):  # a receiver must be ready before its giver
                order = StepOrder(
                    agent=member.ref,
                    id=waiting.id,
                    step=step,
                    seconds=seconds,
                    keep=keep,
                    frees=sorted(self._shared_out.difference(keep)),
                    permit=self.permit,
                    dimension=self.dimension or OVERWORLD,
                    partner_at=partner_at,
                    goal_seconds=self._age_seconds,
                    is_last=not self.has_more and plan_progress.is_last_for(member.name, waiting, plan),
                    next_place=plan_progress.next_place(member.name, waiting, plan),
                )
                await self.crew.start(member, order)
        except Fault as fault:
            await self._interrupt([waiting.id], fault.detail)

    async def _audit(self, plan: list[StepRecord]) -> None:
        if time.monotonic() < self._audit_at:
            return
        self._audit_at = time.monotonic() + AUDIT_SECONDS
        try:
            members = (await self.crew.roster()).members
            await self._recruit(members)
            reports = await self.crew.reports([member for member in members if member.name in self._team])
        except Fault:
            return  # a silent runtime may yet answer; once its lease ends, the roster says so
        self.inventories = {each.name: each.vitals.inventory for each in reports if each.state == "online"}
        self.places = {each.name: each.vitals.position for each in reports if each.vitals.position}
        await self._note_busy(reports)
        held = (record for record in plan_progress.running(plan) if not self.busy.keys().isdisjoint(record.step.bots))
        await self.crew.stop([record.id for record in held if record.age_seconds > HELD_SECONDS])
        # A bot lets go of a step only after its outcome is stored, so no reported outcome is overwritten here.
        in_hand = {id for each in reports for id in each.steps}
        lost = [record.id for record in plan_progress.running(plan) if record.id not in in_hand]
        await self._interrupt(lost, "Its bot left the game.")

    async def _interrupt(self, ids: list[str], reason: str, **data: object) -> None:
        if ids:
            outcome = Outcome(status="interrupted", text=reason, data=data)
            async with self.fenced() as connection:
                await step_rows.end(connection, steps.c.id.in_(ids), outcome)


def _some_of(bots: set[str]) -> str:
    return ", ".join(sorted(bots)) if len(bots) <= MOST_NAMED else f"{len(bots)} bots"
