"""Plain steps that several bots take at once."""

from collections.abc import Iterable, Mapping, Sequence

from minehive_coop.crew import Team
from minehive_coop.hive.execution.goal_run import GoalRun
from minehive_planner.timing import walk_seconds
from minehive_proto.agents.messages import Member, Observation
from minehive_proto.basics import Position
from minehive_proto.hive.steps import Step
from minehive_proto.skills.skill import AnySkill
from minehive_proto.skills.walking import Go

SECONDS_AT_A_CHEST = 6


async def walk_to(goal_run: GoalRun, team: Team, walkers: Sequence[Member], place: Position, within: float) -> None:
    seen = await goal_run.look(team, [])
    far = {member.name: at for member in walkers if (at := seen[member.name].position).distance_to(place) > within}
    work = Go(position=place, within=within)
    steps = [
        Step(number=number, bot=bot, work=work, after=[], estimate_seconds=2 * walk_seconds(at, place))
        for number, (bot, at) in enumerate(far.items(), start=1)
    ]
    if steps:
        await goal_run.carry_out(steps, team)


def chest_steps(works: Iterable[tuple[str, AnySkill]], seen: Mapping[str, Observation]) -> list[Step]:
    """Each bot takes its own in their order."""
    steps: list[Step] = []
    for bot, work in works:
        after = [step.number for step in steps if step.bot == bot][-1:]
        seconds = SECONDS_AT_A_CHEST + walk_seconds(seen[bot].position, work.station or seen[bot].position)
        steps.append(Step(number=len(steps) + 1, bot=bot, work=work, after=after, estimate_seconds=seconds))
    return steps
