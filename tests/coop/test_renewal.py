from minehive_coop.hive.progress import plan_progress, renewal, waiting
from minehive_coop.hive.progress.plan_progress import StepRecord
from minehive_game.plants import PLANTS
from minehive_planner.problem import Impossible, Worker
from minehive_proto.hive.steps import Step
from minehive_proto.skills.farming import Breed, Reap
from minehive_proto.skills.gathering import Collect
from minehive_proto.world.surroundings import Deposit, Herd, Surroundings
from tests.planner.scenes import at, deposit

PLANT = {plant.block: plant for plant in PLANTS}


def step(work):
    return Step(number=1, bot="Ada", work=work, after=[], estimate_seconds=5)


def done(work, age=0, **data):
    return StepRecord(id="1", revision=1, step=step(work), status="done", reason="", data=data, age_seconds=age)


def holding(**items):
    return [Worker(name="Ada", position=at(0, 0), inventory=items)]


def test_a_reaping_has_time_to_wait_even_if_the_plan_expects_ripe_plants():
    work = Reap(item="wheat", count=3, block="wheat", field=at(0, 0), seconds=1500)
    assert plan_progress.seconds_allowed(step(work)) > 3 * 1500


def test_roots_and_a_pair_are_spared():
    cane = Deposit(block="sugar_cane", count=7, roots=3, position=at(0, 0), cover=0)
    herds = [Herd(animal="cow", count=count, position=at(x, 0)) for count, x in ((1, 99), (1, 20), (2, 0))]
    known = waiting.with_sources_spared(Surroundings(deposits=[cane], tables=[], herds=herds))
    assert (known.deposits[0].count, [(herd.count, herd.spared) for herd in known.herds]) == (4, [(3, 2), (1, 1)])


def test_a_field_is_as_large_as_the_lack_within_limits_and_a_tree_needs_a_sapling_in_hand():
    sources = {"wheat": ["wheat"], "sugar_cane": ["sugar_cane"], "oak_log": ["oak_log", "birch_log"]}
    lack = Impossible(missing={"wheat": 500, "sugar_cane": 1, "oak_log": 40}, reason="", sources=sources)
    found = {plant.block: size for plant, size in renewal.plants_for(lack, holding(birch_sapling=1))}
    assert found == {"wheat": 64, "sugar_cane": 4, "birch_log": 10}


def test_sowing_tries_the_bank_nearest_the_chest_then_a_bucket_then_dry_ground():
    names = [("watered ground for wheat", 40), ("watered ground for wheat", 20), ("ground for wheat", 15)]
    known = Surroundings(deposits=[deposit(name, 9, x) for name, x in names], tables=[])
    tries = [(sow.water, sow.near.x, sow.count) for sow in renewal.sowings(PLANT["wheat"], 16, known, at(0, 0))]
    assert tries[:4] == [("near", 20, 16), ("near", 20, 4), ("near", 20, 1), ("poured", 15, 16)]
    assert tries[-1] == ("any", 15, 1)


def test_a_sapling_is_owed_for_each_tree():
    round_ = [done(Collect(blocks=["birch_log"], item="birch_log", count=9), gained={"birch_log": 9, "dirt": 4})]
    assert list(renewal.felled(round_)) == [(PLANT["birch_log"], 3)]


def test_the_largest_herd_is_bred_once_its_parents_have_rested():
    herds = [Herd(animal=animal, count=n, position=at(n, 0)) for animal, n in (("cow", 2), ("cow", 3), ("pig", 1))]
    lack = Impossible(missing={}, reason="", animals=["cow", "pig", "rabbit"])
    assert list(renewal.herds_for(lack, Surroundings(deposits=[], tables=[], herds=herds))) == [herds[1]]
    work = Breed(animal="cow", food="wheat", pairs=1, near=at(0, 0))
    assert [renewal.has_just_bred(herds[1], [done(work, age)]) for age in (100, 400)] == [True, False]


def test_a_herd_gets_one_pen_of_the_wood_at_hand():
    herd, (keeper,) = Herd(animal="cow", count=2, position=at(0, 0)), holding(birch_planks=3, wheat=9)
    known = Surroundings(deposits=[Deposit(block="oak_log", count=9, position=at(5, 0), cover=0)], tables=[])
    assert [pen.gate for pen in renewal.pens_for(herd, keeper, known, [])] == ["birch_fence_gate", "oak_fence_gate"]
    assert not list(renewal.pens_for(herd.model_copy(update={"is_kept": True}), keeper, known, []))
