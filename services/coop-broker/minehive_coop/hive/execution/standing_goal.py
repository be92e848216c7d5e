"""A standing goal works in rounds: count what its chest holds, add what can be had, and let the bots go."""

from collections.abc import Iterator

from minehive_coop.crew import Team
from minehive_coop.hive import stops
from minehive_coop.hive.execution.goal_run import GoalRun
from minehive_coop.hive.execution.item_goal import ItemGoal, obtain
from minehive_coop.hive.execution.planning import Outlook, find_plan
from minehive_coop.hive.progress import plan_progress, step_history
from minehive_coop.hive.progress.plan_progress import StepRecord
from minehive_coop.hive.progress.wants import Want
from minehive_coop.hive.records import goal_rows, step_rows
from minehive_coop.tables import goals
from minehive_planner.problem import Impossible, Plan
from minehive_proto.basics import Items, Position, describe_items
from minehive_proto.hive.goals import Standing
from minehive_proto.hive.steps import Step
from minehive_proto.skills.gathering import Sow
from minehive_proto.skills.scouting import Inspect
from minehive_proto.skills.skill import AnySkill

REST_SECONDS = 20
REST_AFTER_FAILURE_SECONDS = 60
# Of each item in one round, so that other goals get their turn.
PORTION_PER_BOT = 64
FIELD_PLANTS = 64
FIRST_SEEDS = 4
KEPT_PLANS = 50


async def refill(goal_run: GoalRun) -> None:
    chest = goal_run.goal.terms.chest
    assert chest
    team = await goal_run.muster()
    count = await _do(goal_run, team, Inspect(at=chest), chest) if team.members else None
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
        await step_rows.forget(connection, goal_run.goal.id, before=goal_run.revision - KEPT_PLANS, but=Sow.kind)
        await stops.readmit(connection, goal_run.goal.id)
        await goal_rows.rest(connection, goal_run.goal.id, reason, seconds)


def portions(deficit: Items, bots: int) -> Iterator[Items]:
    """Ever smaller parts of it, for when there is not enough for all."""
    whole = {item: min(count, PORTION_PER_BOT * bots) for item, count in deficit.items()}
    if len(whole) > 1:
        yield whole
    for item, count in whole.items():
        while count:
            yield {item: count}
            count //= 2


async def _top_up(goal_run: GoalRun, chest: Position, contents: Items) -> tuple[str, int]:
    """Returns what to tell, and how long to rest."""
    wanted = goal_run.goal.wanted
    deficit = plan_progress.missing(wanted, contents)
    await goal_run.report(Standing(achieved=plan_progress.missing(wanted, deficit), missing=deficit, advice=""))
    if not deficit:
        return f"The chest holds {describe_items(wanted)}.", REST_SECONDS
    if not (outlook := await ItemGoal(goal_run, Want(deficit, chest=chest)).survey()):
        return "None of its bots is free.", REST_SECONDS
    for portion in portions(deficit, len(outlook.seen)):
        plan = await find_plan(goal_run.solver, Want(portion, chest=chest), outlook)
        if isinstance(plan, Plan):
            break
    crops = outlook.team.game.crops
    if isinstance(plan, Impossible) and (crop := next((block for block in plan.blocks if block in crops), None)):
        await _widen_field(goal_run, outlook, crops[crop].seed, chest)
        return f"Waiting for {crop} to ripen near the chest.", REST_SECONDS
    verdict = await obtain(goal_run, Want(portion, chest=chest))
    return verdict.reason, 0 if verdict.status == "done" else REST_AFTER_FAILURE_SECONDS


async def _widen_field(goal_run: GoalRun, outlook: Outlook, seed: str, chest: Position) -> None:
    """Spare seeds are sown until the field has its size, or there is no room for more."""
    sowings = [record for record in outlook.past if isinstance(record.step.work, Sow)]
    room = FIELD_PLANTS - sum(record.step.work.spends.get(seed, 0) for record in sowings)
    sower = max(outlook.free_workers or outlook.workers, key=lambda worker: worker.inventory.get(seed, 0))
    count = min(room, sower.inventory.get(seed, 0) or (0 if sowings else FIRST_SEEDS))
    if count <= 0 or step_history.reason_to_give_up(sowings):
        return
    hoe = next((item for item in sower.inventory if item.endswith("_hoe")), "wooden_hoe")
    kit = Want({seed: count, hoe: 1}, holder=sower.name)
    outlook = await ItemGoal(goal_run, kit).survey() or outlook
    if (
        isinstance(await find_plan(goal_run.solver, kit, outlook), Plan)
        and (await obtain(goal_run, kit)).status == "done"
    ):
        team = await goal_run.muster()
        members = [member for member in team.members if member.name == sower.name]
        await _do(goal_run, Team(members, team.version), Sow(seed=seed, count=count, near=chest), chest, 2 * count)


async def _do(goal_run: GoalRun, team: Team, work: AnySkill, place: Position, seconds: float = 1) -> StepRecord | None:
    """By the nearest bot that is free to."""
    seen = await goal_run.look(team, [])
    able = [name for name in team.allowed(work.command) if not seen[name].busy]
    if not able:
        return None
    distance, bot = min((seen[name].position.distance_to(place), name) for name in able)
    step = Step(number=1, bot=bot, work=work, after=[], estimate_seconds=round(seconds + distance / 2, 1))
    return (await goal_run.carry_out([step], team))[0]
