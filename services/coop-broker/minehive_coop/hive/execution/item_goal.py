"""Gets items: observe, plan, carry out, and again, until the server's state shows them where they belong."""

import asyncio
import math
import time
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial

from minehive_coop.crew import Crew, Team
from minehive_coop.hive.execution import named_sources, outfitting, recounting
from minehive_coop.hive.execution.enchanting import Enchanter, is_called_for
from minehive_coop.hive.execution.expedition import Expedition
from minehive_coop.hive.execution.goal_run import GoalRun
from minehive_coop.hive.execution.planning import Outlook, find_plan
from minehive_coop.hive.execution.reassigning import plan_around_failures
from minehive_coop.hive.execution.rescuing import Rescues, with_traps_told
from minehive_coop.hive.execution.takeover import Proposal, Takeover
from minehive_coop.hive.knowledge import access, exploring, market, pooling, scouts
from minehive_coop.hive.progress import item_fates, kits, plan_progress, step_history, stores, struggles, waiting
from minehive_coop.hive.progress.plan_progress import StepRecord
from minehive_coop.hive.progress.wants import GoalEnding, Want
from minehive_coop.hive.records import goal_rows
from minehive_coop.hive.records.goal_rows import GoalDraft
from minehive_coop.solver import Solver
from minehive_planner.catalogue import useful_blocks
from minehive_planner.patience import Patience
from minehive_planner.problem import ALL_LOADS, Impossible, Plan
from minehive_proto.basics import Items
from minehive_proto.hive.goals import Standing
from minehive_proto.skills.gathering import Collect
from minehive_proto.skills.scouting import Explore, Inspect
from minehive_proto.skills.trading import Browse
from minehive_store.database import Database

NO_BOTS = GoalEnding("failed", "None of its bots is left in the game.")
NO_BOT_TO_PLAN_FOR = "No bot is online to plan for. Spawn one first."
# Items in the air belong to nobody: a tossed one can be picked up after 2 s.
SETTLE_SECONDS = 3
# A search stops this long before the goal's deadline, so that the goal ends by saying what was not found.
CLOSING_SECONDS = 8
# A standing goal has no deadline, and must let other goals have its bots.
STANDING_SEARCH_SECONDS = 300
# Once this share of the scouts stand idle, all get new trips.
IDLE_SCOUTS = 1 / 3


async def obtain(goal_run: GoalRun, want: Want) -> GoalEnding:
    """For a part of a goal, such as a building's materials."""
    return await ItemGoal(goal_run, want, since=goal_run.revision + 1).run()


async def preview(database: Database, crew: Crew, solver: Solver, draft: GoalDraft) -> Plan | Impossible:
    """The first plan that the goal would get, with nobody moving."""
    want = Want.of_goal(draft.wanted, draft.holder, draft.terms)
    if want.loads:
        want = replace(want, loads=ALL_LOADS, chest=want.chest or draft.terms.chests_near)
    if not (outlook := await outlook_for(database, crew, draft, want)):
        return Impossible(missing={}, reason=NO_BOT_TO_PLAN_FOR)
    answer = await find_plan(solver, want, outlook)
    if isinstance(answer, Impossible) and _lacking(answer):
        return answer.model_copy(update={"reason": f"{answer.reason} {access.advice_on(outlook.known)}".strip()})
    return answer


async def outlook_for(database: Database, crew: Crew, draft: GoalDraft, want: Want) -> Outlook | None:
    """What a goal that has not begun would plan from. None if no bot of its team is online."""
    roster = await crew.roster()
    members = [member for member in roster.members if member.name in draft.team and member.state == "online"]
    if not members or not roster.version:
        return None
    team = Team(members, roster.version)
    blocks = useful_blocks(want.items, team.game)
    seen = await crew.observe(members, blocks)
    return Outlook(team, seen, await pooling.usable(database, seen, blocks, draft.terms.permit(draft.id)), [])


class ItemGoal:
    """`since` is the first revision that served this want. With 0 it is the goal's own, and reports on it."""

    def __init__(self, goal_run: GoalRun, want: Want, since: int = 0) -> None:
        self._goal_run = goal_run
        self._want = want
        self._since = since
        self._advice = ""
        self._began = time.monotonic()
        self._rescues = Rescues(goal_run)
        self._attempts = kits.Attempts()
        self._evening_at = math.inf
        self._kit_seconds = 0.0
        self._payments: set[str] = set()
        """What villagers would take for the goal's items, so that surveys look for it too."""
        self._enchanter = Enchanter(goal_run, partial(obtain, goal_run))
        self._expedition = Expedition(goal_run, partial(ItemGoal, goal_run))

    async def run(self) -> GoalEnding:
        """Bots that gather go on doing so while the others' next plan is made."""
        goal_run, sources, has_settled = self._goal_run, self._goal_run.permit.sources, False
        while True:
            outlook = await self.survey()
            if outlook is None:
                return NO_BOTS
            past = self._own(outlook.past)
            inventories = {name: view.inventory for name, view in outlook.seen.items()}
            await self._report(inventories, past)
            if doubtful := next(filter(item_fates.is_in_doubt, past), None):
                await recounting.settle(goal_run, doubtful)
                continue
            verdict = self._want.verdict(inventories, past)
            if not verdict and await self._rescues.help_one(outlook):
                continue
            tries = self._rescues.excusing(past)
            if not verdict and (
                reason := step_history.reason_to_give_up(tries) or named_sources.mistaken(sources, outlook)
            ):
                verdict = GoalEnding("failed", reason)
            if not verdict and (looks := named_sources.looks_into(sources, outlook)):
                await goal_run.carry_out(looks, outlook.team)
                continue
            answer = verdict or await self._plan(outlook)
            await self._advise(answer, outlook)
            if await self._has_other_means(answer, outlook):
                continue
            if isinstance(answer, Plan) and answer.steps:
                if not await self._outfit(answer, outlook):
                    await self._follow((answer, outlook.team))
                has_settled = False
            elif plan_progress.running(past):
                await goal_run.halt()
            elif isinstance(answer, GoalEnding):
                return with_traps_told(answer, outlook)
            elif isinstance(answer, Impossible) and is_called_for(
                answer, outlook.seen, outlook.known, outlook.team.game
            ):
                # A chest may hold the block, which is far less trouble.
                has_looked = await self._scout(answer.model_copy(update={"blocks": [], "animals": []}), outlook)
                if not has_looked and (ending := await self._enchanter.advance(outlook)):
                    return ending
            elif isinstance(answer, Impossible) and (
                await self._scout(answer, outlook) or (waiting.has_seeds(answer, outlook.workers) and self._farm())
            ):
                continue
            elif isinstance(answer, Impossible) and self._expedition.is_due(answer):
                if ending := await self._expedition.run(answer):
                    return ending
            elif isinstance(answer, Impossible) and (
                goal_run.revision == 0 or _was_never_possible(answer, outlook.past)
            ):
                return GoalEnding("refused", answer.reason)
            elif isinstance(answer, Impossible) and has_settled:
                return with_traps_told(GoalEnding("failed", _why_not(answer, tries)), outlook)
            else:
                has_settled = True
                await asyncio.sleep(SETTLE_SECONDS)

    async def survey(self, also: Sequence[str] = ()) -> Outlook | None:
        """It notes what gives the goal's items, and `also` these."""
        goal_run = self._goal_run
        team = await goal_run.muster(self._want.key_bots)
        if not team.members:
            return None
        blocks = useful_blocks(
            dict.fromkeys([*also, *self._payments], 1) | self._want.items, team.game, self._want.patience
        )
        past = await goal_run.past()
        seen = await goal_run.look(team, blocks, struggles.maybe_trapped(past))
        if goal_run.goal.terms.keep:  # it has no deadline, so it would wait for ever and keep other goals waiting
            seen = {bot: view for bot, view in seen.items() if not view.busy}
            team = Team([member for member in team.members if member.name in seen], team.version)
            if not seen:
                return None
        known = await pooling.usable(goal_run.database, seen, blocks, goal_run.permit)
        if (terms := goal_run.goal.terms).in_chests:
            known = stores.kept_from(known, terms.chest, past)
        if goal_run.permit.spares_sources:
            known = waiting.with_sources_spared(known)
        outlook = Outlook(team, seen, known, past)
        if self._want.is_solo:
            bare = known.model_copy(update={"chests": [], "spills": []})
            outlook = replace(outlook, known=bare).without(seen.keys() - self._want.key_bots)
        return outlook if outlook.seen else None

    async def _has_other_means(self, answer: Plan | Impossible | GoalEnding, outlook: Outlook) -> bool:
        """A look into the chests is quicker than waiting for a crop, and farming than a search without end."""
        if not isinstance(answer, GoalEnding) and await self._ask_villagers(answer, outlook):
            return True
        if isinstance(answer, Plan) and (awaited := waiting.awaited(answer)):
            return await self._scout(Impossible(missing=awaited, reason=""), outlook)
        return isinstance(answer, Impossible) and waiting.has_searched_long(self._own(outlook.past)) and self._farm()

    async def _ask_villagers(self, answer: Plan | Impossible, outlook: Outlook) -> bool:
        """Whether there is news of their offers, or of what to pay them with."""
        merchants = outlook.known.merchants
        wares = market.wares_for(self._want.items, _lacking(answer), merchants, outlook.team.game)
        tried = [record.step for record in step_history.fair_tries(outlook.past) if record.status != "waiting"]
        if visits := market.visits(wares, merchants, outlook.free_workers, tried):
            await self._goal_run.carry_out(visits, outlook.team)
            return True
        news = market.payments(wares, merchants) - self._payments
        self._payments |= news
        return bool(news)

    def _farm(self) -> bool:
        """From now on, what grows wild may be planted too. False if that is no change."""
        if is_news := self._want.patience == Patience.CROPS:
            self._want = replace(self._want, patience=Patience.FARMS)
        return is_news

    def _own(self, past: Sequence[StepRecord]) -> list[StepRecord]:
        return [record for record in past if record.revision >= self._since]

    async def _plan(self, outlook: Outlook) -> Plan | Impossible:
        want = self._want.still_open(self._own(outlook.past))
        excused = replace(outlook, past=self._rescues.excusing(outlook.past))
        answer = await plan_around_failures(self._goal_run.solver, want, excused)
        if isinstance(answer, Plan):
            return answer
        merchants = outlook.known.merchants
        wares = market.wares_for(want.items, answer.missing, merchants, outlook.team.game)
        return answer.model_copy(update={"reason": f"{answer.reason} {market.told(wares, merchants)}".strip()})

    async def _outfit(self, plan: Plan | None, outlook: Outlook) -> bool:
        """Whether the bots have gone for their kits, after which the plan is stale. Without one, they are to search."""
        goal_run = self._goal_run
        now = time.monotonic()
        self._evening_at = now + min(map(kits.seconds_to_evening, outlook.seen.values()))
        due = {
            bot: kits.kit_for(bot, view, plan, outlook.known, now - self._began) if plan else kits.kit_for_search(view)
            for bot, view in outlook.seen.items()
            if not (view.busy or view.trap)
        }
        if self._kit_seconds > max(outfitting.allowance(plan), outfitting.ALLOWED_SHARE * (now - self._began)):
            due = {bot: [part for part in kit if part is kits.WEAPON] for bot, kit in due.items()}
        if not (lacking := self._attempts.still_open(due, now)):
            return False
        spare = outfitting.allowance(plan, await self._seconds_left())
        items = [item for kit in lacking.values() for each in kit for item in each.choices]
        if spare <= 0 or not (wider := await self.survey(items)):
            return False
        want = self._want.still_open(self._own(wider.past))
        outfit = await outfitting.plan_outfit(goal_run.solver, want, plan, lacking, wider, spare)
        self._attempts.note(lacking, outfit.items if outfit else (), time.monotonic())
        if outfit:
            await self._foresee(plan.estimate_seconds if plan else None)
            await goal_run.carry_out(outfit.steps, wider.team, to_use=outfit.items)
        self._kit_seconds += time.monotonic() - now
        return outfit is not None

    async def _report(self, inventories: dict[str, Items], past: Sequence[StepRecord]) -> None:
        """A part of a goal changes only what the team carries."""
        await self._goal_run.report(Standing() if self._since else self._want.standing(inventories, past))

    async def _foresee(self, later_seconds: float | None) -> None:
        """What follows a part of a goal is not known here."""
        await self._goal_run.report(Standing(later_seconds=None if self._since else later_seconds))

    async def _advise(self, answer: Plan | Impossible | GoalEnding, outlook: Outlook) -> None:
        """The first advice stands, since bots that go searching leave the base's chests behind."""
        if not isinstance(answer, GoalEnding) and _lacking(answer):
            self._advice = self._advice or access.advice_on(outlook.known)
            await self._goal_run.report(Standing(advice=self._advice))
        elif isinstance(answer, Plan) and (self._advice or not self._since):
            self._advice = ""
            await self._goal_run.report(Standing(advice=""))

    async def _follow(self, first: Proposal) -> None:
        proposal: Proposal | None = first
        while proposal:
            plan, team = proposal
            await self._foresee(0)
            await self._goal_run.adopt(plan.steps, team, plan.estimate_seconds)
            times = Standing(estimate_seconds=plan.estimate_seconds, lower_bound_seconds=plan.lower_bound_seconds)
            await self._goal_run.report(times)
            with closing(Takeover(self._goal_run, self._plan_afresh)) as takeover:
                proposal = await self._work_on_plan(takeover)

    async def _work_on_plan(self, takeover: Takeover) -> Proposal | None:
        """Until it is through, or no longer fits, or a better one is found."""
        goal_run = self._goal_run
        earlier = [record for record in await goal_run.past(self._since) if record.revision < goal_run.revision]
        while plan_progress.running(plan := await goal_run.advance()):
            has_lost_a_bot = not plan_progress.bots_needed(plan) <= goal_run.inventories.keys()
            is_stale = has_lost_a_bot or plan_progress.is_upset(plan) or time.monotonic() > self._evening_at
            if plan_progress.is_steady(plan) and is_stale:
                break
            if better := takeover.better_than(plan):
                return better
            await self._report(goal_run.inventories, earlier + plan)
            await goal_run.pause()
        return None

    async def _plan_afresh(self) -> Proposal | None:
        if not (outlook := await self.survey()):
            return None
        plan = await self._plan(outlook)
        return (plan, outlook.team) if isinstance(plan, Plan) else None

    async def _scout(self, lack: Impossible, outlook: Outlook) -> bool:
        """Until there is news. False if there is nowhere left to look, or no time."""
        goal_run = self._goal_run
        ends_at = await self._end_of_search()
        past = step_history.fair_tries(self._own(outlook.past))
        steps = await scouts.scouting(
            goal_run.database, lack, outlook.known, outlook.free_workers or outlook.workers, past, outlook.team.game
        )
        steps = [step for step in steps if not plan_progress.blocked_step([step], outlook.team.members)]
        if not steps or time.monotonic() > ends_at:
            return False
        if any(isinstance(step.work, Explore) for step in steps) and await self._outfit(None, outlook):
            return True
        await self._foresee(None)
        await goal_run.adopt(steps, outlook.team)
        while not plan_progress.has_news(await goal_run.advance(), IDLE_SCOUTS) and time.monotonic() < ends_at:
            await goal_run.pause()
        return True

    async def _end_of_search(self) -> float:
        if self._goal_run.goal.terms.keep:
            return self._began + STANDING_SEARCH_SECONDS
        return min(self._want.searches_until, time.monotonic() + await self._seconds_left() - CLOSING_SECONDS)

    async def _seconds_left(self) -> float:
        if self._goal_run.goal.terms.keep:
            return math.inf
        async with self._goal_run.database.transaction() as connection:
            return await goal_rows.seconds_left(connection, self._goal_run.goal.id)


def _lacking(answer: Plan | Impossible) -> set[str]:
    """What is needed, and what no bot has seen."""
    if isinstance(answer, Impossible):
        return set(answer.missing)
    sought = (step.work for step in answer.steps if isinstance(step.work, Collect) and step.work.prospects)
    return {*waiting.awaited(answer), *(item for work in sought for item in work.gains)}


def _was_never_possible(lack: Impossible, past: Sequence[StepRecord]) -> bool:
    """The bots have done no more than look for it in the chests that they may use, and ask villagers."""
    return lack.is_hopeless and all(
        isinstance(record.step.work, Inspect | Browse) and not record.went_wrong for record in past
    )


def _why_not(lack: Impossible, past: Sequence[StepRecord]) -> str:
    distance = exploring.furthest_explored(past)
    search = f"The bots explored up to {distance:.0f} blocks away." if distance >= 1 else ""
    return " ".join(filter(None, [step_history.last_mishap(past), lack.reason, search]))
