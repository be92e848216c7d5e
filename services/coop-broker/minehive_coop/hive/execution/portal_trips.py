"""Takes a goal's bots to a portal and through it. One that fails does not keep the others back."""

from collections.abc import Mapping, Sequence

from minehive_coop.crew import Team
from minehive_coop.hive.execution.goal_run import GoalRun
from minehive_coop.hive.progress import step_history
from minehive_proto.basics import OVERWORLD, Position
from minehive_proto.hive.steps import Step
from minehive_proto.skills.handling import Equip
from minehive_proto.skills.portals import BuildPortal, Cross
from minehive_proto.skills.skill import AnySkill
from minehive_proto.skills.walking import Go

SECONDS_PER_BLOCK = 0.5
SECONDS_PER_LEVEL = 1.5
CROSSING_SECONDS = 20
DRESSING_SECONDS = 1
# With the climb out of the mine that the obsidian came from.
BUILDING_SECONDS = 150
MEETING_BLOCKS = 6
# How often a step is given again that was called off because another bot's had failed.
ROUNDS = 4

Errands = Mapping[str, tuple[AnySkill, float]]
"""For each bot, its work and the seconds that this should take."""


async def build(goal_run: GoalRun, team: Team, builder: str) -> str:
    """Returns what went wrong, if anything."""
    return (await _each(goal_run, team, {builder: (BuildPortal(), BUILDING_SECONDS)})).get(builder, "")


async def dress(goal_run: GoalRun, team: Team, pieces: Mapping[str, Sequence[str]]) -> None:
    """No mode puts on what a goal has made."""
    for turn in range(max(map(len, pieces.values()), default=0)):
        errands = {bot: (Equip(item=items[turn]), DRESSING_SECONDS) for bot, items in pieces.items() if items[turn:]}
        await _each(goal_run, team, errands)
    goal_run.supplies.update(*pieces.values())


async def set_out(goal_run: GoalRun, team: Team, places: Mapping[str, Position], portal: Position) -> dict[str, str]:
    """They meet first, since one that waited long at the far end would go home. Returns why any stayed behind."""
    meet = Go(position=portal, within=MEETING_BLOCKS)
    walks = {bot: (meet, _walk(at, portal)) for bot, at in places.items() if at.distance_to(portal) > 4 * meet.within}
    absent = await _each(goal_run, team, walks)
    cross = Cross(to="the_nether", portal=portal), CROSSING_SECONDS
    return absent | await _each(goal_run, team, {bot: cross for bot in places if bot not in absent})


async def call_home(goal_run: GoalRun) -> dict[str, str]:
    """Those that visit the Nether, as for an earlier goal. Returns why any are still there."""
    if goal_run.dimension != OVERWORLD:
        return {}
    team = await goal_run.online()
    reports = await goal_run.crew.reports(team.members)
    errands = {
        each.name: (Cross(to="overworld", portal=portal.bare), CROSSING_SECONDS + _walk(place, portal))
        for each in reports
        if (portal := each.way_home) and (place := each.vitals.position) and not each.holdup
    }
    with goal_run.in_nether(errands):
        return await _each(goal_run, team, errands)


def _walk(start: Position, end: Position) -> float:
    return start.distance_to(end) * SECONDS_PER_BLOCK + abs(end.y - start.y) * SECONDS_PER_LEVEL


async def _each(goal_run: GoalRun, team: Team, errands: Errands) -> dict[str, str]:
    """Returns the mishap of each bot that did not get its work done."""
    left, mishaps = dict(errands), dict[str, str]()
    for _ in range(ROUNDS):
        if not left:
            break
        steps = [
            Step(number=number, bot=bot, work=work, after=[], estimate_seconds=round(seconds, 1))
            for number, (bot, (work, seconds)) in enumerate(left.items(), 1)
        ]
        for record in await goal_run.carry_out(steps, team):
            if mishap := step_history.last_mishap([record]):
                mishaps[record.step.bot] = mishap
            if mishap or record.status == "done":
                del left[record.step.bot]
    return mishaps | {bot: f"{bot} was interrupted, and did not {work.describe()}." for bot, (work, _) in left.items()}
