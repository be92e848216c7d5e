"""When an idle bot looks after itself, with made-up senses and a virtual clock."""

import time
from collections import Counter

import pytest

from minehive_proto.basics import Place
from minehive_runtime.body_link.absence import Absence
from minehive_runtime.body_link.arbiter import Rank
from minehive_runtime.body_link.frames import Spawned
from minehive_runtime.modes.weapon_making import next_step
from tests.runtime.test_modes import HERE, Rig, hit_by, seen

NIGHT = {"time_of_day": 13000}
ARMED = {"inventory": {"stone_axe": 1}}
DUG_IN = {"sheltered": True}


async def left_alone(seconds, rig=None, **senses):
    rig = rig or Rig()
    await rig.tick()
    await rig.sense(**{"difficulty": "normal", "position": HERE} | senses)
    await rig.tick(seconds)
    return rig


@pytest.mark.parametrize(
    ("seconds", "senses", "skill"),
    [
        (1, NIGHT, "shelter"),
        (1, {"weather": "thunder"}, "shelter"),
        (99, NIGHT | {"difficulty": "peaceful"}, None),
        (99, NIGHT | {"game_mode": "creative"}, None),
        (99, NIGHT | {"position": HERE | {"dimension": "minecraft:the_nether"}}, None),
        (59, NIGHT | {"person_near": True}, None),
        (61, NIGHT | {"person_near": True}, "shelter"),
        (1, NIGHT | {"person_near": True, "monsters": [seen("zombie", 15)]}, "shelter"),
        (1, NIGHT | DUG_IN | {"drop": seen("bread", 4), "grave": HERE, "crowded": True}, "shelter"),
        (1, NIGHT | DUG_IN | {"food": 9, "prey": [seen("cow", 5)]}, "shelter"),
        (1, NIGHT | DUG_IN | {"food": 9, "foods": {"bread": 5}}, "shelter"),
        (1, DUG_IN, "leaveShelter"),
        (1, DUG_IN | {"lurker": 12}, "shelter"),
        (1, DUG_IN | {"lurker": 12, "time_of_day": 5000}, "leaveShelter"),
        (59, {}, None),
        (61, {}, "cutWood"),
        (61, {"person_near": True}, None),
        (181, {"person_near": True}, "cutWood"),
        (61, {"time_of_day": 11000}, None),
        (61, ARMED, "huntSpare"),
        (61, {"inventory": {"iron_sword": 1, "bread": 2}, "foods": {"bread": 5}}, None),
        (61, {"inventory": {"iron_sword": 1, "rotten_flesh": 9}, "foods": {"rotten_flesh": 4}}, "huntSpare"),
    ],
)
async def test_what_a_bot_does_after_its_login(seconds, senses, skill):
    assert (await left_alone(seconds, **senses)).skills == ([skill] if skill else [])


@pytest.mark.parametrize(
    ("senses", "searches"),
    [
        ({"time_of_day": 6000}, False),
        ({"time_of_day": 8000}, True),
        ({"time_of_day": 8000, "person_near": True}, False),
    ],
)
async def test_a_bot_walks_out_to_search_only_alone_and_in_the_afternoon(senses, searches):
    assert (await left_alone(181, **senses)).acts[0].args["searches"] is searches


async def test_a_profile_switches_each_off():
    rig = Rig(profile={"sheltering": False, "weapon_making": False, "food_gathering": False})
    assert (await left_alone(999, rig)).skills == (await left_alone(999, rig, **NIGHT)).skills == []


async def test_no_bot_forages_while_a_goal_counts_on_it():
    assert (await left_alone(999, Rig(reserved=["coal"]))).skills == []


@pytest.mark.parametrize("senses", [{}, NIGHT])
async def test_a_bot_with_an_order_stays(senses):
    rig = Rig()
    await rig.start("follow", label="!followPlayer", player="Sam", within=3)
    assert (await left_alone(999, rig, **senses)).skills == ["follow"]


@pytest.mark.parametrize("rank", [Rank.ORDER, Rank.STEP])
@pytest.mark.parametrize("senses", [{}, NIGHT])
async def test_a_job_takes_over_at_once_and_the_next_has_time_to_come(rank, senses):
    rig = await left_alone(61, **senses)
    assert len(rig.skills) == 1 and rig.reflexes.doing is None
    await rig.start("go", rank=rank, position=HERE)
    await rig.tick()
    await rig.end()
    await rig.tick(9)
    assert rig.skills[1:] == ["go"]


@pytest.mark.parametrize(
    ("senses", "profile", "errand"),
    [
        ({}, {}, ["cutWood"]),
        (ARMED, {}, ["huntSpare"]),
        (ARMED, {"food_gathering": False}, []),
        ({"monsters": [seen("creeper", 20)]}, {}, []),
        (NIGHT, {}, []),
    ],
)
async def test_a_guard_forages_near_its_post_on_a_quiet_day(senses, profile, errand):
    rig = Rig(profile=profile)
    await rig.start("keepWatch", label="!guard", player="Sam")
    await left_alone(1, rig, **{"time_of_day": 3000} | senses)
    assert rig.skills == ["keepWatch", *errand]
    assert all((act.args["radius"], act.args["searches"]) == (32, False) for act in rig.acts[1:])


async def test_a_bot_that_is_spoken_to_stops_foraging():
    rig = await left_alone(61)
    rig.reflexes.heed_call()
    await rig.settle()
    await rig.tick(59)
    assert (rig.skills, rig.arbiter.holder) == (["cutWood"], None)


@pytest.mark.parametrize("senses", [{}, ARMED])
async def test_a_bot_has_time_to_come_back_from_an_errand_that_took_too_long(senses):
    rig = await left_alone(61, **senses)
    rig.arbiter.holder.deadline = time.monotonic()
    await rig.end("timed_out")
    back = rig.acts[-1]
    assert back.skill == "go" and back.args["position"] == HERE and back.timeout_ms > 30_000


@pytest.mark.parametrize("senses", [{}, NIGHT])
@pytest.mark.parametrize(("x", "outcome"), [(9, None), (99, "The bot was teleported.")])
async def test_a_teleport_ends_an_errand_so_that_the_bot_does_not_walk_back(senses, x, outcome):
    rig = await left_alone(61, **senses)
    record = rig.reflexes.records[rig.arbiter.holder.label]
    await rig.sense(position=HERE | {"x": x})
    await rig.tick()
    assert (record.last and record.last.text) == outcome and "go" not in rig.skills


async def test_a_sheltered_bot_eats_and_fights_what_got_in():
    rig = await left_alone(1, **NIGHT, **DUG_IN)
    await rig.sense(food=9, foods={"bread": 5})
    await rig.tick()
    await rig.sense(hurt=hit_by("zombie"))
    assert rig.skills == ["shelter", "eat", "defend"]


async def test_a_sword_is_made_of_the_bots_own_wood_even_after_an_interruption():
    rig = await left_alone(61, inventory={"oak_log": 9})
    await rig.sense(inventory={"oak_log": 9, "birch_log": 1})
    await rig.end(gained={"birch_log": 1})
    rig.reflexes.heed_call()
    await rig.settle()
    await rig.tick(61)
    assert [act.args.get("grid") for act in rig.acts] == [None, [["birch_log"]], [["birch_log"]]]


@pytest.mark.parametrize(("has_table", "logs"), [(False, 2), (True, 1)])
def test_a_sword_takes_no_more_wood_than_it_must(has_table, logs):
    own, cut = Counter(), 0
    while not own["wooden_sword"]:
        step = next_step(own, has_table=has_table or own["crafting_table"] > 0)
        cut += step.kind == "cutWood"
        own.update(step.gains or [("oak_log", "birch_log")[cut % 2]])
        own.subtract(step.spends)
        assert min(own.values()) >= 0
    assert cut == logs


@pytest.mark.parametrize("rank", [Rank.ORDER, Rank.STEP])
async def test_a_bot_leaves_for_a_sleeper_and_goes_on_with_its_job(rank):
    rig = Rig()
    rig.notebook.update(places={"bed": Place(**HERE)})
    job = await rig.start("collect", rank=rank, blocks=["stone"], count=5)
    rig.progress = {"broken": 2, "rest": {"count": 3}}
    await rig.sense(bedtime=True, position=HERE)
    await rig.tick()
    await rig.end()
    await rig.tick(15)
    assert not rig.body.online and not job.done()
    await rig.sense(bedtime=False)
    rig.body.receive(Spawned(kind="spawned", bot="Ada"))
    await rig.settle()
    await rig.end()
    assert (rig.skills, rig.acts[-1].args["count"]) == (["collect", "stay", "stay", "collect"], 3)
    await rig.end(broken=3)
    assert (job.result().status, job.result().data["broken"]) == ("done", 5)


@pytest.mark.parametrize(
    ("places", "senses", "skill"),
    [
        ({"bed": HERE}, {}, "sleep"),
        ({"bed": HERE | {"x": 40}}, {}, "stay"),
        ({"home": HERE}, {}, "stay"),
        ({}, DUG_IN, "shelter"),
        ({"bed": HERE}, {"position": HERE | {"dimension": "minecraft:the_nether"}}, None),
    ],
)
async def test_a_bot_sleeps_only_in_the_bed_that_it_was_given(places, senses, skill):
    rig = Rig()
    rig.notebook.update(places={name: Place(**place) for name, place in places.items()})
    assert (await left_alone(1, rig, bedtime=True, **senses)).skills == ([skill] if skill else [])


async def test_a_bot_that_comes_back_too_early_stays_away_longer():
    absence, spells = Absence(), []
    for _ in range(5):
        absence.begin("")
        spells.append(absence.seconds)
        absence.end()
    assert spells == [15, 30, 60, 120, 120]
