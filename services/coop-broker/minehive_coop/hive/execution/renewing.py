"""What a standing goal does so that its source lasts: it plants, and it breeds."""

from collections.abc import Iterator, Sequence

from minehive_coop.crew import Team
from minehive_coop.hive.execution.goal_run import GoalRun
from minehive_coop.hive.execution.item_goal import ItemGoal, obtain
from minehive_coop.hive.execution.planning import Outlook, find_plan
from minehive_coop.hive.progress import renewal, step_history
from minehive_coop.hive.progress.plan_progress import StepRecord
from minehive_coop.hive.progress.wants import Want
from minehive_game.plants import PLANTS, Plant
from minehive_planner.patience import Patience
from minehive_planner.problem import Impossible, Plan, Worker
from minehive_proto.basics import Items, Position
from minehive_proto.hive.steps import Step
from minehive_proto.skills.farming import Breed, Sow
from minehive_proto.skills.skill import AnySkill
from minehive_proto.world.surroundings import Herd

SECONDS_PER_SEED = 4
SECONDS_PER_PAIR = 30
PEN_SECONDS = 120


async def renew(goal_run: GoalRun, outlook: Outlook, lack: Impossible, chest: Position) -> str:
    """Returns what is worth waiting for, or nothing if the bots had better look further."""
    awaited = []
    for plant, wanted in renewal.plants_for(lack, outlook.workers):
        count = await widen(goal_run, plant, wanted, chest)
        if renewal.is_worth_waiting_for(plant, count, wanted):
            awaited.append(f"{plant.block} to ripen")
    for herd in renewal.herds_for(lack, outlook.known):
        if renewal.has_just_bred(herd, outlook.past) or await _breed(goal_run, herd, chest):
            awaited.append(f"the {herd.animal} herd at {herd.position} to grow")
    return f"Waiting for {' and for '.join(awaited)}." if awaited else ""


async def replant(goal_run: GoalRun, round_: Sequence[StepRecord], chest: Position) -> None:
    """A sapling for each tree that the round felled."""
    for plant, trees in renewal.felled(round_):
        await widen(goal_run, plant, renewal.MOST_TREES, chest, most_seeds=trees)


async def widen(
    goal_run: GoalRun, plant: Plant, wanted: int, chest: Position, most_seeds: int = renewal.SEEDS_PER_ROUND
) -> int:
    """Sows towards so many plants near the chest. Returns how many are growing then."""
    if not (outlook := await ItemGoal(goal_run, Want({plant.item: 1}, patience=Patience.FARMS)).survey()):
        return 0
    growing = sum(each.count for each in outlook.known.deposits if each.block == plant.own_plants)
    sowings = [record for record in outlook.past if isinstance(record.step.work, Sow)]
    if growing >= wanted or step_history.reason_to_give_up(sowings):
        return growing
    sower = max(outlook.workers, key=lambda worker: worker.inventory.get(plant.seed, 0))
    most = min(wanted - growing, max(most_seeds, sower.inventory.get(plant.seed, 0)))
    known = step_history.corrected(outlook.known, outlook.past)
    for sow in renewal.sowings(plant, most, known, chest):
        if await _fit_out(goal_run, outlook, sower, renewal.kit_for(plant, sow, sower)):
            done = await _do_by(goal_run, sower, sow, sow.near, SECONDS_PER_SEED * sow.count)
            return growing + (sow.result_of(done.data).sown if done else 0)
    return growing


async def _breed(goal_run: GoalRun, herd: Herd, chest: Position) -> bool:
    """Whether the herd will grow, if only once its fodder has."""
    food = renewal.FODDER[herd.animal]
    if not (outlook := await ItemGoal(goal_run, Want({food: 2}, patience=Patience.NONE)).survey(["any_log"])):
        return False
    keeper = max(outlook.workers, key=lambda worker: worker.inventory.get(food, 0))
    for pen in renewal.pens_for(herd, keeper, outlook.known, outlook.past):
        if await _fit_out(goal_run, outlook, keeper, pen.spends | {food: 2}):
            await _do_by(goal_run, keeper, pen, herd.position, PEN_SECONDS)
            outlook = await ItemGoal(goal_run, Want({food: 2}, patience=Patience.NONE)).survey() or outlook
            break
    for pairs in halvings(min(herd.count // 2, renewal.PAIRS_PER_ROUND)):
        work = Breed(animal=herd.animal, food=food, pairs=pairs, near=herd.position)
        if await _fit_out(goal_run, outlook, keeper, work.spends):
            done = await _do_by(goal_run, keeper, work, herd.position, SECONDS_PER_PAIR * pairs)
            return done is not None and done.status == "done"
    crop = next((plant for plant in PLANTS if plant.item == food), None)
    return crop is not None and await widen(goal_run, crop, renewal.FODDER_PLANTS, chest) > 0


def halvings(count: int) -> Iterator[int]:
    while count:
        yield count
        count //= 2


async def _fit_out(goal_run: GoalRun, outlook: Outlook, worker: Worker, items: Items) -> bool:
    """Only from what is in sight and ripe."""
    kit = Want(items, holder=worker.name, patience=Patience.NONE)
    is_possible = isinstance(await find_plan(goal_run.solver, kit, outlook), Plan)
    return is_possible and (await obtain(goal_run, kit)).status == "done"


async def _do_by(
    goal_run: GoalRun, worker: Worker, work: AnySkill, place: Position, seconds: float
) -> StepRecord | None:
    team = await goal_run.muster()
    members = [member for member in team.members if member.name == worker.name]
    return await do_nearest(goal_run, Team(members, team.version), work, place, seconds)


async def do_nearest(
    goal_run: GoalRun, team: Team, work: AnySkill, place: Position, seconds: float = 1
) -> StepRecord | None:
    """By the nearest bot that is free to."""
    seen = await goal_run.look(team, [])
    able = [name for name in team.allowed(work.command) if not seen[name].busy]
    if not able:
        return None
    distance, bot = min((seen[name].position.distance_to(place), name) for name in able)
    step = Step(number=1, bot=bot, work=work, after=[], estimate_seconds=round(seconds + distance / 2, 1))
    return (await goal_run.carry_out([step], team))[0]
