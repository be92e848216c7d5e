"""Sees area work or an undo through: look at the land, draw the blueprint, and do it."""

import asyncio

from minehive_coop.hive.building.site_check import CHUNK_SECONDS, MAX_TRIPS
from minehive_coop.hive.execution.goal_run import GoalRun
from minehive_coop.hive.execution.item_goal import NO_BOTS
from minehive_coop.hive.land import charting, sorting, stowing
from minehive_coop.hive.land.earthworks import Earthworks
from minehive_coop.hive.land.errands import walk_to
from minehive_coop.hive.progress.wants import GoalEnding
from minehive_coop.hive.records import goal_rows, land_rows, site_rows
from minehive_game.spots import position_of
from minehive_game.words.goals import BadGoal
from minehive_proto.hive.goals import Terms

IN_VIEW_BLOCKS = 12


async def work_on_land(goal_run: GoalRun) -> GoalEnding:
    """Everything is stored or read from the world, so it can be started afresh at any point."""
    async with goal_run.database.transaction() as connection:
        terms = await site_rows.terms_of(connection, goal_run.goal.id)
    job = terms.land
    assert job
    if job.kind == "stow":
        return await stowing.put_away(goal_run, position_of(job.start))
    if job.kind == "sort":
        return await sorting.sort_chests(goal_run, position_of(job.start))
    if terms.to_dig_out is None:
        if isinstance(opened := await _open(goal_run, terms), GoalEnding):
            return opened
        terms = opened
    if not terms.blueprint:
        return GoalEnding("done", "There is nothing that the bots could change.")
    return await Earthworks(goal_run, terms).run()


async def _open(goal_run: GoalRun, terms: Terms) -> Terms | GoalEnding:
    """Stores the blueprint, and the land as it is."""
    assert terms.land
    for trips in range(MAX_TRIPS + 1):
        team = await goal_run.muster()
        if not team.members:
            return NO_BOTS
        await goal_run.look(team, [])  # which finds out whether it is still the same save
        async with goal_run.database.transaction() as connection:
            terms = await site_rows.terms_of(connection, goal_run.goal.id)
        try:
            drawn = await charting.chart(goal_run.database, goal_run.crew, team, goal_run.goal.id, terms)
        except BadGoal as why:
            return GoalEnding("refused", charting.refusal(why))
        except charting.OutOfView as unseen:
            assert terms.land
            x, _, z = unseen.middle
            if trips < MAX_TRIPS:  # each bot stays where it has got to, so that together they see more
                walkers = team.members[trips:] or team.members
                await walk_to(goal_run, team, walkers, position_of((x, terms.land.start[1], z)), IN_VIEW_BLOCKS)
                await asyncio.sleep(2 * CHUNK_SECONDS)
            continue
        async with goal_run.fenced() as connection:
            stored = drawn.terms.model_dump(mode="json")
            await goal_rows.change(connection, goal_run.goal.id, terms=stored, wanted=drawn.wanted)
            if drawn.before:
                await land_rows.keep(connection, goal_run.goal.id, 0, drawn.before)
        goal_run.goal = goal_run.goal.model_copy(update={"wanted": drawn.wanted})
        return drawn.terms
    return GoalEnding("failed", "The bots did not get to see all of the place. Try a smaller part of it.")
