"""One bot's work on a large order: it looks, takes on a load that no other has, and brings it to the chests."""

import asyncio
import logging
import math
import time
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from itertools import takewhile

from minehive_coop.crew import Team
from minehive_coop.hive.execution import chest_making, outfitting, recounting
from minehive_coop.hive.execution.goal_world import OtherWorld
from minehive_coop.hive.execution.lane import Lane
from minehive_coop.hive.execution.order_board import OrderBoard, Post
from minehive_coop.hive.execution.planning import Outlook, find_plan
from minehive_coop.hive.execution.rescuing import TRIES_PER_BOT, Rescues
from minehive_coop.hive.knowledge import haunts, pooling, ranging
from minehive_coop.hive.progress import bookings, item_fates, kits, plan_progress, step_history, stores, struggles
from minehive_coop.hive.progress.plan_progress import StepRecord
from minehive_coop.hive.progress.stores import NoRoom
from minehive_coop.hive.progress.wants import Want
from minehive_coop.hive.records import goal_rows
from minehive_game.families import counted
from minehive_game.monsters import NIGHTLY
from minehive_game.smelting import TICKS_PER_SECOND
from minehive_planner import timing
from minehive_planner.catalogue import useful_blocks
from minehive_planner.problem import Impossible, LoadTerms, Plan
from minehive_proto.basics import Position
from minehive_proto.faults import Fault
from minehive_proto.hive.steps import Step
from minehive_proto.skills.chests import Store
from minehive_proto.skills.scouting import Explore
from minehive_proto.skills.slaying import Slay

log = logging.getLogger(__name__)

# A bot that finds nothing to do looks again after the first, and then ever later.
REST_SECONDS = range(5, 80)
RETRY_SECONDS = 1
MOST_FRUITLESS_PLANS = 3
# After so many tries in a row that put up no chest, that is left to the team.
MOST_VAIN_CHEST_MAKING = 4
BOTS_PER_SCOUT = 4
# With less of the goal's time left, a find would come too late.
LAST_SEARCH_SECONDS = 600
# On real land a load takes up to this many times its estimate.
OVERRUN = 2
# For a look, a plan and the chests' lids, before the goal's time is up.
CLOSING_SECONDS = 25
# Monsters are counted on while so much of the night is left.
HUNT_SECONDS = 240
NIGHT_SECONDS = (kits.DAYBREAK - kits.NIGHTFALL) / TICKS_PER_SECOND
KIT_ITEMS = dict.fromkeys((item for part in kits.PROVISIONS for item in part.choices), 1)


class Shift:
    def __init__(self, board: OrderBoard, bot: str) -> None:
        self._board, self._bot = board, bot
        self._post = board.posts[bot] = Post()
        self._lane = Lane(board.goal_run, bot)
        self._attempts = kits.Attempts()
        self._put_off: Plan | Impossible | None = None
        """The plan that a scout left aside, so that it needs no new one at each stop."""
        self._fruitless = self._turns = 0
        self._ends_at = self._dawn_at = math.inf
        self._is_closing = False
        """The goal's time is nearly up, so the bot only brings in what it holds."""

    def wake(self) -> None:
        self._lane.alarm.ring()

    async def run(self) -> None:
        rest = REST_SECONDS.start
        while True:
            turns = self._turns
            await self.work_until(lambda: False)
            rest = rest if turns == self._turns else REST_SECONDS.start
            self._board.goal_run.alarm.ring()
            await asyncio.sleep(rest)
            self._post.is_resting, rest = False, min(2 * rest, REST_SECONDS.stop)

    async def work_until(self, is_called_away: Callable[[], bool]) -> bool:
        """That is asked between loads. False if the bot has run out of work instead."""
        while True:
            try:
                has_worked = await self._take_turn()
            except Fault as fault:  # as when a look takes too long: the others go on
                log.info("%s waits: %s", self._bot, fault.detail)
                await asyncio.sleep(RETRY_SECONDS)
                continue
            except OtherWorld:
                has_worked = False
            if not has_worked or self._fruitless >= MOST_FRUITLESS_PLANS:
                self._post.promised, self._post.revision, self._post.is_scouting = Counter(), 0, False
                self._post.is_resting = True
                return False
            self._turns += 1
            if not self._post.promised and is_called_away():
                return True

    async def _take_turn(self) -> bool:
        """False if there is nothing that the bot can do by itself."""
        board, bot, lane = self._board, self._bot, self._lane
        await lane.halt()
        past = await board.past()
        own = [record for record in past if record.step.bot == bot]
        if doubtful := next((r for r in own if item_fates.is_in_doubt(r) and item_fates.witness(r) == bot), None):
            await recounting.settle(lane, doubtful)
            await board.report()
            return True
        if not self._post.promised and await self._rescue():
            return True
        if not (wanted := board.open_to(bot, past)) or board.want.verdict({}, past):
            return False
        outlook = await self._survey(lane, wanted, struggles.maybe_trapped(own))
        self._post.is_trapped = bot in outlook.traps
        if self._post.is_trapped:
            board.trapped_until[bot] = board.goal_run.revision
        if self._post.is_trapped or not outlook.free_workers:
            return False
        async with lane.database.transaction() as connection:
            self._ends_at = time.monotonic() + await goal_rows.seconds_left(connection, lane.goal.id)
        try:
            async with board.planning:
                sighted = {each.block for each in outlook.known.deposits} | {
                    each.animal for each in outlook.known.herds
                }
                has_plan = await self._take_on_work(await self._beside_others(outlook), sighted)
        except NoRoom as lack:
            return await self._put_up_chests(lack, outlook)
        if not has_plan:  # not before the lock is free, which the maker of the chests needs for its plan
            return await self._await_chests()
        await self._see_through()
        return True

    async def _survey(self, lane: Lane, wanted: Counter[str], maybe_trapped: Collection[str]) -> Outlook:
        team = await lane.muster()
        if not team.members:
            raise Fault("unavailable", "It has left the game.")
        blocks = useful_blocks({**KIT_ITEMS, stores.CHEST: 1, **wanted}, team.game, self._board.want.patience)
        seen = await lane.look(team, blocks, maybe_trapped)
        return Outlook(team, seen, await pooling.usable(lane.database, seen, blocks, lane.permit, tells_few=True), [])

    async def _beside_others(self, outlook: Outlook) -> Outlook:
        board = self._board
        past = await board.past()
        known = stores.kept_from(outlook.known, self._lane.goal.terms.chest, past)
        known, past = bookings.left_by(board.plans_beside(self._bot, past), known, past)
        conditions = outlook.seen[self._bot].conditions
        is_dark = kits.night_seconds(conditions, HUNT_SECONDS) > HUNT_SECONDS - 1
        herds = [herd for herd in haunts.presumed(NIGHTLY, outlook.seen) if is_dark and not herd.ripens_in]
        ends = herds and conditions.has_day_cycle
        self._dawn_at = time.monotonic() + kits.night_seconds(conditions, NIGHT_SECONDS) if ends else math.inf
        known = known.model_copy(update={"herds": known.herds + herds})
        return replace(outlook, known=known, past=past)

    async def _take_on_work(self, outlook: Outlook, sighted: set[str]) -> bool:
        """Stores the bot's next plan: a search, its kit or a load. Raises NoRoom if it is to put up chests."""
        board, post, game = self._board, self._post, outlook.team.game
        chests = stores.chests_of(self._lane.goal.terms.chest, outlook.past)
        board.place = place = chests[0].position if chests else board.place or board.highest_place(outlook)
        if not (wanted := board.open_to(self._bot, outlook.past)):
            return False
        outlook = replace(outlook, past=struggles.excusing(outlook.past, board.trapped_until))
        want = replace(board.want, items=wanted, chest=place, load=self._terms(outlook.past))
        is_fed = outlook.seen[self._bot].conditions.food > kits.HUNGRY
        if post.is_scouting and self._put_off and is_fed and await self._search(self._put_off, sighted, outlook):
            return True
        plan = self._put_off = await find_plan(self._lane.solver, want, outlook)
        if not (self._is_closing or is_fed) and await self._outfit(want, plan, outlook):
            return True
        if not (self._is_closing or post.promised) and await self._search(plan, sighted, outlook):
            return True
        post.is_scouting = False
        if isinstance(plan, Impossible):
            return False
        if not self._is_closing and await self._outfit(want, plan, outlook):
            return True
        try:
            steps = stores.routed(
                plan.steps, place, stores.booked(chests, board.plans_beside(self._bot, outlook.past)), game
            )
        except NoRoom as lack:
            if not board.chest_making.locked():
                raise stores.foreseen(lack, board.want.still_open(outlook.past).items, chests, game) from None
            steps = list(takewhile(lambda step: not isinstance(step.work, Store), plan.steps))
        self._lane.permit = self._lane.permit.model_copy(update={"targets": [chest.position for chest in chests]})
        post.promised = wanted - Counter(plan.rest)
        if steps:
            await self._adopt(steps, outlook.team, estimate_seconds=plan.estimate_seconds)
            self._lane.has_more = bool(plan.rest) or not isinstance(steps[-1].work, Store)
        return bool(steps)

    def _terms(self, past: Sequence[StepRecord]) -> LoadTerms:
        """Bots that have no load share what is left evenly."""
        idle = sum(not (post.promised or post.is_scouting or post.is_trapped) for post in self._board.others(self._bot))
        seconds = 0 if self._is_closing else max(0, self._ends_at - time.monotonic() - CLOSING_SECONDS) / OVERRUN
        return LoadTerms(share=1 / (1 + idle), most_seconds=seconds, shunned=bookings.shunned(self._bot, past))

    async def _search(self, plan: Plan | Impossible, sighted: set[str], outlook: Outlook) -> bool:
        """For what many kinds hang on, while the others work. What is `sighted` may only be booked by another."""
        board, (scout,) = self._board, outlook.workers
        scouts, per_kind = sum(post.is_scouting for post in board.others(self._bot)), math.inf
        if isinstance(plan, Plan):
            if scouts >= len(board.posts) / BOTS_PER_SCOUT:
                return False
            kinds = {item for step in plan.steps if step_history.delivers(step.work) for item in step.work.spends}
            per_kind = plan.estimate_seconds / len(kinds)
        searches_until = min(board.searches_until, self._ends_at - LAST_SEARCH_SECONDS)
        if Explore.kind in scout.barred or time.monotonic() > searches_until:
            return False
        assert board.place
        past = step_history.fair_tries(outlook.past)
        unseen = [lead for lead in plan.leads if lead.name not in sighted]
        leads, may_roam = bookings.worth_a_search(unseen, per_kind, past)
        if not (step := await ranging.trip(self._lane.database, scout, board.place, leads, past, may_roam=may_roam)):
            return False
        self._post.is_scouting = True
        await self._adopt([step], outlook.team)
        return True

    async def _outfit(self, want: Want, plan: Plan | Impossible, outlook: Outlook) -> bool:
        """Loads bring coal and iron to hand sooner or later, so only hunger is worth a long errand."""
        if isinstance(plan, Impossible):
            return False
        view = outlook.seen[self._bot]
        kit, spare = (
            kits.kit_for(self._bot, view, plan, outlook.known),
            outfitting.allowance(plan, self._ends_at - time.monotonic()),
        )
        if view.conditions.food <= kits.HUNGRY and kits.FOOD in kit:
            kit = [part for part in kit if part in (kits.WEAPON, kits.FOOD)]
        else:
            kit, spare = [part for part in kit if part != kits.FOOD], min(spare, outfitting.ALLOWED_SECONDS)
        if spare <= 0 or not (lacking := self._attempts.still_open({self._bot: kit}, time.monotonic())):
            return False
        outfit = await outfitting.plan_outfit(self._lane.solver, want, None, lacking, outlook, spare)
        self._attempts.note(lacking, outfit.items if outfit else (), time.monotonic())
        if outfit:
            await self._adopt(outfit.steps, outlook.team, to_use=outfit.items)
        return outfit is not None

    async def _adopt(
        self, steps: Sequence[Step], team: Team, estimate_seconds: float | None = None, to_use: Collection[str] = ()
    ) -> None:
        await self._lane.adopt(steps, team, estimate_seconds, to_use)
        self._post.revision, self._lane.has_more = self._lane.revision, True

    async def _see_through(self) -> None:
        lane, post = self._lane, self._post
        while plan_progress.running(plan := await lane.advance()) and not plan_progress.is_upset(plan):
            if not self._is_closing and self._is_time_to_close():
                self._is_closing = True
                break
            # The hunter would wait for the next night, while there is other work.
            if time.monotonic() > self._dawn_at and any(
                isinstance(r.step.work, Slay) for r in plan_progress.running(plan)
            ):
                break
            await lane.pause()
        plan = await lane.halt()
        delivered = sum(stores.delivered_by_chest(plan).values(), Counter[str]())
        post.promised -= Counter(counted(post.promised, delivered))
        if any(step_history.bore_fruit(record) or isinstance(record.step.work, Explore) for record in plan):
            self._fruitless = 0
        else:
            self._fruitless += 1
        if delivered:
            await self._board.report()

    def _is_time_to_close(self) -> bool:
        here, chests = self._lane.places.get(self._bot), self._board.place
        is_laden = counted(self._post.promised, self._lane.inventories.get(self._bot, {}))
        if not (here and chests and any(is_laden.values())):
            return False
        return self._ends_at - time.monotonic() < CLOSING_SECONDS + OVERRUN * _way_seconds(here, chests)

    async def _await_chests(self) -> bool:
        """False unless the bot has a load that only lacks room."""
        if not (self._post.promised and self._board.chest_making.locked()):
            return False
        async with self._board.chest_making:
            return True

    async def _put_up_chests(self, lack: NoRoom, outlook: Outlook) -> bool:
        board, lane = self._board, self._lane
        if board.vain_chest_making >= MOST_VAIN_CHEST_MAKING:
            return False
        async with board.chest_making:
            assert board.place
            board.vain_chest_making += 1
            are_for_user = chest_making.batch(lack.for_order, lack.for_spares)
            async with board.planning:
                outlook = await self._beside_others(outlook)
                plan = await find_plan(lane.solver, Want({stores.CHEST: len(are_for_user)}, self._bot), outlook)
                if isinstance(plan, Impossible):
                    return False
                if plan.steps:
                    await self._adopt(plan.steps, outlook.team)
            if plan.steps:
                await self._see_through()
                if plan_progress.is_upset(await lane.halt()):
                    return True
            await chest_making.set_down(lane, self._bot, board.place, are_for_user)
            if stores.chests_of(None, await lane.halt()):
                board.vain_chest_making = 0
            return True

    async def _rescue(self) -> bool:
        board = self._board
        for mate, post in board.posts.items():
            if post.is_trapped and not self._post.is_trapped and board.rescues[mate] < TRIES_PER_BOT:
                board.rescues[mate] += 1
                post.is_trapped = False  # until it has looked again, so that no second helper sets out
                both = Lane(board.goal_run, self._bot, mate)
                both.alarm = self._lane.alarm
                outlook = await self._survey(both, Counter(), [mate])
                await Rescues(both).help_one(await self._beside_others(outlook))
                return True
        return False


def _way_seconds(start: Position, end: Position) -> float:
    return timing.walk_seconds(start, end) + abs(end.y - start.y) * timing.CLIMB_SECONDS
