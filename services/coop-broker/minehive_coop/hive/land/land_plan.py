"""The blueprint of area work while it is carried out: what is left of it, and the changes that a shortage brings."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import replace

from minehive_coop.crew import Team
from minehive_coop.hive.building.finishing_work import FinishingWork
from minehive_coop.hive.building.site_progress import SiteProgress
from minehive_coop.hive.building.spared_blocks import SparedBlocks
from minehive_coop.hive.execution.goal_run import GoalRun
from minehive_coop.hive.progress.wants import GoalEnding
from minehive_coop.hive.records import goal_rows
from minehive_game.block_states import item_for
from minehive_game.buildings import cells
from minehive_game.buildings.design import Design
from minehive_game.buildings.finishing import roughed
from minehive_game.buildings.obstacles import describe_blocks
from minehive_game.spots import Spot, beside, position_of, spot_of
from minehive_proto.basics import sum_up_items
from minehive_proto.hive.goals import Standing, Terms
from minehive_proto.world.block_states import AIR, BlockState
from minehive_proto.world.blueprints import Cell

# What these lay is ground, which later goals may build on and dig.
_GROUND_JOBS = ("undo", "fill", "flatten", "field", "pen", "quarry", "tunnel")
# Bots stand on what these lay as it rises.
_RISING = ("undo", "fill", "flatten")
_GROUND_REACH = 4


class LandPlan:
    def __init__(self, goal_run: GoalRun, terms: Terms) -> None:
        assert terms.land
        self.job = terms.land
        self.gate = position_of(
            self.job.start if self.job.kind != "quarry" else _top_corner(self.job.start, self.job.end)
        )
        """Where the chests for its yield are looked for."""
        self._goal_run = goal_run
        self._given = defaultdict[tuple[Spot, str | None], Counter[str]](Counter)
        self._take(terms)

    def _take(self, terms: Terms) -> None:
        assert terms.blueprint
        self._terms, self._cells = terms, cells.cells_of(terms.blueprint)
        self.finishing = FinishingWork(self._cells)
        self.design = Design(roughed(self._cells, self.finishing.touches))
        self.spared = SparedBlocks(self.design, terms.to_dig_out or ())
        self._to_read = list({*Design(self._cells).to_read, *(beside(spot, "up") for spot in self._cells)})
        site = self.design.site
        flat = [[int(site.low.y) - 1] * len(row) for row in site.tops]
        self.site = site.model_copy(update={"has_dirt": True} | ({} if self.job.kind in _RISING else {"tops": flat}))

    @property
    def may_need_climbing(self) -> bool:
        return self.job.kind not in ("tunnel", "light") and self.design.high[1] - self.design.low[1] >= _GROUND_REACH

    async def read(self, team: Team) -> SiteProgress:
        """Also reports how it stands. What carries something that has been put there meanwhile stays."""
        survey = await self._goal_run.crew.read_site(team.members, self._to_read)
        progress = self.spared.progress(replace(survey, blocks=dict(self.finishing.as_rough(survey.blocks))))
        new = progress.spared | (survey.built - self._cells.keys() if self.job.kind != "undo" else set())
        bearers = {beside(spot, "down") for spot in new} & set(progress.in_the_way)
        progress = replace(progress, spared=progress.spared | bearers)
        missing = self._missing(progress)
        await self._goal_run.report(Standing(achieved=Counter(self._goal_run.goal.wanted) - missing, missing=missing))
        return progress

    def given_to(self, cell: Cell) -> Counter[str]:
        """Who was given it so far."""
        return self._given[spot_of(cell.position), cell.item]

    def as_laid(self, cell: Cell) -> Cell:
        return cell.model_copy(update={"is_land": self.job.kind in _GROUND_JOBS})

    def count_wrong(self, progress: SiteProgress) -> int:
        return len({*progress.wrong, *self.finishing.open})

    def waiting_for(self, item: str, progress: SiteProgress) -> list[Spot]:
        """The cells that still take the item, from the bottom up."""
        laid = (spot for spot in progress.wrong if item_for(self.design.cells[spot].name) == item)
        touched = (spot for spot, touch in self.finishing.open.items() if touch.item == item)
        return sorted({*laid, *touched}, key=lambda spot: (spot[1], spot))

    async def swap(self, spots: Collection[Spot], block: str) -> None:
        """It is stored, so that it outlasts a restart. Air leaves the cells out."""
        assert self._terms.blueprint
        old = {spot: self._cells[spot].name for spot in spots}
        changes = dict.fromkeys(spots, BlockState(block))
        if block == AIR.name and self.job.kind == "field":  # in place of the well
            changes = dict.fromkeys(spots, BlockState("dirt"))
        told = f"Not to be had: {describe_blocks(old)}."
        if block != AIR.name:
            regrows = ", over which the grass spreads again" * ({*old.values(), block} == {"grass_block", "dirt"})
            told = f"In place of {sum_up_items(Counter(old.values()))}: {block}{regrows}."
        update = {
            "blueprint": cells.changed(self._terms.blueprint, changes),
            "departures": [*self._terms.departures, told],
        }
        wanted = Counter(self._goal_run.goal.wanted) - cells.items_for(self._cells[spot] for spot in spots)
        wanted += cells.items_for(state for state in changes.values() if state != AIR)
        terms, goal_run = self._terms.model_copy(update=update), self._goal_run
        async with goal_run.fenced() as connection:
            await goal_rows.change(connection, goal_run.goal.id, terms=terms.model_dump(mode="json"), wanted=wanted)
        goal_run.goal = goal_run.goal.model_copy(update={"wanted": wanted})
        self._take(terms)

    def verdict(self, progress: SiteProgress, *causes: str) -> GoalEnding:
        """What has been put there during the work is named, and is no failure."""
        achieved = Counter(self._goal_run.goal.wanted) - self._missing(progress)
        dug = achieved.pop(AIR.name, 0)
        parts = [f"dug {dug} block{'s' * (dug > 1)}"] * bool(dug) + [f"laid {sum_up_items(achieved)}"] * bool(achieved)
        did = f"The bots {' and '.join(parts)}." if parts else ""
        kept = self.spared.account(progress)
        if not (wrong := sorted({*progress.wrong, *self.finishing.open} - progress.spared)):
            return GoalEnding("done", " ".join(filter(None, (f"Done: {self.job.describe()}.", did, kept))))
        rest = f"{len(wrong)} cells are not as planned, from {position_of(wrong[0])} on."
        return GoalEnding("failed", " ".join(filter(None, (did, rest, kept, *causes))))

    def _missing(self, progress: SiteProgress) -> Counter[str]:
        blocks = (self._cells.get(spot, AIR) for spot in {*progress.wrong, *self.finishing.open})
        unseen = (spot for spot, state in self.design.cells.items() if state == AIR and spot not in progress.seen)
        digs = Counter({AIR.name: len(progress.in_the_way) + sum(1 for _ in unseen)})
        return digs + cells.items_for(state for state in blocks if state != AIR)


def _top_corner(low: Spot, high: Spot) -> Spot:
    return low[0], high[1] + 1, low[2]
