"""A goal's progress in items and blocks, and the time left."""

from minehive_coop.hive.progress.figures import SECONDS_PER_BLOCK, carried, progress_of
from minehive_coop.hive.progress.plan_progress import StepRecord
from minehive_proto.basics import Position
from minehive_proto.hive.goal_progress import Progress
from minehive_proto.hive.goals import GoalSummary, Standing, Terms
from minehive_proto.hive.steps import Step
from minehive_proto.skills.building import PlaceBlock
from minehive_proto.skills.scouting import Explore

HERE = Position(x=0, y=64, z=0)
WORK = PlaceBlock(item="furnace")


def goal(items, **rest):
    usual = {"id": "g", "status": "running", "reason": "", "seconds": 60, "model_calls": 0, "tokens": 0}
    return GoalSummary(**usual | {"items": items, "agents": ["Ada", "Bob"], "holder": None} | rest)


def step(number, seconds, *, after=(), age=None, work=WORK, revision=1):
    planned = Step(number=number, bot="Ada", work=work, after=list(after), estimate_seconds=seconds)
    status = "waiting" if age is None else "running"
    return StepRecord(id="s", revision=revision, step=planned, status=status, reason="", data={}, age_seconds=age or 0)


def test_items_count_against_the_goal_and_the_time_left_is_the_longest_chain_of_steps():
    steps = [step(1, 30, age=10), step(2, 5, age=1), step(3, 100, after=[1, 2])]
    half = goal({"torch": 16, "stick": 4}, achieved={"torch": 8}, later_seconds=0)
    assert progress_of(half, steps).describe() == "8 of 20 items, about 2 min left"
    assert progress_of(half.model_copy(update={"later_seconds": 45}), steps).seconds_left == 165


def test_there_is_no_estimate_during_a_search_a_wait_or_a_part_of_the_goal():
    search = Explore(toward=HERE, blocks=["iron_ore"], animals=["cow"])
    assert search.describe().endswith("for iron_ore, cow")
    assert progress_of(goal({"torch": 1}, later_seconds=0), [step(1, 9, work=search)]).describe() == "0 of 1 item"
    assert progress_of(goal({"torch": 1}, later_seconds=0, status="queued"), [step(1, 9)]).seconds_left is None
    assert progress_of(goal({"torch": 1}), [step(1, 9)]).seconds_left is None


def test_a_building_counts_its_blocks_whatever_its_steps_have_done():
    hut = goal({"dirt": 72}, site=HERE, missing={"dirt": 72, "air": 4})
    assert progress_of(hut, []) == Progress(done=0, total=72, unit="blocks")
    assert progress_of(hut, [step(1, 100)]).seconds_left == 100 + 76 * SECONDS_PER_BLOCK / 2
    supplied = goal({"dirt": 72}, site=HERE, achieved={"dirt": 2}, missing={"dirt": 70}, carried={"dirt": 70})
    assert progress_of(supplied, []).seconds_left == 70 * SECONDS_PER_BLOCK / 2


def test_work_in_loads_is_taken_to_go_on_at_its_pace():
    tower = goal({"dirt": 4000}, site=HERE, seconds=6000, achieved={"dirt": 600}, carried={"dirt": 400})
    assert progress_of(tower, []).seconds_left == 18_000
    order = goal({"dirt": 4000}, in_chests=True, achieved={"dirt": 1000})
    assert progress_of(order, [step(1, 20), step(1, 30, revision=2)]).seconds_left == 180


def test_what_is_carried_is_counted_once():
    pockets = {"Ada": {"cobblestone": 5, "dirt": 9}, "Bob": {"cobblestone": 3}}
    standing = Standing(achieved={"cobblestone": 5}, missing={"cobblestone": 15})
    assert carried(standing, Terms(), pockets) == {"cobblestone": 3}
    assert carried(standing, Terms(chest=HERE), pockets) == {"cobblestone": 8}
