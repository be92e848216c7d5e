"""The services' pure logic, with made-up senses and a virtual clock."""

from collections import Counter
from uuid import uuid3, uuid4

from hypothesis import given
from hypothesis import strategies as st

from minehive_brain.interpreting import read_items
from minehive_coop import progress
from minehive_gateway.placement import Host, Vigil, place
from minehive_gateway.roles import proves_identity
from minehive_proto.agents import Observation
from minehive_proto.basics import Position
from minehive_proto.steps import Step
from minehive_proto.surroundings import Deposit
from minehive_proto.works import Gather, Give

HERE = Position(x=0, y=0, z=0)
FAR = Position(x=20, y=0, z=0)


@given(st.integers(0, 30), st.lists(st.tuples(st.integers(0, 10), st.integers(1, 10)), max_size=4))
def test_agents_are_placed_in_order_for_as_long_as_there_is_room(count, sizes):
    hosts = [Host(str(number), *size) for number, size in enumerate(sizes)]
    agents = [f"bot{number}" for number in range(count)]
    room = {host.id: max(host.capacity - host.load, 0) for host in hosts}
    placed = place(agents, hosts)
    assert list(placed) == agents[: sum(room.values())]
    assert all(taken <= room[host] for host, taken in Counter(placed.values()).items())


def test_nothing_expires_until_a_whole_lease_was_watched():
    vigil = Vigil()
    assert [vigil.may_expire(now) for now in range(100, 108)] == [False] * 6 + [True] * 2
    vigil.interrupt()
    assert [vigil.may_expire(now) for now in range(108, 115)] == [False] * 6 + [True]
    assert not vigil.may_expire(130), "a gateway that was frozen heard nothing"


def test_only_an_account_proves_who_is_speaking():
    assert [proves_identity(str(id)) for id in (uuid4(), uuid3(uuid4(), "Owner1"), "x")] == [True, False, False]


def record(number, status, *, revision=1, bot="Ada", to=None, after=()):
    work = Give(to=to, items={"stick": 1}) if to else Gather(item="oak_log", count=1, blocks=["oak_log"], near=HERE)
    step = Step(number=number, bot=bot, work=work, after=list(after), estimate_seconds=1)
    return progress.StepRecord(id=str(number), revision=revision, step=step, status=status, reason="No way.", data={})


@given(st.data())
def test_a_plan_runs_to_its_end_in_order_with_one_step_per_bot(data):
    plan = []
    for number in range(data.draw(st.integers(1, 8))):
        bot, other, _ = data.draw(st.permutations(["Ada", "Bob", "Cat"]))
        after = data.draw(st.sets(st.sampled_from(range(number)))) if number else ()
        plan.append(record(number, "waiting", bot=bot, to=data.draw(st.sampled_from([None, other])), after=after))

    def mark(changed, status):
        plan[changed.step.number] = changed.model_copy(update={"status": status})

    while any(step.status != "done" for step in plan):
        for ready in progress.ready_steps(plan):
            assert all(plan[number].status == "done" for number in ready.step.after)
            mark(ready, "running")
        running = [step for step in plan if step.status == "running"]
        assert max(Counter(bot for step in running for bot in step.step.bots).values()) == 1
        mark(data.draw(st.sampled_from(running)), "done")


def test_after_a_failure_nothing_starts_and_the_place_is_avoided():
    plan = [record(0, "failed"), record(1, "waiting", bot="Bob")]
    assert progress.ready_steps(plan) == []
    deposits = [Deposit(block="oak_log", count=4, position=position, cover=0) for position in (HERE, FAR)]
    seen = {"Ada": Observation(position=HERE, inventory={}, deposits=deposits, tables=[])}
    assert progress.problem_from({"stick": 1}, seen, None, plan).deposits == deposits[1:]


def test_a_goal_is_given_up_after_three_fruitless_plans_but_not_for_interruptions():
    failures = [record(0, "failed", revision=revision) for revision in (1, 2, 3)]
    assert "Ada could not gather 1 oak_log: No way." in progress.reason_to_give_up(failures, 3)
    assert progress.reason_to_give_up([*failures, record(1, "done", revision=2)], 3) is None
    assert progress.reason_to_give_up([record(0, "interrupted", revision=n) for n in range(1, 40)], 39) is None


def test_no_part_of_a_goal_is_lost_in_reading_it():
    assert read_items('Sure: [{"oak_log": 1}, {"dirt": 2}]') == {"oak_log": 1, "dirt": 2}
    assert read_items('[{"oak_log": 1}, {"dirt": "some"}]') == {}
