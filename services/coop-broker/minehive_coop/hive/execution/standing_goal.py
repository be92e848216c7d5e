"""A standing goal works in rounds: count what its chest holds, add what can be had, and let the bots go."""

from collections.abc import Iterator

from minehive_coop.hive import stops
from minehive_coop.hive.execution import renewing
from minehive_coop.hive.execution.goal_run import GoalRun
from minehive_coop.hive.execution.item_goal import ItemGoal, obtain
from minehive_coop.hive.execution.planning import Outlook, find_plan
from minehive_coop.hive.progress import plan_progress
from minehive_coop.hive.progress.wants import Want
from minehive_coop.hive.records import goal_rows, step_rows
from minehive_coop.tables import goals
from minehive_planner.nether import cargo_for
from minehive_planner.patience import Patience
from minehive_planner.problem import Impossible, Plan
from minehive_proto.basics import Items, Position, describe_items
from minehive_proto.hive.goals import Standing
from minehive_proto.skills.scouting import Inspect

REST_SECONDS = 20
REST_AFTER_FAILURE_SECONDS = 60
# Of each item in one round, so that other goals get their turn.
PORTION_PER_BOT = 64
ROUND_SECONDS = 900
KEPT_PLANS = 50


async def refill(goal_run: GoalRun) -> None:
    chest = goal_run.goal.terms.chest
    assert chest
    team = await goal_run.muster()
    count = await renewing.do_nearest(goal_run, team, Inspect(at=chest), chest) if team.members else None
    if count and count.code == "gone":
        async with goal_run.fenced() as connection:
            await goal_rows.end(connection, goals.c.id == goal_run.goal.id, "failed", f"There is no chest at {chest}.")
        return
    if count is None:
        reason, seconds = "None of its bots is free.", REST_SECONDS
    elif count.status != "done":
        reason, seconds = f"{count.step.bot} could not look into the chest: {count.reason}", REST_SECONDS
    else:
        reason, seconds = await _top_up(goal_run, chest, count.data["contents"])
    async with goal_run.fenced() as connection:
        await step_rows.drop_waiting(connection, goal_run.goal.id)
        await step_rows.forget(connection, goal_run.goal.id, before=goal_run.revision - KEPT_PLANS)
        await stops.readmit(connection, goal_run.goal.id)
        await goal_rows.rest(connection, goal_run.goal.id, reason, seconds)


def portions(deficit: Items, bots: int) -> Iterator[Items]:
    """Ever smaller parts of it, for when there is not enough for all."""
    whole = {item: min(count, PORTION_PER_BOT * bots) for item, count in deficit.items()}
    if len(whole) > 1:
        yield whole
    for item, count in whole.items():
        yield from ({item: part} for part in renewing.halvings(count))


async def _top_up(goal_run: GoalRun, chest: Position, contents: Items) -> tuple[str, int]:
    """Returns what to tell, and how long to rest."""
    wanted = goal_run.goal.wanted
    deficit = plan_progress.missing(wanted, contents)
    await goal_run.report(Standing(achieved=plan_progress.missing(wanted, deficit), missing=deficit, advice=""))
    if not deficit:
        return f"The chest holds {describe_items(wanted)}.", REST_SECONDS
    if not (outlook := await ItemGoal(goal_run, _want(deficit, chest)).survey()):
        return "None of its bots is free.", REST_SECONDS
    whole = next(portions(deficit, len(outlook.seen)))
    answer = await find_plan(goal_run.solver, _want(whole, chest), outlook)
    awaited = ""
    if isinstance(answer, Impossible):
        awaited = await renewing.renew(goal_run, outlook, answer, chest)
        outlook = await ItemGoal(goal_run, _want(deficit, chest)).survey() or outlook
    portion, is_possible = await _largest_portion(goal_run, outlook, deficit, chest)
    if awaited and not is_possible:
        return awaited, REST_SECONDS
    since = goal_run.revision + 1
    verdict = await obtain(goal_run, _want(portion, chest))
    await renewing.replant(goal_run, await goal_run.past(since), chest)
    return verdict.reason, 0 if verdict.status == "done" else REST_AFTER_FAILURE_SECONDS


def _want(items: Items, chest: Position) -> Want:
    """Plants grow between the rounds, when the bots are free for other goals."""
    return Want(items, chest=chest, patience=Patience.NONE)


async def _largest_portion(goal_run: GoalRun, outlook: Outlook, deficit: Items, chest: Position) -> tuple[Items, bool]:
    """That one round can get, and whether there is any. If not, it is the one to search for."""
    for portion in portions(deficit, len(outlook.seen)):
        plan = await find_plan(goal_run.solver, _want(portion, chest), outlook)
        if isinstance(plan, Plan) and (plan.estimate_seconds < ROUND_SECONDS or sum(portion.values()) == 1):
            return portion, True
        if isinstance(plan, Impossible) and cargo_for(plan) and not plan.is_hopeless:
            return portion, False  # a trip to the Nether is as long for one as for all
    return portion, False
