"""Gets a trapped bot out: another brings it what it lacks, or digs it a way."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from minehive_coop.hive.execution.goal_run import GoalRun
from minehive_coop.hive.execution.planning import Outlook, find_plan
from minehive_coop.hive.progress import plan_progress, struggles
from minehive_coop.hive.progress.plan_progress import StepRecord
from minehive_coop.hive.progress.wants import GoalEnding, Want
from minehive_planner import timing
from minehive_planner.problem import Plan, Worker
from minehive_proto.basics import Items
from minehive_proto.skills.gathering import DigOut
from minehive_proto.skills.giving import Give
from minehive_proto.world.circumstances import Trap
from minehive_proto.world.measures import SCAFFOLD

TRIES_PER_BOT = 2
HELPERS_ASKED = 2
# A helper that would need longer to get its tools stays with the goal.
MOST_PREPARING_SECONDS = 300
SECONDS_PER_BLOCK = 5


def remedy(bot: str, trap: Trap, held: Items) -> tuple[Items, Give | DigOut] | None:
    """What a helper must hold, and what it then does. It keeps as much as it gives, so as to get out again."""
    if trap.blocks:
        tools = [tool for tool in trap.pickaxes if tool in held][-1:] or trap.pickaxes[:1]
        return dict.fromkeys(tools, 1), DigOut(player=bot, blocks=trap.blocks)
    if trap.pickaxes:
        gift, *better = trap.pickaxes
        return {gift: 1 if held.keys() & better else 2}, Give(player=bot, items={gift: 1})
    if trap.lacks:
        return {item: 2 * count for item, count in trap.lacks.items()}, Give(player=bot, items=trap.lacks)
    return None


def with_traps_told(ending: GoalEnding, outlook: Outlook) -> GoalEnding:
    """A team that has done its work within four walls is not stuck."""
    if ending.status == "done" and len(outlook.traps) == len(outlook.seen):
        return ending
    told = (f"{bot} is stuck at {outlook.seen[bot].position}: {trap.reason}." for bot, trap in outlook.traps.items())
    return replace(ending, reason=" ".join([ending.reason, *told]))


class Rescues:
    """Those of one goal. A broker that takes the goal over starts afresh."""

    def __init__(self, goal_run: GoalRun) -> None:
        self._goal_run = goal_run
        self._tries = Counter[str]()
        self._trapped_until: dict[str, int] = {}

    def excusing(self, past: Sequence[StepRecord]) -> list[StepRecord]:
        """Without the failures of the bots that have been helped since."""
        return struggles.excusing(past, self._trapped_until)

    async def help_one(self, outlook: Outlook) -> bool:
        """False if there is nobody to help, or no way to."""
        for bot, trap in outlook.traps.items():
            if self._tries[bot] < TRIES_PER_BOT and not outlook.seen[bot].busy:
                self._tries[bot] += 1
                if await self._help(bot, trap, outlook):
                    return True
        return False

    async def _help(self, bot: str, trap: Trap, outlook: Outlook) -> bool:
        goal_run, place = self._goal_run, outlook.seen[bot].position
        others = outlook.without(outlook.traps)
        for helper, kit, work in _helpers(bot, trap, others.free_workers, outlook):
            plan = await find_plan(goal_run.solver, Want(kit, holder=helper.name), others)
            if not isinstance(plan, Plan) or plan.estimate_seconds > MOST_PREPARING_SECONDS:
                continue
            way = helper.position.distance_to(place) * timing.TUNNEL_SECONDS
            steps = plan_progress.followed_by(plan.steps, helper.name, work, way + len(trap.blocks) * SECONDS_PER_BLOCK)
            if not plan_progress.blocked_step(steps, outlook.team.members):
                records = await goal_run.carry_out(
                    steps, outlook.team, to_use=kit, unkept=[SCAFFOLD]
                )  # it is to be climbed on
                if not plan_progress.is_upset(records):
                    self._trapped_until[bot] = goal_run.revision
                return True
        return False


def _helpers(
    bot: str, trap: Trap, workers: list[Worker], outlook: Outlook
) -> Iterator[tuple[Worker, Items, Give | DigOut]]:
    """Those that hold all that it takes come first, and then the nearest."""
    offers = [(worker, *found) for worker in workers if (found := remedy(bot, trap, worker.inventory))]
    place = outlook.seen[bot].position
    offers.sort(key=lambda o: (bool(plan_progress.missing(o[1], o[0].inventory)), o[0].position.distance_to(place)))
    yield from offers[:HELPERS_ASKED]
