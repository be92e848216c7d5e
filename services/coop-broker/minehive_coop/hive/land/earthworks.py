"""Carries out a blueprint that was drawn from the land: read it, do the next round of work, and again."""

import asyncio
from collections import Counter
from dataclasses import replace
from itertools import chain

from minehive_coop.hive.building import leftovers, round_steps, work_split
from minehive_coop.hive.building.building_goal import FAILURES_PER_BOT, TRIES_PER_CELL, SiteLook
from minehive_coop.hive.building.finishing_work import in_uses
from minehive_coop.hive.building.laying_order import courses
from minehive_coop.hive.building.site_check import CHUNK_SECONDS, MAX_TRIPS
from minehive_coop.hive.execution.goal_run import GoalRun
from minehive_coop.hive.execution.item_goal import NO_BOTS
from minehive_coop.hive.land import digging_order, stowing, supplies
from minehive_coop.hive.land.errands import walk_to
from minehive_coop.hive.land.land_plan import LandPlan
from minehive_coop.hive.land.provisioning import Provisioner
from minehive_coop.hive.progress.wants import GoalEnding
from minehive_game.buildings.cells import items_for
from minehive_game.buildings.finishing import items_for_touches
from minehive_game.data import INVENTORY_SLOTS
from minehive_game.land.survey import FALLING
from minehive_game.spots import Spot, position_of, spot_of
from minehive_proto.basics import Position
from minehive_proto.hive.goals import Terms
from minehive_proto.skills.building import Lay
from minehive_proto.skills.giving import Give
from minehive_proto.world.blueprints import Box, Cell
from minehive_proto.world.measures import SCAFFOLD

# A bot goes to the chests when it has fewer slots free.
FREE_SLOTS = 5
# Less is not worth making a chest for.
WORTH_A_CHEST = 32
# How often tools are fetched with no block dug in between.
MOST_VAIN_ERRANDS = 2
CLIMBING_DIRT = 12
# Materials are not dug this near, or the work would be left with scars around it.
CLEARANCE = 10
# Sand that slides in is dug again and again.
TRIES_IN_SAND = 16


class Earthworks:
    def __init__(self, goal_run: GoalRun, terms: Terms) -> None:
        assert terms.land
        self._goal_run, self._job = goal_run, terms.land
        self._plan = LandPlan(goal_run, terms)
        self._provisioner = Provisioner(goal_run, self._plan)
        self._tries = Counter[Spot]()
        self._failures = Counter[str]()
        self._scaffolds: dict[str, list[Position]] = {}
        self._has_arrived = self._has_dirt = False
        self._is_tidy = self._may_stow = self._may_share = True
        self._vain_errands = self._returns = 0
        self._mishap = ""

    async def run(self) -> GoalEnding:
        fewest_wrong = None
        while scene := await self._look():
            if scene.bots and await self._work(scene):
                continue
            wrong = self._plan.count_wrong(scene.progress)
            if scene.bots and not self._is_tidy:
                await self._leave(scene)
            elif scene.bots and not scene.progress.is_in_view and self._returns < MAX_TRIPS:
                self._returns += 1
                unseen = min(self._plan.design.cells.keys() - scene.progress.seen.keys())
                await walk_to(self._goal_run, scene.team, scene.team.members, position_of(unseen), CLEARANCE)
                await asyncio.sleep(CHUNK_SECONDS)
            elif wrong and (fewest_wrong is None or wrong < fewest_wrong):  # what failed earlier may work now
                fewest_wrong = wrong
                self._tries = Counter(dict.fromkeys(self._tries, TRIES_PER_CELL - 1))
            else:
                return await self._end(scene)
        return NO_BOTS

    async def _look(self) -> SiteLook | None:
        goal_run = self._goal_run
        if not (team := await goal_run.muster()).members:
            return None
        bots, progress = await asyncio.gather(goal_run.look(team, []), self._plan.read(team))
        if not (allowed := team.allowed(Lay.command)):
            self._mishap = round_steps.NO_BUILDERS
        workers = {name: bots[name] for name in allowed if self._failures[name] < FAILURES_PER_BOT}
        free = {name: view for name, view in workers.items() if name not in goal_run.busy}
        workers = free or workers
        if self._job.reverses and workers:  # one behind the other, they would cut off each other's way back
            workers = {min(workers): workers[min(workers)]}
        return SiteLook(team, workers, progress)

    async def _work(self, scene: SiteLook) -> bool:
        """Does one round. False if there is none to do."""
        if not self._has_arrived:
            await self._leave(scene)
            if self._job.kind == "tunnel":  # the mouth may lie at the end of a mine
                await walk_to(self._goal_run, scene.team, scene.team.members, position_of(self._job.start), 4)
            return True
        progress, game = scene.progress, scene.team.game
        standing = {spot_of(at) for places in self._scaffolds.values() for at in places}
        digs = [s for s in progress.in_the_way if s not in standing and self._is_open(s, progress.seen[s].name)]
        lays = [spot for spot in progress.unlaid if self._is_open(spot)]
        if await self._equip(scene, digs) or await self._make_room(scene):
            return True
        able = {
            s for s in digs if any(supplies.can_harvest(progress.seen[s].name, v, game) for v in scene.bots.values())
        }
        for stretch in sorted({digging_order.stretch_of(spot, self._job) for spot in (*able, *lays)}):
            if due := [spot for spot in able if digging_order.stretch_of(spot, self._job) == stretch]:
                return await self._dig(scene, due)
            if await self._lay(scene, [s for s in lays if digging_order.stretch_of(s, self._job) == stretch], lays):
                return True
        return await self._finish(scene)

    def _is_open(self, spot: Spot, name: str = "") -> bool:
        return self._tries[spot] < (TRIES_IN_SAND if FALLING.fullmatch(name) else TRIES_PER_CELL)

    async def _equip(self, scene: SiteLook, digs: list[Spot]) -> bool:
        """Whether the bots have gone for tools, or for dirt to climb on once something was out of their reach."""
        blocks = Counter(scene.progress.seen[spot].name for spot in digs)
        shares = self._provisioner.worth_trying(supplies.tools_for(blocks, scene.bots, scene.team.game))
        if not self._has_dirt and not shares and any(self._tries[spot] for spot in chain(digs, scene.progress.unlaid)):
            self._has_dirt = True
            short = (
                bot
                for bot, v in scene.bots.items()
                if not v.is_creative and v.inventory.get(SCAFFOLD, 0) < CLIMBING_DIRT
            )
            shares = {bot: {SCAFFOLD: CLIMBING_DIRT} for bot in short} if self._plan.may_need_climbing else {}
        if not shares or self._vain_errands == MOST_VAIN_ERRANDS:
            return False
        self._vain_errands += 1
        await self._set_out(scene)
        await self._provisioner.equip(shares)
        return True

    async def _make_room(self, scene: SiteLook) -> bool:
        free = (
            INVENTORY_SLOTS - scene.team.game.slots(view.inventory)
            for view in scene.bots.values()
            if not view.is_creative
        )
        if not self._may_stow or min(free, default=FREE_SLOTS) >= FREE_SLOTS:
            return False
        self._may_stow = False
        await self._set_out(scene)
        await stowing.stow(self._goal_run, self._plan.gate, stowing.dug_up, puts_up=True)
        return True

    async def _dig(self, scene: SiteLook, due: list[Spot]) -> bool:
        seen, game = scene.progress.seen, scene.team.game
        spots = digging_order.next_digs(due, seen, self._job, len(scene.bots), game)
        shares = digging_order.shared_out(spots, seen, scene.bots, max(self._tries[spot] for spot in spots), game)
        is_felling = self._job.kind != "undo" and any(seen[spot].name.endswith("_log") for spot in spots)
        await self._carry_out(scene, shares, leaves=is_felling)
        self._vain_errands, self._may_stow = 0, True
        return True

    async def _lay(self, scene: SiteLook, due: list[Spot], all_due: list[Spot]) -> bool:
        game, progress, provisioner = scene.team.game, scene.progress, self._provisioner
        stocks = {bot: None if view.is_creative else view.inventory for bot, view in scene.bots.items()}
        due = provisioner.supplied(due, stocks)
        planned = await asyncio.to_thread(lambda: list(courses(progress, due, game)))
        if not planned:
            return False
        is_scattered = self._job.kind in ("light", "path")
        course = [*chain(*planned)] if is_scattered else planned[0]
        course = [self._plan.as_laid(cell) for cell in course[: round_steps.CELLS_PER_STEP * len(stocks)]]
        shares = work_split.split(course, stocks)
        needs = items_for(self._plan.design.cells[spot] for spot in all_due)
        givers = {bot: held for bot, held in stocks.items() if held and bot in scene.team.allowed(Give.command)}
        if (
            self._job.kind != "tunnel"
            and self._is_tidy
            and self._may_share
            and (gifts := work_split.handovers(needs, givers, game))
        ):
            self._may_share = False
            await self._goal_run.carry_out(round_steps.give_steps(gifts, scene.bots), scene.team)
        elif any(shares.values()):
            level = None if is_scattered else max(int(cell.position.y) for cell in course)
            await self._carry_out(scene, self._rotated(shares, stocks), level=level)
        else:
            await self._set_out(scene)
            first = items_for(cell.block for cell in course)
            await provisioner.fetch({item: needs[item] for item in first} | needs, scene)
            self._may_share = True
        return True

    def _rotated(
        self, shares: dict[str, list[Cell]], stocks: dict[str, dict[str, int] | None]
    ) -> dict[str, list[Cell]]:
        """A cell that a bot has failed at goes to another that holds its block."""
        return work_split.reassign(shares, stocks, self._plan.given_to)[0]

    async def _finish(self, scene: SiteLook) -> bool:
        """Pours, tills and sows."""
        finishing, game = self._plan.finishing, scene.team.game
        stocks = in_uses({bot: None if view.is_creative else view.inventory for bot, view in scene.bots.items()})
        lacking = self._provisioner.lacking(stocks)
        due = {spot for spot, touch in finishing.open.items() if self._is_open(spot) and touch.item not in lacking}
        if not (cells := finishing.next_cells(due, scene.progress, game)):
            return False
        needs = items_for_touches(finishing.open[spot] for spot in due)
        # Dry farmland that is not sown turns back into dirt, so the seeds are got before it is tilled.
        is_short = None not in stocks.values() and any(
            not any(item in (stock or ()) for stock in stocks.values()) for item in needs
        )
        if is_short:
            await self._set_out(scene)
            await self._provisioner.fetch(needs, scene)
        else:
            await self._carry_out(scene, self._rotated(work_split.split(cells, stocks), stocks))
        return True

    async def _set_out(self, scene: SiteLook) -> None:
        """Before an errand. The bots learn to keep off the land around the site."""
        low, high = self._plan.design.low, self._plan.design.high
        corners = (
            (low[0] - CLEARANCE, low[1] - 2, low[2] - CLEARANCE),
            (high[0] + CLEARANCE, high[1] + CLEARANCE, high[2] + CLEARANCE),
        )
        around = [Box(low=position_of(corners[0]), high=position_of(corners[1]))] * (
            self._job.kind in ("undo", "fill", "flatten")
        )
        await self._leave(scene, around)
        self._has_arrived = False

    async def _leave(self, scene: SiteLook, spared: list[Box] | None = None) -> None:
        """This also brings the bots to the site, and tells them where it is."""
        site = self._plan.site.model_copy(update={"spared": spared or []})
        works = dict.fromkeys(scene.bots, Lay(cells=[], site=site, leaves=True, is_land_work=True))
        await self._run(scene, works)
        self._is_tidy = self._has_arrived = True
        self._scaffolds.clear()

    async def _carry_out(
        self, scene: SiteLook, shares: dict[str, list[Cell]], level: int | None = None, *, leaves: bool = False
    ) -> None:
        self._is_tidy = False
        site = self._plan.site
        works = {
            bot: Lay(cells=cells, site=site, level=level, leaves=leaves, is_land_work=True)
            for bot, cells in shares.items()
            # While blocks go in, the others have to get out of the way.
            if cells or level is not None
        }
        await self._run(scene, works)

    async def _run(self, scene: SiteLook, works: dict[str, Lay]) -> None:
        for record in await self._goal_run.carry_out(round_steps.lay_steps(works, scene.bots), scene.team):
            bot, work = record.step.bot, works[record.step.bot]
            laid = work.result_of(record.data)
            self._scaffolds[bot] = laid.scaffolds
            self._plan.spared.full.update(map(spot_of, laid.full))
            if record.status == "done" or record.has_failed:
                self._failures[bot] = self._failures[bot] + 1 if record.has_failed else 0
                for cell in work.cells:
                    self._plan.given_to(cell)[bot] += 1
                self._tries.update(
                    spot_of(cell.position) for cell in work.cells if laid.left or not self._is_fresh(cell)
                )
            if record.has_failed or (record.status == "done" and laid.left):
                self._mishap = record.reason

    def _is_fresh(self, cell: Cell) -> bool:
        """A cell that is given out again and again does not stay as it was made."""
        return self._plan.given_to(cell).total() == 1

    async def _end(self, scene: SiteLook) -> GoalEnding:
        goal_run, plan = self._goal_run, self._plan
        past = await goal_run.past()
        pockets = sum(
            (Counter(stowing.dug_up(bot, held, past)) for bot, held in goal_run.inventories.items()), Counter[str]()
        )
        # After an undo, a new chest would be one more thing that was not there.
        puts_up = self._job.kind != "undo" and pockets.total() >= WORTH_A_CHEST
        no_room = await stowing.stow(goal_run, plan.gate, stowing.dug_up, puts_up=puts_up)
        made = leftovers.reported(past)
        survey = await goal_run.crew.read_site(scene.team.members, made.scaffolds)
        left = made.still_there(survey.blocks, plan.design.blocks)
        ending = plan.verdict(scene.progress, self._provisioner.excuse, self._mishap)
        remarks = (ending.reason, left.describe(), await stowing.account(goal_run), no_room)
        return replace(ending, reason=" ".join(filter(None, remarks)))
