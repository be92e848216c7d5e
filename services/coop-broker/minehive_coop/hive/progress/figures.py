"""A goal's progress in items or blocks, and the time that it has left."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from minehive_coop.hive.progress import plan_progress
from minehive_coop.hive.progress.plan_progress import StepRecord
from minehive_game.families import counted
from minehive_proto.basics import Items
from minehive_proto.hive.goal_progress import Progress
from minehive_proto.hive.goals import GoalSummary, Standing, Terms
from minehive_proto.skills.building import Lay
from minehive_proto.skills.scouting import Explore
from minehive_proto.world.block_states import AIR

# For one bot, with its walking and its waits for the others.
SECONDS_PER_BLOCK = 1.5


def carried(standing: Standing, terms: Terms, inventories: Mapping[str, Items]) -> Items:
    """What is missing, but on its way. The bots of a large order are not looked at all together."""
    if terms.in_chests:
        return {}
    pockets = sum(map(Counter, inventories.values()), Counter[str]())
    if terms.chest or terms.player or terms.blueprint:
        return counted(standing.missing, pockets)
    achieved = Counter(standing.achieved)
    return dict(Counter(counted(achieved + Counter(standing.missing), pockets)) - achieved)


def progress_of(goal: GoalSummary, open_steps: Sequence[StepRecord]) -> Progress:
    """The total does not move, so what is in a building's way is no part of it."""
    is_building = bool(goal.site or goal.near)
    total = sum(goal.items.values())
    counts = total if goal.status == "done" else sum(goal.achieved.values())
    progress = Progress(done=min(counts, total), total=total, unit="blocks" if is_building else "items")
    is_searching = any(isinstance(record.step.work, Explore) for record in open_steps)
    if goal.status != "running" or goal.keep or is_searching:
        return progress
    left = _building(goal, progress, open_steps) if is_building else _items(goal, progress, open_steps)
    return progress.model_copy(update={"seconds_left": None if left is None else round(left, 1)})


def _items(goal: GoalSummary, progress: Progress, open_steps: Sequence[StepRecord]) -> float | None:
    if goal.in_chests:  # it is planned one load at a time
        return max(_in_hand(open_steps), _at_this_pace(goal, progress.done, progress.total)) if progress.done else None
    return _in_hand(open_steps) + goal.later_seconds if open_steps and goal.later_seconds is not None else None


def _building(goal: GoalSummary, progress: Progress, open_steps: Sequence[StepRecord]) -> float | None:
    """Materials are got a load at a time, so later loads are taken to come as fast as the earlier ones."""
    cells = progress.total - progress.done + (0 if goal.work else goal.missing.get(AIR.name, 0))
    laying = cells * SECONDS_PER_BLOCK / max(len(goal.agents), 1)
    got = progress.done + sum(goal.carried.values())
    if any(not isinstance(record.step.work, Lay) for record in open_steps):
        left = _in_hand(open_steps) + laying
    elif progress.done or goal.work or got >= progress.total:
        left = laying
    else:
        return None
    return max(left, _at_this_pace(goal, got, progress.total)) if progress.done else left


def _at_this_pace(goal: GoalSummary, got: int, total: int) -> float:
    return goal.seconds * max(total - got, 0) / got


def _in_hand(open_steps: Sequence[StepRecord]) -> float:
    """Several plans may run side by side."""
    plans = defaultdict[int, list[StepRecord]](list)
    for record in open_steps:
        plans[record.revision].append(record)
    return max(map(plan_progress.seconds_left, plans.values()), default=0)
