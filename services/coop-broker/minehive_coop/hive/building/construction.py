"""Sees a whole building through: its site, then section by section, with stand-ins if they are allowed."""

import asyncio
from collections import Counter

from minehive_coop.hive.building import substitutes
from minehive_coop.hive.building.building_goal import BuildingGoal, Shortage
from minehive_coop.hive.building.materials import Materials
from minehive_coop.hive.building.site_check import SiteCheck, store_terms
from minehive_coop.hive.execution.goal_run import GoalRun
from minehive_coop.hive.execution.item_goal import NO_BOTS, ItemGoal
from minehive_coop.hive.execution.shift import RETRY_SECONDS
from minehive_coop.hive.progress.wants import GoalEnding, Want
from minehive_coop.hive.records import site_rows
from minehive_game.buildings import cells
from minehive_game.buildings.alterations import in_block
from minehive_game.buildings.design import Design
from minehive_game.buildings.footprint import box_of
from minehive_game.buildings.sections import Section, design_of, sections_of
from minehive_proto.basics import OVERWORLD, sum_up_items
from minehive_proto.faults import Fault
from minehive_proto.hive.goals import FilledChest, Standing, Terms, tell_chests
from minehive_proto.world.blueprints import Blueprint

MOST_SECTIONS_TOLD = 3


async def build(goal_run: GoalRun) -> GoalEnding:
    """Everything is stored or read from the world, so it can be started afresh at any point."""
    async with goal_run.database.transaction() as connection:
        terms = await site_rows.terms_of(connection, goal_run.goal.id)
    opened = await SiteCheck(goal_run, terms).run()
    if isinstance(opened, GoalEnding):
        return opened
    materials = Materials(goal_run)
    try:
        return await _Construction(goal_run, opened, materials).run()
    finally:
        await materials.gatherers.close()


class _Construction:
    def __init__(self, goal_run: GoalRun, terms: Terms, materials: Materials) -> None:
        self._goal_run, self._terms, self._materials = goal_run, terms, materials
        self._sections = sections_of(self._blueprint)
        self._standings: dict[Section, Standing] = {}
        self._standing = Standing()

    @property
    def _blueprint(self) -> Blueprint:
        assert self._terms.blueprint
        return self._terms.blueprint

    async def run(self) -> GoalEnding:
        if self._terms.takes_any_wood:
            await self._choose_wood()
        endings = {section: await self._put_up(section) for section in self._sections}
        # A block at the edge of one may hang on a block of a later one.
        for section in self._sections[:-1]:
            if endings[section].status != "done":
                endings[section] = await self._put_up(section)
        if NO_BOTS in endings.values():
            return NO_BOTS
        achieved, missing = self._standing.achieved, self._standing.missing
        remarks = list(dict.fromkeys(filter(None, (ending.reason for ending in endings.values()))))[:MOST_SECTIONS_TOLD]
        if chests := [FilledChest(position=place, items={}) for place in self._materials.chests.own]:
            remarks.append(f"The materials went through {tell_chests(chests)}, which you may keep.")
        if all(ending.status == "done" for ending in endings.values()):
            stands = f"The building stands at {box_of(self._blueprint).low}: {sum_up_items(achieved)}."
            return GoalEnding("done", " ".join((stands, *remarks)))
        standing = f"{sum(achieved.values())} blocks stand, and {sum(missing.values())} cells are not as planned."
        return GoalEnding("failed", " ".join((standing, *remarks)))

    async def _put_up(self, section: Section) -> GoalEnding:
        async def report(standing: Standing) -> None:
            self._standings[section] = standing
            await self._report()

        while design := design_of(self._blueprint, section):
            earlier = self._sections[: self._sections.index(section)]
            try:
                ending = await BuildingGoal(self._materials, design, self._terms, earlier, report).run()
            except Fault:  # as when a look takes too long: that must not cost the gatherers their loads
                if not self._materials.gatherers.away:
                    raise
                await asyncio.sleep(RETRY_SECONDS)
                continue
            if not isinstance(ending, Shortage):
                return ending
            await self._stand_in(design, ending)
        return GoalEnding("done", "")

    async def _report(self) -> None:
        achieved = sum((Counter(each.achieved) for each in self._standings.values()), Counter[str]())
        missing = sum((Counter(each.missing) for each in self._standings.values()), Counter[str]())
        if len(self._standings) < len(self._sections):
            missing |= Counter(self._goal_run.goal.wanted) - achieved
        self._standing = Standing(achieved=achieved, missing=missing)
        await self._goal_run.report(self._standing)

    async def _choose_wood(self) -> None:
        goal_run = self._goal_run
        if not (outlook := await ItemGoal(goal_run, Want(substitutes.ALL_PLANKS)).survey()):
            return
        game = outlook.team.game
        blueprint = substitutes.in_wood_at_hand(self._blueprint, outlook.seen.values(), outlook.known, game)
        self._terms = self._terms.model_copy(update={"blueprint": blueprint, "takes_any_wood": False})
        await store_terms(goal_run, self._terms, game)

    async def _stand_in(self, design: Design, shortage: Shortage) -> None:
        """The blueprint is stored with them, so that they outlast a restart."""
        goal_run, materials = self._goal_run, self._materials
        blocks = Counter(design.cells[spot].name for spot in shortage.spots)
        materials.irreplaceable.update(blocks)
        game = (await goal_run.muster()).game
        if not (outlook := await ItemGoal(goal_run, Want(substitutes.candidates(blocks, game))).survey()):
            return
        swaps = substitutes.chosen(blocks, materials.given_up, outlook.known, game, goal_run.dimension or OVERWORLD)
        materials.irreplaceable.difference_update(swaps)
        spots = [spot for spot in shortage.spots if design.cells[spot].name in swaps]
        spots += [design.halves[spot] for spot in spots if spot in design.halves]
        changes = {spot: in_block(design.cells[spot], swaps[design.cells[spot].name], game) for spot in spots}
        told = substitutes.told(Counter({block: blocks[block] for block in swaps}), swaps, materials.given_up)
        update = {"blueprint": cells.changed(self._blueprint, changes), "departures": self._terms.departures + told}
        self._terms = self._terms.model_copy(update=update)
        await store_terms(goal_run, self._terms, game)
