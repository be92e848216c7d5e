"""Ways that use one thing on another."""

import pytest

from minehive_game.data import load
from minehive_planner.catalogue import tools_for
from minehive_proto.world.surroundings import Herd
from tests.planner.scenes import at, deposit, problem
from tests.planner.test_examples import GAME, TABLE, WOODS, crafted, kinds, refused, solved

WATER = deposit("water", 8, -9, 4)
LAVA = deposit("lava", 20, 20, 20)
LAND = [
    *WOODS,
    WATER,
    LAVA,
    deposit("powder_snow", 5, -20, 9),
    deposit("diamond_ore", 5, 3, 3, 60),
    deposit("sand", 64, -11, 4),
    deposit("dirt", 64, 1, 4),
    deposit("pumpkin", 4, 9, 9),
    deposit("poppy", 6, 7, -3),
    deposit("bee_nest", 3, 12, 1),
    deposit("oak_leaves", 256, 6, 2),
    deposit("vine", 9, 14, 2),
]
COD = [Herd(animal="cod", count=2, position=at(-12, 4))]


@pytest.mark.parametrize(
    ("item", "count", "skill"),
    [
        ("water_bucket", 2, "scoop"),
        ("lava_bucket", 1, "scoop"),
        ("powder_snow_bucket", 1, "scoop"),
        ("cod_bucket", 2, "tend"),
        ("obsidian", 10, "cast"),
        ("red_concrete", 20, "harden"),
        ("mud", 5, "soak"),
        ("jack_o_lantern", 2, "treat"),
        ("honeycomb_block", 1, "takeHoney"),
        ("honey_bottle", 2, "takeHoney"),
        ("bone_meal", 2, "compost"),
        ("vine", 3, "collect"),
        ("oak_sapling", 4, "collect"),
        ("apple", 1, "collect"),
    ],
)
def test_it_is_planned_from_empty_hands(item, count, skill):
    assert kinds(solved(problem({item: count}, {}, {}, deposits=LAND, herds=COD)))[skill]


@pytest.mark.parametrize("version", ["1.20.1", "26.1"])
def test_other_versions_have_these_ways_too(version):
    held = {"bucket": 1, "diamond_pickaxe": 1, "blue_concrete_powder": 2, "shears": 1}
    found = solved(problem({"obsidian": 1, "blue_concrete": 2, "oak_leaves": 1}, held, deposits=LAND), load(version))
    assert kinds(found) == {"scoop": 1, "cast": 1, "harden": 1, "collect": 1}


def test_one_bucket_of_water_casts_all_the_obsidian_and_is_kept_for_it():
    found = solved(problem({"obsidian": 10}, {"diamond_pickaxe": 1, "bucket": 5}, deposits=LAND))
    assert [(step.work.kind, step.work.count) for step in found.steps] == [("scoop", 1), ("cast", 10)]
    assert "water_bucket" in tools_for(found.steps[1].work, GAME)


def test_what_is_carried_may_come_from_another_bot():
    found = solved(problem({"obsidian": 2}, {"diamond_pickaxe": 1}, {"water_bucket": 1}, deposits=[LAVA]))
    assert kinds(found) == {"give": 1, "cast": 1}


def test_a_refusal_names_what_to_look_for():
    assert refused(problem({"red_concrete": 1}, {"red_concrete_powder": 1, "stone_pickaxe": 1})).blocks == ["water"]
    assert "lava" in refused(problem({"obsidian": 1}, {"water_bucket": 1, "diamond_pickaxe": 1})).blocks
    lack = refused(problem({"red_concrete": 1}, {"stone_pickaxe": 1, "sand": 4, "gravel": 4}, deposits=[WATER]))
    assert "red_concrete" not in lack.missing
    assert "oak_leaves" in refused(problem({"apple": 1}, {})).blocks


def test_sticks_are_not_shaken_out_of_leaves():
    refused(problem({"stick": 1}, {}, deposits=[deposit("oak_leaves", 256)]))


def test_a_sheep_is_dyed_before_it_is_shorn():
    sheep = [Herd(animal="sheep", count=4, position=at(5, 5))]
    found = solved(problem({"red_wool": 4}, {"shears": 1, "red_dye": 2}, herds=sheep, tables=TABLE))
    assert (kinds(found), crafted(found)) == ({"dye": 1}, [])


def test_one_tall_flower_gives_many_with_bone_meal():
    assert kinds(solved(problem({"lilac": 5}, {"bone_meal": 5}, deposits=[deposit("lilac", 2)])))["propagate"]


def test_aged_copper_is_scraped_back():
    held = {"waxed_oxidized_copper": 1, "stone_axe": 1, "stone_pickaxe": 1}
    assert kinds(solved(problem({"weathered_copper": 1}, held))) == {"treat": 2}
