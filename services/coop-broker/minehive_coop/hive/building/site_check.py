"""Before any work: has the bots look at the site, walking there if need be, and accepts or refuses it."""

import asyncio

from minehive_coop.crew import Team
from minehive_coop.hive.building import round_steps
from minehive_coop.hive.building.site_choice import choose_site, objection, objection_to_adding, survey_site
from minehive_coop.hive.building.site_progress import SiteProgress
from minehive_coop.hive.execution.goal_run import GoalRun
from minehive_coop.hive.execution.item_goal import NO_BOTS
from minehive_coop.hive.progress.wants import GoalEnding
from minehive_coop.hive.records import goal_rows, site_rows
from minehive_game.buildings.cells import EMPTY, cells_of
from minehive_game.buildings.design import Design
from minehive_game.buildings.obstacles import SiteSurvey
from minehive_game.buildings.placement import gives_hold
from minehive_game.spots import beside
from minehive_proto.hive.goals import Terms
from minehive_proto.skills.building import Lay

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
            await self._go_there(team)
        else:
            return GoalEnding("failed", f"No bot got to {self._terms.near} to look for a site. {self._mishap}".strip())
        return None

    async def _judge(self, team: Team) -> GoalEnding | None:
        terms, design = self._terms, self._design()
        survey = await survey_site(self._goal_run.crew, team.members, design)
        progress = SiteProgress(design, survey.blocks)
        if terms.is_for_job:
            refusal = objection_to_adding(design, survey)
        else:  # Force is for a place that somebody has named. Goals that came later have made way for this one.
            refusal = await asyncio.to_thread(objection, design, survey, {}, force=terms.force and not terms.near)
        if terms.near and self._moves < MAX_MOVES and (refusal or _has_lost_ground(design, survey)):
            self._moves += 1
            self._terms = terms.model_copy(update={"has_site": False})
        elif refusal:
            return GoalEnding("refused", refusal)
        elif not progress.is_in_view and self._trips < MAX_TRIPS:
            await self._go_there(team)
        elif design.cells.keys().isdisjoint(survey.blocks):
            return GoalEnding("failed", f"No bot got to see the site at {design.site.low}. {self._mishap}".strip())
        else:
            doomed = [spot for spot in progress.in_the_way if spot in survey.built]
            if terms.is_for_job:  # plants and snow, which give no hold
                wild = (spot for spot in progress.in_the_way if spot not in survey.built | survey.ours)
                doomed = [spot for spot in wild if not gives_hold(survey.blocks[spot].name, team.game)]
            await self._store(terms.model_copy(update={"to_dig_out": [(*at, survey.blocks[at].name) for at in doomed]}))
        return None

    def _design(self) -> Design:
        assert self._terms.blueprint
        return Design(cells_of(self._terms.blueprint))

    async def _go_there(self, team: Team) -> None:
        self._trips += 1
        seen = await self._goal_run.look(team, [])
        if not (builders := team.allowed(Lay.command)):
            self._mishap = round_steps.NO_BUILDERS
            return
        trips = dict.fromkeys(builders, Lay(cells=[], site=self._design().site, leaves=True))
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


def _has_lost_ground(design: Design, survey: SiteSurvey) -> bool:
    floor = (beside(spot, "down") for spot in design.cells if spot[1] == design.low[1])
    return any(survey.blocks[spot].name in EMPTY for spot in floor if spot in survey.blocks)
