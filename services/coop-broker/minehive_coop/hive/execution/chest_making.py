"""Puts up the chests of a large order, in rows on free ground."""

from contextlib import suppress

from minehive_coop.crew import Team
from minehive_coop.hive.execution.goal_run import GoalRun
from minehive_coop.hive.execution.item_goal import obtain
from minehive_coop.hive.progress import step_history
from minehive_coop.hive.progress.stores import CHEST
from minehive_coop.hive.progress.wants import Want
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

MOST_AT_ONCE = 9
PER_ROW = 3
# Chests that touch would join, and bots could not walk between them.
SPACING = 2
IN_VIEW_BLOCKS = 24
PLACING_SECONDS = 3


def cells_for(count: int) -> list[tuple[int, int]]:
    """From the north-west corner."""
    return [(number % PER_ROW * SPACING, number // PER_ROW * SPACING) for number in range(count)]


async def put_up(goal_run: GoalRun, near: Position, for_order: int, for_spares: int) -> str:
    """Gives why not one could be put up, or else nothing."""
    are_for_user = ([True] * min(for_order, MOST_AT_ONCE - bool(for_spares)) + [False] * for_spares)[:MOST_AT_ONCE]
    made = await obtain(goal_run, Want({CHEST: len(are_for_user)}))
    if made.status != "done":
        return made.reason
    team = await goal_run.muster()
    if not (members := [member for member in team.members if member.name == made.holder]):
        return f"{made.holder} has left with them."
    team, bot = Team(members, team.version), members[0]
    place = (await goal_run.look(team, []))[bot.name].position
    if place.distance_to(near) > IN_VIEW_BLOCKS:
        walk = Go(position=near, within=IN_VIEW_BLOCKS / 2)
        step = Step(number=1, bot=bot.name, work=walk, after=[], estimate_seconds=2 * walk_seconds(place, near))
        await goal_run.carry_out([step], team)
        place = (await goal_run.look(team, []))[bot.name].position
    cells, reason = await _free_cells(goal_run, bot, near, len(are_for_user))
    if not cells:
        return reason
    works = [
        PlaceBlock(item=CHEST, position=at, is_for_user=flag) for at, flag in zip(cells, are_for_user, strict=False)
    ]
    seconds = PLACING_SECONDS + walk_seconds(place, cells[0])
    steps = [
        Step(number=number + 1, bot=bot.name, work=work, after=[number] * bool(number), estimate_seconds=seconds)
        for number, work in enumerate(works)
    ]
    records = await goal_run.carry_out(steps, team)
    return "" if records[0].status == "done" else step_history.last_mishap(records) or records[0].reason


async def _free_cells(goal_run: GoalRun, bot: Member, near: Position, count: int) -> tuple[list[Position], str]:
    """For as many of them as there is level ground for in one piece. With none, the reason."""
    async with goal_run.database.transaction() as connection:
        taken = [
            box_of(each) for each in (await site_rows.others(connection, goal_run.goal.id, goal_run.dimension)).values()
        ]
    bots = [member.name for member in (await goal_run.crew.roster()).members]
    reason = f"No bot could get to {near}."
    while count:
        cells = cells_for(count)
        size = Position(x=max(x for x, _ in cells) + 1, y=2, z=cells[-1][1] + 1)
        search = SiteSearch(agent=bot.ref, near=near, size=size, is_cleared=False, taken=taken, bots=bots)
        with suppress(Fault):  # the bot has just left or moved
            found = await goal_run.crew.find_site(bot, search)
            if corner := found.corner:
                return [Position(x=corner.x + x, y=corner.y, z=corner.z + z) for x, z in cells], ""
            reason = found.reason or reason
        count //= 2
    return [], reason
