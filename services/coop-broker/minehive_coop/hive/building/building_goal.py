"""Sees a section of a building through: read the site, do the next round of work, and again."""

import asyncio
import math
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from minehive_coop.crew import Team
from minehive_coop.hive.building import leftovers, round_steps, work_split
from minehive_coop.hive.building.chest_draws import Levels, levels_of
from minehive_coop.hive.building.finishing_work import FinishingWork, in_uses
from minehive_coop.hive.building.laying_order import courses
from minehive_coop.hive.building.leftovers import Leftovers
from minehive_coop.hive.building.materials import Materials, Stocks
from minehive_coop.hive.building.scaffold_dirt import ScaffoldDirt
from minehive_coop.hive.building.site_check import CHUNK_SECONDS, MAX_TRIPS
from minehive_coop.hive.building.site_progress import SiteProgress
from minehive_coop.hive.building.site_reader import SiteReader
from minehive_coop.hive.building.spared_blocks import SparedBlocks
from minehive_coop.hive.execution.item_goal import NO_BOTS
from minehive_coop.hive.progress.wants import GoalEnding
from minehive_coop.hive.records import site_rows, step_rows
from minehive_game.buildings.cells import items_for
from minehive_game.buildings.design import Design
from minehive_game.buildings.finishing import roughed
from minehive_game.buildings.footprint import are_within, box_of, doorsteps_of
from minehive_game.buildings.sections import Section
from minehive_game.spots import Spot, position_of, spot_of
from minehive_proto.agents.messages import Observation
from minehive_proto.hive.goals import Standing, Terms
from minehive_proto.skills.building import Lay
from minehive_proto.skills.giving import Give
from minehive_proto.world.blueprints import Box, Cell
from minehive_proto.world.measures import SCAFFOLD

TRIES_PER_CELL = 3
# A bot whose steps fail this often in a row is left out, since each failure halts the others too.
FAILURES_PER_BOT = 3
MAX_TIDYINGS = 2
# Builders are told of the sites of other goals that are this near, and leave their ground alone.
NEIGHBOURHOOD = 64


@dataclass(frozen=True)
class SiteLook:
    team: Team
    bots: Mapping[str, Observation]
    progress: SiteProgress


@dataclass(frozen=True)
class Shortage:
    """The cells whose blocks cannot be got, and may have stand-ins."""

    spots: list[Spot]


class BuildingGoal:
    """For one section. Its ending's reason has only the remarks."""

    def __init__(
        self,
        materials: Materials,
        design: Design,
        terms: Terms,
        earlier: Sequence[Section],
        report: Callable[[Standing], Awaitable[None]],
    ) -> None:
        assert terms.blueprint
        self._goal_run = materials.builders
        to_read = design.to_read
        self._finishing = FinishingWork(design.cells)
        design = Design(roughed(design.cells, touches)) if (touches := self._finishing.touches) else design
        self._design, self._materials, self._report = design, materials, report
        self._site = design.site
        finished = [Box(low=position_of(low), high=position_of(high)) for low, high in earlier]
        self._left_alone = doorsteps_of(terms.blueprint) + finished
        self._spared = SparedBlocks(design, terms.to_dig_out or (), only_adds=terms.is_for_job)
        self._reader = SiteReader(to_read)
        self._takes_stand_ins = terms.stand_ins
        self._shortage: Shortage | None = None
        self._supplied: set[str] = set()
        self._tidyings = 0
        self._tries = Counter[Spot]()
        self._given = defaultdict[tuple[Spot, str | None], Counter[str]](Counter)
        """By cell and item, who was given it. Each time was a failure, if the cell comes up again."""
        self._may_pass_items = True
        self._fewest_wrong = math.inf
        self._failures = Counter[str]()
        self._has_arrived = False
        self._returns = 0
        self._dirt = ScaffoldDirt(design)
        self._lacks_dirt: dict[str, int] = {}
        self._is_laying = False
        self._is_tidy = True
        self._mishap = ""

    async def run(self) -> GoalEnding | Shortage:
        await self._goal_run.halt()
        while scene := await self._look():
            if await self._work(scene):
                continue
            if self._shortage:
                return self._shortage
            wrong = len(scene.progress.wrong) + len(self._finishing.open)
            if scene.bots and (not self._is_tidy or self._dirt.kept):
                await self._leave(scene)
            elif scene.bots and not scene.progress.is_in_view and self._returns < MAX_TRIPS:
                self._returns += 1
                await self._leave(scene)
                await asyncio.sleep(CHUNK_SECONDS)
            elif self._materials.gatherers.away:
                await self._materials.dismiss_gatherers()
                self._has_arrived = False
            elif 0 < wrong < self._fewest_wrong:  # what failed earlier may work now
                self._fewest_wrong = wrong
                self._tries = Counter(dict.fromkeys(self._tries, TRIES_PER_CELL - 1))
            elif not await self._tidy(scene, left := await self._leftovers(scene.team)):
                return self._verdict(scene.progress, left)
        return NO_BOTS

    async def _look(self) -> SiteLook | None:
        team = await self._goal_run.muster()
        if not team.members:
            return None
        goal_run = self._goal_run
        gatherers = self._materials.gatherers
        await gatherers.take_back([member.name for member in team.members])
        present = Team([member for member in team.members if member.name not in gatherers.away], team.version)
        away = [member for member in team.members if member.name in gatherers.away]
        reading = self._reader.read(goal_run.crew, present.members + away, is_whole=self._is_tidy)
        bots, survey = await asyncio.gather(goal_run.look(present, []), reading)
        progress = self._spared.progress(replace(survey, blocks=dict(self._finishing.as_rough(survey.blocks))))
        await self._note_neighbours()
        await self._report(self._finishing.standing(progress.standing))
        if not (allowed := team.allowed(Lay.command)):
            self._mishap = round_steps.NO_BUILDERS
        builders = {name: bots[name] for name in allowed if name in bots and self._failures[name] < FAILURES_PER_BOT}
        free = {name: view for name, view in builders.items() if name not in goal_run.busy}
        return SiteLook(team, free or builders, progress)

    async def _note_neighbours(self) -> None:
        async with self._goal_run.database.transaction() as connection:
            others = await site_rows.others(connection, self._goal_run.goal.id, self._goal_run.dimension)
        near = [box for box in map(box_of, others.values()) if are_within(self._design.box, box, NEIGHBOURHOOD)]
        self._site = self._design.site.model_copy(update={"spared": self._left_alone + near})

    async def _work(self, scene: SiteLook) -> bool:
        """Does one round. False if there is none to do."""
        if not scene.bots:
            return await self._materials.await_builder()
        if not self._has_arrived:
            await self._leave(scene)
            return True
        self._dirt.note_ground(scene.bots)
        progress = scene.progress
        if self._lacks_dirt:
            await self._fetch_dirt(scene)
            return True
        # Dirt under the open sky may be someone's way down.
        strays = [
            spot
            for spot in progress.in_the_way
            if self._tries[spot] < TRIES_PER_CELL
            and not (self._is_laying and progress.seen[spot].name == SCAFFOLD and not self._design.covers(spot))
        ]
        if strays:
            cells = round_steps.to_clear(strays, progress.seen)[: round_steps.CELLS_PER_STEP * len(scene.bots)]
            diggers = dict.fromkeys(scene.bots)
            shares, _ = work_split.reassign(work_split.split(cells, diggers), diggers, self._given_to)
            await self._lay(scene, shares, None)
            return True
        return await self._raise_a_level(scene) or (not self._shortage and await self._finish(scene))

    async def _finish(self, scene: SiteLook) -> bool:
        finishing, materials, game = self._finishing, self._materials, scene.team.game
        stocks = in_uses(materials.stocks(scene.bots, {}))
        lacking = (
            set(materials.given_up).difference(*filter(None, stocks.values())) if None not in stocks.values() else ()
        )
        due = {
            s for s, touch in finishing.open.items() if self._tries[s] < TRIES_PER_CELL and touch.item not in lacking
        }
        if materials.gatherers.away or not (cells := finishing.next_cells(due, scene.progress, game)):
            return False
        shares = work_split.split(cells[: round_steps.CELLS_PER_STEP * len(stocks)], stocks)
        if any(shares.values()):
            await self._lay(scene, work_split.reassign(shares, stocks, self._given_to)[0], None)
        elif self._is_tidy:
            await materials.fetch_for([finishing.open[spot] for spot in due], stocks, game)
            self._has_arrived = False
        else:
            await self._leave(scene)
        return True

    async def _raise_a_level(self, scene: SiteLook) -> bool:
        game, progress, materials = scene.team.game, scene.progress, self._materials
        stocks = materials.stocks(scene.bots, self._dirt.kept)
        due = [spot for spot in progress.unlaid if self._tries[spot] < TRIES_PER_CELL]
        await materials.take_stock(
            items_for(self._design.cells[s] for s in due), stocks, scene.team, scene.bots, self._site
        )
        unlaid = materials.supplied(due, progress, stocks)
        lacking = [s for s in set(due).difference(unlaid) if self._design.cells[s].name not in materials.irreplaceable]
        if lacking and self._takes_stand_ins:
            self._shortage = Shortage(lacking) if self._is_tidy else None
            return False
        # What is left out as late may be all that the other cells hang on.
        timely = materials.without_late(unlaid, progress, stocks, game)
        orders = (courses(progress, spots, game) for spots in (timely, unlaid))
        if not (course := await asyncio.to_thread(next, chain(*orders), None)):
            return False
        course = course[: round_steps.CELLS_PER_STEP * len(scene.bots)]
        levels = levels_of(self._design, [spot_of(cell.position) for cell in course], timely, unlaid)
        levels = [*levels, self._finishing.needs(but=materials.given_up)]
        await materials.direct(levels, stocks, game)
        shares, passed_on = work_split.reassign(work_split.split(course, stocks), stocks, self._given_to)
        givers = scene.team.allowed(Give.command)
        newcomers, self._supplied = scene.bots.keys() - self._supplied, set(scene.bots)
        if sum(map(len, shares.values())) < len(course):
            await self._restock(scene, levels, stocks)
        elif newcomers and await materials.draw(levels, stocks, scene.team, scene.bots, newcomers):
            pass
        elif self._may_pass_items and (gifts := [gift for gift in passed_on if gift[0] in givers]):
            self._may_pass_items = False
            await self._leave(scene)
            await self._hand_over(scene, gifts)
        elif self._is_tidy and (gifts := materials.handovers(levels, stocks, givers, game)):
            await self._hand_over(scene, gifts)
        else:
            self._is_laying = self._may_pass_items = True
            await self._lay(scene, shares, max(int(cell.position.y) for cell in course))
        return True

    async def _restock(self, scene: SiteLook, levels: Levels, stocks: Stocks) -> None:
        materials = self._materials
        if not self._is_tidy:
            await self._leave(scene, returns=materials.has_next(levels, stocks))
        elif await materials.draw(levels, stocks, scene.team, scene.bots, scene.bots):
            return
        elif self._dirt.kept:
            await self._leave(scene)
        else:
            self._has_arrived = await materials.get_more(levels, stocks, scene.team.game, self._site)

    def _given_to(self, cell: Cell) -> Counter[str]:
        return self._given[spot_of(cell.position), cell.item]

    async def _hand_over(self, scene: SiteLook, gifts: list[tuple[str, Give]]) -> None:
        await self._goal_run.carry_out(round_steps.give_steps(gifts, scene.bots), scene.team)
        self._has_arrived = False

    async def _lay(self, scene: SiteLook, shares: Mapping[str, list[Cell]], level: int | None) -> None:
        works, to_lay = {}, scene.progress.standing.missing.get(SCAFFOLD, 0)
        for bot, cells in shares.items():
            climbs = level is not None or self._dirt.are_high(cells)
            dirt = self._dirt.to_carry(bot, cells, scene.bots, to_lay, is_down=self._is_tidy) if climbs else 0
            works[bot] = Lay(cells=cells, site=self._site, level=level, scaffolding=dirt)
        self._is_tidy = False
        self._reader.note([cell for cells in shares.values() for cell in cells])
        await self._carry_out(scene, works)

    async def _fetch_dirt(self, scene: SiteLook) -> None:
        """For those who found none to dig beside the site."""
        await self._leave(scene)
        await self._materials.fetch_dirt(self._lacks_dirt)
        self._lacks_dirt, self._has_arrived = {}, False

    async def _leave(self, scene: SiteLook, *, returns: bool = False) -> None:
        """This also brings the bots to the site, and tells them where it is."""
        work = Lay(cells=[], site=self._site, leaves=True, returns=returns)
        if await self._carry_out(scene, dict.fromkeys(scene.bots, work)):
            self._is_tidy, self._is_laying, self._has_arrived = True, False, True
            if not returns:
                self._dirt.kept.clear()

    async def _leftovers(self, team: Team) -> Leftovers:
        made = leftovers.reported(await self._goal_run.past())
        survey = await self._goal_run.crew.read_site(team.members, made.holes + made.scaffolds)
        return made.still_there(survey.blocks, self._design.blocks)

    async def _tidy(self, scene: SiteLook, left: Leftovers) -> bool:
        """One bot may have picked up another's dirt, or have forgotten its own scaffolds. False if nobody can help."""
        if not scene.bots or self._tidyings == MAX_TIDYINGS:
            return False
        bot = max(scene.bots, key=lambda name: scene.bots[name].inventory.get(SCAFFOLD, 0))
        if not (left.scaffolds or (left.holes and SCAFFOLD in scene.bots[bot].inventory)):
            return False
        self._tidyings += 1
        holes, scaffolds = [*map(position_of, left.holes)], [*map(position_of, left.scaffolds)]
        await self._carry_out(
            scene, {bot: Lay(cells=[], site=self._site, leaves=True, holes=holes, scaffolds=scaffolds)}
        )
        return True

    async def _carry_out(self, scene: SiteLook, works: Mapping[str, Lay]) -> bool:
        records = await self._goal_run.carry_out(round_steps.lay_steps(works, scene.bots), scene.team)
        for record in records:
            bot, has_failed = record.step.bot, record.has_failed
            for cell in works[bot].cells if has_failed or record.status == "done" else ():
                self._given_to(cell)[bot] += 1
            if record.status == "done":
                self._failures[bot] = 0
                self._tries.update(spot_of(cell.position) for cell in works[bot].cells)
            laid = works[bot].result_of(record.data)
            self._spared.full.update(map(spot_of, laid.full))
            if laid.lacks_dirt and self._materials.may_fetch_dirt:
                self._lacks_dirt[bot] = works[bot].scaffolding
            self._failures[bot] += has_failed
            if has_failed or (record.status == "done" and laid.left):
                self._mishap = record.reason
        async with self._goal_run.fenced() as connection:
            for record in records:
                brief = record.step.model_copy(update={"work": works[record.step.bot].summed_up()})
                await step_rows.rewrite(connection, record.id, brief)
        return all(record.status == "done" for record in records)

    def _verdict(self, progress: SiteProgress, left: Leftovers) -> GoalEnding:
        is_done = not (progress.wrong or self._finishing.open)
        causes = () if is_done else (self._flaw(), self._materials.excuse, self._mishap)
        remarks = " ".join(filter(None, (self._spared.account(progress), *causes, left.describe())))
        return GoalEnding("done" if is_done else "failed", remarks)

    def _flaw(self) -> str:
        if not (spot := min(self._design.cramped, default=None)):
            return ""
        return f"The {self._design.cells[spot]} at {position_of(spot)} takes two cells, and the blueprint gives it one."
