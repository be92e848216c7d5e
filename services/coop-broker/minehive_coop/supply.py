"""Gets items: observe, plan, carry out, and again, until the server's state shows them where they belong."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import closing

from minehive_coop import fates, goal_rows, hindsight, named_sources, pool, progress, recounting
from minehive_coop.crew import Crew, Team
from minehive_coop.goal_rows import Draft
from minehive_coop.planner.problem import Impossible, Plan
from minehive_coop.planner.sources import useful_blocks
from minehive_coop.planning import Outlook, find_plan
from minehive_coop.progress import StepRecord
from minehive_coop.solver import Solver
from minehive_coop.takeover import Proposal, Takeover
from minehive_coop.wants import Verdict, Want
from minehive_coop.workshop import Workshop
from minehive_proto.basics import Items
from minehive_proto.goals import Standing
from minehive_proto.works import Gather
from minehive_store.database import Database

__all__ = ["NO_BOTS", "Supply", "Verdict", "Want", "obtain", "preview"]

NO_BOTS = Verdict("failed", "None of its bots is left in the game.")
# Items in the air belong to nobody: a tossed one can be picked up after 2 s.
SETTLE_SECONDS = 3
# A search stops this long before the goal's deadline, so that the goal ends by saying what was not found.
CLOSING_SECONDS = 8
# A standing goal has no deadline, and must let other goals have its bots.
STANDING_SEARCH_SECONDS = 300
# Once this share of the scouts stand idle, all get new trips.
IDLE_SCOUTS = 1 / 3


async def obtain(shop: Workshop, want: Want) -> Verdict:
    """For a part of a goal, such as a building's materials."""
    return await Supply(shop, want, since=shop.revision + 1).run()


async def preview(database: Database, crew: Crew, solver: Solver, draft: Draft) -> Plan | Impossible:
    """The first plan that the goal would get, with nobody moving."""
    roster = await crew.roster()
    members = [member for member in roster.members if member.name in draft.team and member.state == "online"]
    if not members or not roster.version:
        return Impossible(missing={}, reason="No bot is online to plan for. Spawn one first.")
    team, want = Team(members, roster.version), Want.of_goal(draft.wanted, draft.holder, draft.terms)
    blocks = useful_blocks(want.items, team.game)
    seen = await crew.observe(members, blocks)
    known = await pool.usable(database, seen, blocks, draft.terms.permit(draft.id))
    answer = await find_plan(solver, want, Outlook(team, seen, known, []))
    if isinstance(answer, Impossible) and _lacks(answer):
        return answer.model_copy(update={"reason": f"{answer.reason} {pool.advice_on(known)}".strip()})
    return answer


class Supply:
    """`since` is the first revision that served this want. With 0 it is the goal's own, and reports on it."""

    def __init__(self, shop: Workshop, want: Want, since: int = 0) -> None:
        self._shop = shop
        self._want = want
        self._since = since
        self._advice = ""
        self._began = time.monotonic()

    async def run(self) -> Verdict:
        """Bots that gather go on doing so while the others' next plan is made."""
        shop, sources, has_settled = self._shop, self._shop.permit.sources, False
        while True:
            outlook = await self.survey()
            if outlook is None:
                return NO_BOTS
            past = self._own(outlook.past)
            inventories = {name: view.inventory for name, view in outlook.seen.items()}
            await self._report(inventories, past)
            if doubtful := next(filter(fates.is_in_doubt, past), None):
                await recounting.settle(shop, doubtful)
                continue
            verdict = self._want.verdict(inventories, past)
            if not verdict and (
                reason := hindsight.reason_to_give_up(past) or named_sources.mistaken(sources, outlook)
            ):
                verdict = Verdict("failed", reason)
            if not verdict and (looks := named_sources.looks_into(sources, outlook)):
                await shop.carry_out(looks, outlook.team)
                continue
            answer = verdict or await find_plan(shop.solver, self._want.still_open(past), outlook)
            await self._advise(answer, outlook)
            if isinstance(answer, Plan) and answer.steps:
                await self._follow((answer, outlook.team))
                has_settled = False
            elif progress.running(past):
                await shop.halt()
            elif isinstance(answer, Verdict):
                return answer
            elif isinstance(answer, Impossible) and await self._scout(answer, outlook):
                continue
            elif isinstance(answer, Impossible) and (shop.revision == 0 or _was_never_possible(answer, outlook.past)):
                return Verdict("refused", answer.reason)
            elif isinstance(answer, Impossible) and has_settled:
                return Verdict("failed", _why_not(answer, past))
            else:
                has_settled = True
                await asyncio.sleep(SETTLE_SECONDS)

    async def survey(self) -> Outlook | None:
        shop = self._shop
        team = await shop.muster(self._want.key_bots)
        if not team.members:
            return None
        blocks = useful_blocks(self._want.items, team.game)
        past = await shop.past()
        seen = await shop.look(team, blocks)
        if shop.charter.terms.keep:  # it has no deadline, so it would wait for ever and keep other goals waiting
            seen = {bot: view for bot, view in seen.items() if not view.busy}
            team = Team([member for member in team.members if member.name in seen], team.version)
            if not seen:
                return None
        return Outlook(team, seen, await pool.usable(shop.database, seen, blocks, shop.permit), past)

    def _own(self, past: Sequence[StepRecord]) -> list[StepRecord]:
        return [record for record in past if record.revision >= self._since]

    async def _report(self, inventories: dict[str, Items], past: Sequence[StepRecord]) -> None:
        if not self._since:
            await self._shop.report(self._want.standing(inventories, past))

    async def _advise(self, answer: Plan | Impossible | Verdict, outlook: Outlook) -> None:
        """The first advice stands, since bots that go searching leave the base's chests behind."""
        if not isinstance(answer, Verdict) and _lacks(answer):
            self._advice = self._advice or pool.advice_on(outlook.known)
            await self._shop.report(Standing(advice=self._advice))
        elif isinstance(answer, Plan) and (self._advice or not self._since):
            self._advice = ""
            await self._shop.report(Standing(advice=""))

    async def _follow(self, first: Proposal) -> None:
        proposal: Proposal | None = first
        while proposal:
            plan, team = proposal
            await self._shop.adopt(plan.steps, team, plan.estimate_seconds)
            times = Standing(estimate_seconds=plan.estimate_seconds, lower_bound_seconds=plan.lower_bound_seconds)
            await self._shop.report(times)
            with closing(Takeover(self._shop, self._plan_afresh)) as takeover:
                proposal = await self._work_on_plan(takeover)

    async def _work_on_plan(self, takeover: Takeover) -> Proposal | None:
        """Until it is through, or no longer fits, or a better one is found."""
        shop = self._shop
        earlier = [record for record in await shop.past(self._since) if record.revision < shop.revision]
        while progress.running(plan := await shop.advance()):
            has_lost_a_bot = not progress.bots_needed(plan) <= shop.inventories.keys()
            if progress.is_steady(plan) and (has_lost_a_bot or progress.is_upset(plan)):
                break
            if better := takeover.better_than(plan):
                return better
            await self._report(shop.inventories, earlier + plan)
            await shop.pause()
        return None

    async def _plan_afresh(self) -> Proposal | None:
        if not (outlook := await self.survey()):
            return None
        plan = await find_plan(self._shop.solver, self._want.still_open(self._own(outlook.past)), outlook)
        return (plan, outlook.team) if isinstance(plan, Plan) else None

    async def _scout(self, lack: Impossible, outlook: Outlook) -> bool:
        """Until there is news. False if there is nowhere left to look, or no time."""
        shop = self._shop
        ends_at = await self._end_of_search()
        past = hindsight.fair_tries(self._own(outlook.past))
        steps = await pool.scouting(shop.database, lack, outlook.known, outlook.free_workers or outlook.workers, past)
        steps = [step for step in steps if not progress.blocked_step([step], outlook.team.members)]
        if not steps or time.monotonic() > ends_at:
            return False
        await shop.adopt(steps, outlook.team)
        while not progress.has_news(await shop.advance(), IDLE_SCOUTS) and time.monotonic() < ends_at:
            await shop.pause()
        return True

    async def _end_of_search(self) -> float:
        if self._shop.charter.terms.keep:
            return self._began + STANDING_SEARCH_SECONDS
        async with self._shop.database.transaction() as connection:
            return time.monotonic() + await goal_rows.seconds_left(connection, self._shop.charter.id) - CLOSING_SECONDS


def _lacks(answer: Plan | Impossible) -> bool:
    """Whether something is needed that no bot has seen."""
    if isinstance(answer, Impossible):
        return bool(answer.missing)
    return any(isinstance(step.work, Gather) and step.work.prospects for step in answer.steps)


def _was_never_possible(lack: Impossible, past: Sequence[StepRecord]) -> bool:
    """The bots have done no more than look for it in the chests that they may use."""
    return lack.is_hopeless and all(record.step.work.kind == "inspect" and not record.went_wrong for record in past)


def _why_not(lack: Impossible, past: Sequence[StepRecord]) -> str:
    distance = pool.furthest_explored(past)
    search = f"The bots explored up to {distance:.0f} blocks away." if distance >= 1 else ""
    return " ".join(filter(None, [hindsight.last_mishap(past), lack.reason, search]))
