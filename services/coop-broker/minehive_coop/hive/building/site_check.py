"""Before any work: has the bots look at the site, walking there if need be, and accepts or refuses it."""

import asyncio

from minehive_coop.crew import Team
from minehive_coop.hive.building import round_steps
from minehive_coop.hive.building.site_choice import choose_site, objection, objection_to_adding, survey_site
from minehive_coop.hive.building.site_progress import SiteProgress
from minehive_coop.hive.execution.goal_run import GoalRun
from minehive_coop.hive.execution.item_goal import NO_BOTS
from minehive_coop.hive.progress.wants import GoalEnding
from minehive_coop.hive.records import goal_rows, land_rows, site_rows
from minehive_game.buildings.cells import EMPTY, Cells, blueprint_in_one_piece, cells_of, extended, items_for, materials
from minehive_game.buildings.design import Design
from minehive_game.buildings.footing import footing, spots_beneath
from minehive_game.buildings.footprint import box_of
from minehive_game.buildings.obstacles import SiteSurvey
from minehive_game.buildings.placement import gives_hold
from minehive_game.buildings.sections import design_of, sections_of
from minehive_game.data import GameData
from minehive_game.spots import Spot, beside
from minehive_proto.basics import describe_items
from minehive_proto.hive.goals import Terms
from minehive_proto.skills.building import Lay
from minehive_proto.world.block_states import BlockState

# How often the team is sent to a site that is out of its view. A short view distance may never show all of it.
MAX_TRIPS = 3
# How often a site that the hive chose is given up for another, because it has changed since.
MAX_MOVES = 3
CHUNK_SECONDS = 0.5


class SiteCheck:
    def __init__(self, goal_run: GoalRun, terms: Terms) -> None:
        self._goal_run = goal_run
        self._terms = terms
        self._trips = 0
        self._moves = 0
        self._mishap = ""
        self._passed = 0
        self._doomed: list[tuple[int, int, int, str]] = []
        self._footing: dict[Spot, BlockState] = {}

    async def run(self) -> Terms | GoalEnding:
        """Returns the terms as they are stored now, with the site and what may be dug out of it."""
        while self._terms.to_dig_out is None:
            team = await self._goal_run.muster()
            if not team.members:
                return NO_BOTS
            if verdict := await (self._judge if self._terms.has_site else self._choose)(team):
                return verdict
        return self._terms

    async def _choose(self, team: Team) -> GoalEnding | None:
        async with self._goal_run.database.transaction() as connection:
            others = await site_rows.others(connection, self._goal_run.goal.id, self._goal_run.dimension)
        sited = await choose_site(self._goal_run.crew, team.members, self._terms, others)
        if sited.refusal:
            await self._store(sited.terms)
            return GoalEnding("refused", sited.refusal)
        if sited.terms.has_site:
            await self._store(sited.terms)
        elif self._trips < MAX_TRIPS:
            assert self._terms.blueprint
            await self._go_there(team, Design(cells_of(self._terms.blueprint)))
        else:
            return GoalEnding("failed", f"No bot got to {self._terms.near} to look for a site. {self._mishap}".strip())
        return None

    async def _judge(self, team: Team) -> GoalEnding | None:
        """One section. The terms are stored once the last has passed."""
        terms = self._terms
        assert terms.blueprint
        sections = sections_of(terms.blueprint)
        if design := await asyncio.to_thread(design_of, terms.blueprint, sections[self._passed]):
            added = await self._footing_under(design, team)
            design = Design({**design.cells, **added}) if added else design
            survey = await survey_site(self._goal_run.crew, team.members, design, terms.blueprint)
            progress = SiteProgress(design, survey.blocks)
            if terms.is_for_job:
                refusal = objection_to_adding(design, survey)
            else:  # Force is for a place that somebody has named. Goals that came later have made way for this one.
                refusal = await asyncio.to_thread(objection, design, survey, {}, force=terms.force and not terms.near)
            has_lost_ground = not terms.gets_footing and _has_lost_ground(design, survey)
            if terms.near and self._moves < MAX_MOVES and (refusal or has_lost_ground):
                self._moves += 1
                self._terms = terms.model_copy(update={"has_site": False})
                return None
            if refusal:
                return GoalEnding("refused", refusal)
            if not progress.is_in_view and self._trips < MAX_TRIPS:
                await self._go_there(team, design)
                return None
            if design.cells.keys().isdisjoint(survey.blocks):
                return GoalEnding("failed", f"No bot got to see the site at {design.site.low}. {self._mishap}".strip())
            self._doomed += _doomed(progress, survey, team.game, only_plants=terms.is_for_job)
            self._footing |= added
            before = await asyncio.to_thread(blueprint_in_one_piece, survey.blocks)
            async with self._goal_run.fenced() as connection:
                await land_rows.keep(connection, self._goal_run.goal.id, self._passed, before)
        self._passed, self._trips = self._passed + 1, 0
        if self._passed == len(sections):
            await self._open(team.game)
        return None

    async def _footing_under(self, design: Design, team: Team) -> Cells:
        assert self._terms.blueprint
        if not self._terms.gets_footing:
            return {}
        bottom = box_of(self._terms.blueprint).low.y
        floor = {spot: state for spot, state in design.cells.items() if spot[1] == bottom}
        return footing(
            floor, (await self._goal_run.crew.read_site(team.members, spots_beneath(floor))).blocks, team.game
        )

    async def _open(self, game: GameData) -> None:
        terms = self._terms = self._terms.model_copy(update={"to_dig_out": self._doomed})
        if terms.blueprint and self._footing:
            told = f"Added as a foundation: {describe_items(items_for(self._footing.values()))}."
            update = {"blueprint": extended(terms.blueprint, self._footing), "departures": [*terms.departures, told]}
            self._terms = terms.model_copy(update=update)
        await store_terms(self._goal_run, self._terms, game)

    async def _go_there(self, team: Team, design: Design) -> None:
        self._trips += 1
        seen = await self._goal_run.look(team, [])
        if not (builders := team.allowed(Lay.command)):
            self._mishap = round_steps.NO_BUILDERS
            return
        trips = dict.fromkeys(builders, Lay(cells=[], site=design.site, leaves=True))
        records = await self._goal_run.carry_out(round_steps.lay_steps(trips, seen), team)
        self._mishap = next((record.reason for record in records if record.went_wrong), self._mishap)
        await asyncio.sleep(CHUNK_SECONDS)

    async def _store(self, terms: Terms) -> None:
        """A new site is dropped if another goal has taken it meanwhile."""
        goal = self._goal_run.goal.id
        async with self._goal_run.fenced() as connection:
            if self._terms.has_site or await site_rows.is_still_free(connection, goal, terms):
                await goal_rows.change(connection, goal, terms=terms.model_dump(mode="json"))
                self._terms = terms


async def store_terms(goal_run: GoalRun, terms: Terms, game: GameData) -> None:
    """With the materials that its blueprint takes now."""
    assert terms.blueprint
    wanted = await asyncio.to_thread(materials, terms.blueprint, game)
    async with goal_run.fenced() as connection:
        await goal_rows.change(connection, goal_run.goal.id, terms=terms.model_dump(mode="json"), wanted=wanted)
    goal_run.goal = goal_run.goal.model_copy(update={"wanted": wanted})


def _doomed(
    progress: SiteProgress, survey: SiteSurvey, game: GameData, *, only_plants: bool
) -> list[tuple[int, int, int, str]]:
    spots = [spot for spot in progress.in_the_way if spot in survey.built]
    if only_plants:  # and snow: they give no hold
        wild = (spot for spot in progress.in_the_way if spot not in survey.built | survey.ours)
        spots = [spot for spot in wild if not gives_hold(survey.blocks[spot].name, game)]
    return [(*spot, survey.blocks[spot].name) for spot in spots]


def _has_lost_ground(design: Design, survey: SiteSurvey) -> bool:
    floor = (beside(spot, "down") for spot in design.cells if spot[1] == design.low[1])
    return any(survey.blocks[spot].name in EMPTY for spot in floor if spot in survey.blocks)
