import random

import pytest

from minehive_game.plants import PLANTS
from minehive_planner.catalogue import useful_blocks
from minehive_planner.patience import Patience
from minehive_proto.world.surroundings import Deposit, Herd
from tests.planner.scenes import at, deposit, landscape, problem
from tests.planner.test_examples import GAME, TABLE, WOODS, crafted, kinds, refused, solved

GRASS = deposit("short_grass", 200, -8, 4)
RIPENING = 1400


def site(name, count=12, ripens_in=RIPENING, x=20):
    return Deposit(block=name, count=count, position=at(x, 9), cover=0, ripens_in=ripens_in)


def works(found, kind):
    return [step.work for step in found.steps if step.work.kind == kind]


BANK = site("watered ground for wheat")


def test_a_bot_sows_first_and_does_all_else_while_the_wheat_grows():
    land = [*landscape(random.Random(1)), GRASS, BANK]
    found = solved(problem({"bread": 1, "iron_pickaxe": 1}, {}, deposits=land))
    order = [step.work.kind for step in found.steps]
    assert order.index("sow") < order.index("load") < order.index("unload") < order.index("reap")
    assert 3 < works(found, "sow")[0].count < 9
    assert RIPENING < found.estimate_seconds < 1.2 * RIPENING
    assert works(found, "reap")[0].wait_seconds >= RIPENING


@pytest.mark.parametrize("bots", [1, 4])
def test_a_cake_from_empty_hands_takes_one_harvest(bots):
    land = [*landscape(random.Random(2)), GRASS, BANK, deposit("sugar_cane", 4, 30, 5)]
    herds = [Herd(animal=animal, count=3, position=at(-20, 10)) for animal in ("cow", "chicken")]
    found = solved(problem({"cake": 1}, *[{}] * bots, deposits=land, herds=herds))
    assert {"sow", "reap", "gatherEggs", "tend"} <= set(kinds(found))
    assert found.estimate_seconds < 1.3 * RIPENING


def test_what_is_ripe_comes_before_what_is_growing_and_that_before_new_ground():
    land = [*WOODS, GRASS, BANK, site("growing wheat", 6, x=60)]
    assert kinds(solved(problem({"wheat": 3}, {"wheat_seeds": 9, "wooden_hoe": 1}, deposits=land))) == {"reap": 1}
    assert kinds(solved(problem({"wheat": 3}, {}, deposits=[*land, deposit("wheat", 3, 150)]))) == {"harvest": 1}
    assert kinds(solved(problem({"wheat": 9}, {}, deposits=land)))["sow"] == 1


def test_bone_meal_replaces_the_wait_and_needs_no_water():
    held = {"wheat_seeds": 1, "wooden_hoe": 1, "bone_meal": 20}
    found = solved(problem({"wheat": 6}, held, deposits=[site("ground for wheat")], patience=Patience.NONE))
    assert found.estimate_seconds < 60
    assert (works(found, "sow")[0].count, works(found, "reap")[0].bone_meal) == (1, 18)


def test_a_dry_field_gets_a_bucket_of_water_and_is_otherwise_the_last_resort():
    held, land = {"wheat_seeds": 5, "wooden_hoe": 1}, [site("ground for wheat")]
    assert works(solved(problem({"wheat": 3}, held | {"water_bucket": 1}, deposits=land)), "sow")[0].water == "poured"
    assert "no free ground by water" in refused(problem({"wheat": 3}, held, deposits=land)).reason
    assert solved(problem({"wheat": 3}, held, deposits=land, patience=Patience.FARMS)).estimate_seconds > 2 * RIPENING


def test_a_few_carrots_become_many_and_none_stay_none():
    land = [site("watered ground for carrots")]
    found = solved(problem({"carrot": 12}, {"carrot": 4, "oak_planks": 4}, deposits=land, tables=TABLE))
    assert "wooden_hoe" in crafted(found) and works(found, "sow")[0].count == 4
    lack = refused(problem({"carrot": 12}, {"wooden_hoe": 1}, deposits=land))
    assert (lack.missing, lack.blocks) == ({"carrot": 12}, ["carrots"])
    assert "no carrot to sow" in lack.reason


@pytest.mark.parametrize("plant", PLANTS, ids=lambda plant: plant.block)
def test_every_plant_can_be_grown_but_what_grows_wild_only_with_patience(plant):
    land = [site(plant.free_ground), site(plant.watered_ground)]
    task = problem({plant.item: 8}, {plant.seed: 3, "stone_hoe": 1}, deposits=land, patience=Patience.FARMS)
    assert kinds(solved(task))["reap"]
    assert (plant.free_ground in useful_blocks(task.goal, GAME)) != plant.grows_wild
    if plant.grows_wild:
        refused(task.model_copy(update={"patience": Patience.CROPS}))


def test_berries_and_cocoa_are_picked():
    land = [deposit(block, 4, x) for x, block in enumerate(("sweet_berry_bush", "cave_vines_plant", "cocoa"))]
    found = solved(problem({"sweet_berries": 4, "glow_berries": 4, "brown_dye": 8}, {}, deposits=land))
    assert kinds(found)["harvest"] == 3


def test_a_pair_that_is_spared_is_milked_and_not_killed():
    herds = [Herd(animal="cow", count=3, position=at(9, 9), spared=2)]
    solved(problem({"beef": 1}, {}, herds=herds))
    assert refused(problem({"beef": 2}, {}, herds=herds)).animals[0] == "cow"
    solved(problem({"milk_bucket": 1}, {"bucket": 1}, herds=[herds[0].model_copy(update={"count": 2})]))


def test_fish_take_water_and_rods_enough_for_the_casts():
    land = [*WOODS, deposit("water", 9, 12)]
    found = solved(problem({"cooked_cod": 40}, {"string": 4, "furnace": 1, "coal": 5}, deposits=land, tables=TABLE))
    assert sum(work.count for work in works(found, "fish")) == 40
    assert "water" in refused(problem({"salmon": 1}, {"fishing_rod": 1})).blocks
