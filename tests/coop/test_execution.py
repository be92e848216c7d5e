"""The executor's decisions, from made-up steps."""

from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from minehive_coop.hive.execution.standing_goal import portions
from minehive_coop.hive.progress import plan_progress, step_history
from minehive_coop.hive.progress.wants import Want
from minehive_planner.problem import Plan
from minehive_proto.basics import Position
from minehive_proto.hive.steps import Step
from minehive_proto.skills.building import PlaceBlock
from minehive_proto.skills.chests import Store, Take
from minehive_proto.skills.gathering import Collect, Hunt
from minehive_proto.skills.giving import Deliver, Give
from minehive_proto.skills.making import Craft, Load, Unload
from minehive_proto.world.surroundings import Batch, Chest, Deposit, Furnace, Herd, Surroundings

HERE = Position(x=0, y=0, z=0)
FAR = Position(x=20, y=0, z=0)
CHOP = Collect(item="oak_log", count=1, blocks=["oak_log"], near=HERE)
LOAD = Load(item="raw_iron", count=3, result="iron_ingot", fuel={"coal": 1}, furnace=HERE)
UNLOAD = Unload(item="iron_ingot", count=3, furnace=HERE)


def record(number, status, work=CHOP, *, revision=1, bot="Ada", after=(), seconds=1, age=0, **data):
    step = Step(number=number, bot=bot, work=work, after=list(after), estimate_seconds=seconds)
    return plan_progress.StepRecord(
        id=str(number), revision=revision, step=step, status=status, reason="No way.", data=data, age_seconds=age
    )


def known(**things):
    return Surroundings(**{"deposits": [], "tables": []} | things)


@given(st.data())
def test_a_plan_runs_to_its_end_in_order_with_one_step_per_bot(data):
    plan = []
    for number in range(data.draw(st.integers(1, 8))):
        bot, other, _ = data.draw(st.permutations(["Ada", "Bob", "Cat"]))
        after = data.draw(st.sets(st.sampled_from(range(number)))) if number else ()
        work = data.draw(st.sampled_from([CHOP, Give(player=other, items={"stick": 1})]))
        plan.append(record(number, "waiting", work, bot=bot, after=after))

    def mark(changed, status):
        plan[changed.step.number] = changed.model_copy(update={"status": status})

    while any(step.status != "done" for step in plan):
        for ready in plan_progress.ready_steps(plan):
            assert all(plan[number].status == "done" for number in ready.step.after)
            mark(ready, "running")
        running = plan_progress.running(plan)
        assert max(Counter(bot for step in running for bot in step.step.bots).values()) == 1
        mark(data.draw(st.sampled_from(running)), "done")


def test_after_a_failure_the_others_gather_on_but_use_nothing_up():
    plan = [record(0, "failed"), record(1, "waiting", bot="Bob"), record(2, "waiting", LOAD, bot="Cat")]
    assert plan_progress.ready_steps([*plan, record(3, "waiting", after=[0])]) == [plan[1]]


def test_a_step_is_a_bots_last_when_no_other_of_its_steps_is_open():
    plan = [record(0, "done"), record(1, "waiting"), record(2, "waiting", bot="Bob"), record(3, "waiting", bot="Bob")]
    assert plan_progress.is_last_for("Ada", plan[1], plan)
    assert not plan_progress.is_last_for("Bob", plan[2], plan)


def test_a_place_is_avoided_after_a_failure_unless_it_was_the_bots_own():
    deposits = [Deposit(block="oak_log", count=4, position=position, cover=0) for position in (HERE, FAR)]
    world = known(deposits=deposits, chests=[Chest(position=HERE)], furnaces=[Furnace(block="furnace", position=HERE)])
    take = Take(chest=HERE, items={"coal": 1})
    failures = [record(0, "failed", work, code="no_path") for work in (CHOP, take, LOAD)]
    assert step_history.corrected(world, failures) == known(deposits=deposits[1:])
    assert step_history.corrected(world, [record(0, "failed", code="needs_tool"), record(1, "interrupted")]) == world


def test_what_is_left_in_a_furnace_is_remembered_until_it_is_fetched_or_gone():
    def batches(*past):
        return [furnace.batch for furnace in step_history.corrected(known(), past).furnaces]

    loaded = record(1, "done", LOAD, age=12)
    assert batches(loaded, record(2, "waiting", UNLOAD)) == [Batch(item="iron_ingot", count=3, seconds_left=18)]
    assert batches(loaded, record(2, "interrupted", UNLOAD, taken={"iron_ingot": 1}))[0].count == 2
    assert batches(loaded, record(2, "done", UNLOAD)) == batches(loaded, record(2, "failed", UNLOAD, code="gone")) == []
    assert batches(record(1, "failed", LOAD, code="in_use", contents={"raw_iron": 9})) == []


def test_a_furnace_that_a_step_placed_is_found_by_the_steps_after_it():
    load = record(2, "waiting", LOAD.model_copy(update={"furnace": None, "furnace_from": 1}))
    placed = record(1, "done", PlaceBlock(item="furnace"), position=FAR.model_dump())
    assert plan_progress.with_station(load.step, [placed, load]).work.furnace == FAR


def test_a_goal_is_given_up_after_three_fruitless_plans_but_not_for_interruptions():
    failures = [record(0, "failed", revision=revision) for revision in (1, 2, 3)]
    assert "Ada could not collect 1 oak_log: No way." in step_history.reason_to_give_up(failures)
    assert step_history.reason_to_give_up([*failures, record(1, "done", revision=2)]) is None
    assert step_history.reason_to_give_up([*failures, record(1, "failed", revision=3, gained={"oak_log": 1})]) is None
    assert step_history.reason_to_give_up([record(0, "interrupted", revision=n) for n in range(1, 60)]) is None
    cut_off = [record(0, "failed", revision=n, code="disconnected") for n in range(1, 60)]
    assert step_history.reason_to_give_up(cut_off) is None
    assert step_history.fair_tries([*cut_off, *failures]) == failures


def test_idle_bots_take_over_only_if_that_ends_the_goal_much_sooner():
    plan = [
        record(1, "running", seconds=70, age=10),
        record(2, "waiting", Give(player="Bob", items={"oak_log": 1}), after=[1], seconds=5),
    ]
    idle = plan_progress.idle_bots(plan, ["Ada", "Bob", "Cat"])
    assert (idle, plan_progress.seconds_left(plan)) == ({"Bob", "Cat"}, 65)
    assert (
        plan_progress.idle_bots([record(1, "running", seconds=70, age=10), record(2, "running", bot="Bob")], ["Bob"])
        == set()
    )
    assert plan_progress.idle_bots([record(1, "running", seconds=10)], ["Ada", "Bob"]) == set()
    assert plan_progress.idle_bots([record(1, "running", seconds=10, age=90)], ["Ada", "Bob"]) == {"Bob"}

    def is_taken(bot, seconds):
        fresh = Plan(steps=[record(1, "waiting", bot=bot).step], holder=None, estimate_seconds=seconds)
        return plan_progress.is_worth_changing(plan, idle, fresh)

    assert [is_taken("Cat", 40), is_taken("Cat", 60), is_taken("Ada", 40)] == [True, False, False]


def test_each_destination_counts_what_has_reached_it():
    held = {"Ada": {"torch": 3}, "Bob": {"torch": 2, "coal": 1}}
    goal = {"torch": 4, "coal": 1}
    assert Want({"torch": 4}).achieved(held, []) == {"torch": 3}
    assert Want(goal, holder="Bob").achieved(held, []) == {"torch": 2, "coal": 1}
    assert Want(goal, spread=True).verdict(held, []).status == "done"
    assert Want(goal, shares={"Ada": {"coal": 1}, "Bob": {"torch": 4}}).achieved(held, []) == {"torch": 2}
    past = [
        record(1, "done", Store(chest=HERE, items={"torch": 1})),
        record(2, "failed", Store(chest=HERE, items={"torch": 3}), stored={"torch": 2}),
        record(3, "done", Store(chest=FAR, items={"coal": 1})),
    ]
    assert Want(goal, chest=HERE).still_open(past).items == {"torch": 1, "coal": 1}
    lost = record(1, "failed", Deliver(player="Sam", items=goal), tossed=goal, received={"coal": 1})
    assert Want(goal, player="Sam").still_open([lost]).items == {"torch": 4}


def test_a_goal_ends_as_soon_as_its_own_chest_is_full():
    store = Store(chest=HERE, items={"bread": 5})
    past = [record(0, "failed", store, code="chest_full", stored={"bread": 2})]
    verdict = Want({"bread": 5}, chest=HERE).verdict({}, past)
    assert verdict.status == "failed"
    assert "no room for 3 bread" in verdict.reason
    assert Want({"bread": 5}, chest=FAR).verdict({}, past) is None
    assert step_history.corrected(known(chests=[Chest(position=HERE)]), past).chests == []


def test_a_standing_goal_tries_ever_smaller_portions():
    assert list(portions({"bread": 256, "cake": 1}, bots=1)) == [
        {"bread": 64, "cake": 1},
        *({"bread": count} for count in (64, 32, 16, 8, 4, 2, 1)),
        {"cake": 1},
    ]


def test_a_craft_that_falls_short_counts_as_a_failure():
    craft = Craft(item="stick", count=8, runs=2, grid=[["oak_planks"], ["oak_planks"]])
    failures = [record(0, "failed", craft, revision=revision, gained=4) for revision in (1, 2, 3)]
    assert "Ada could not craft 8 stick" in step_history.reason_to_give_up(failures)


def test_any_members_of_a_family_count_but_none_twice():
    want = Want({"any_log": 5, "oak_log": 2, "any_food": 2, "any_meat": 1})
    held = {"Ada": {"oak_log": 4, "birch_log": 2, "cooked_beef": 1, "bread": 2, "rotten_flesh": 9}}
    assert want.standing(held, []).missing == {"any_log": 1}
    held["Ada"]["cherry_log"] = 7
    assert want.verdict(held, []).reason == "Ada holds 4 oak_log, 2 birch_log, 1 cherry_log, 2 bread, 1 cooked_beef."


def test_a_flock_that_had_no_wool_is_passed_over_for_a_while_wherever_it_has_strayed():
    def herd(animal, x):
        return Herd(animal=animal, count=3, position=Position(x=x, y=64, z=0))

    herds = [herd("sheep", 15), herd("sheep", 90), herd("cow", 15)]
    hunt = Hunt(item="white_wool", count=2, animal="sheep", near=Position(x=0, y=64, z=0))

    def left(age):
        return step_history.corrected(known(herds=herds), [record(1, "failed", hunt, age=age, code="gone")]).herds

    assert (left(10), left(400)) == (herds[1:], herds)
