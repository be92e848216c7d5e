"""Has one bot put up a few blocks for the hive's own work, on free and level ground."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from minehive_coop.crew import Team
from minehive_coop.hive.execution.goal_run import GoalRun
from minehive_coop.hive.progress import step_history
from minehive_coop.hive.records import site_rows
from minehive_game.buildings.footprint import box_of
from minehive_planner.timing import walk_seconds
from minehive_proto.agents.messages import Member
from minehive_proto.basics import Position
from minehive_proto.faults import Fault
from minehive_proto.hive.steps import Step
from minehive_proto.skills.building import PlaceBlock
from minehive_proto.skills.sites import SiteSearch
from minehive_proto.skills.walking import Go

IN_VIEW_BLOCKS = 24
PLACING_SECONDS = 3

Layout = Sequence[tuple[int, int, PlaceBlock]]
"""Each block with its x and z from the north-west corner, in the order of their placing."""


async def erect(goal_run: GoalRun, name: str, near: Position, layouts: Iterable[Layout]) -> str:
    """The first layout that there is ground for. Gives what went wrong, if anything."""
    team = await goal_run.muster()
    if not (members := [member for member in team.members if member.name == name]):
        return f"{name} has left with the blocks."
    team = Team(members, team.version)
    place = (await goal_run.look(team, []))[name].position
    if place.distance_to(near) > IN_VIEW_BLOCKS:
        walk = Go(position=near, within=IN_VIEW_BLOCKS / 2)
        step = Step(number=1, bot=name, work=walk, after=[], estimate_seconds=2 * walk_seconds(place, near))
        await goal_run.carry_out([step], team)
    works, reason = await _sited(goal_run, members[0], near, layouts)
    if not works:
        return reason
    seconds = PLACING_SECONDS + IN_VIEW_BLOCKS / 2
    steps = [
        Step(number=number + 1, bot=name, work=work, after=[number] * bool(number), estimate_seconds=seconds)
        for number, work in enumerate(works)
    ]
    records = await goal_run.carry_out(steps, team)
    return step_history.last_mishap(records) or next((each.reason for each in records if each.went_wrong), "")


async def _sited(
    goal_run: GoalRun, bot: Member, near: Position, layouts: Iterable[Layout]
) -> tuple[list[PlaceBlock], str]:
    """With no blocks, the reason. They keep off the goal's own site too."""
    async with goal_run.database.transaction() as connection:
        taken = list(map(box_of, (await site_rows.others(connection, "", goal_run.dimension)).values()))
    bots = [member.name for member in (await goal_run.crew.roster()).members]
    reason = f"{bot.name} could not get to {near}."
    for layout in layouts:
        size = Position(x=max(x for x, _, _ in layout) + 1, y=2, z=max(z for _, z, _ in layout) + 1)
        search = SiteSearch(agent=bot.ref, near=near, size=size, is_cleared=False, taken=taken, bots=bots)
        with suppress(Fault):  # the bot has just left or moved
            found = await goal_run.crew.find_site(bot, search)
            if corner := found.corner:
                places = (Position(x=corner.x + x, y=corner.y, z=corner.z + z) for x, z, _ in layout)
                works = zip(layout, places, strict=True)
                return [work.model_copy(update={"position": place}) for (_, _, work), place in works], ""
            reason = found.reason or reason
    return [], reason
