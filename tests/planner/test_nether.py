"""What is fetched from the Nether, and what a party takes there."""

import pytest

from minehive_game.data import load
from minehive_planner.availability import availability, describe
from minehive_planner.nether import cargo_for, kits
from minehive_planner.problem import Problem, Worker
from minehive_planner.solve import plan
from minehive_proto.basics import Position

GAME = load("1.21.4")


def cargo(goal, **held):
    worker = Worker(name="Ada", position=Position(x=0, y=64, z=0), inventory=held)
    return cargo_for(plan(Problem(goal=goal, workers=[worker], deposits=[], tables=[]), GAME))


def test_only_the_raw_items_that_are_lacking_are_fetched():
    assert cargo({"quartz_block": 2, "glowstone": 1, "torch": 4}, quartz=3) == {"quartz": 5, "glowstone_dust": 4}
    assert cargo({"crimson_door": 3}) == {"crimson_stem": 3}


@pytest.mark.parametrize("item", ["gold_nugget", "furnace", "flint", "stone_axe", "chest", "golden_carrot"])
def test_nobody_goes_there_for_what_the_overworld_has(item):
    assert cargo({item: 1}) == {}


def test_each_bot_takes_pickaxes_and_one_takes_the_portal():
    party = {"Ada": {}, "Bob": {"diamond_pickaxe": 1, "obsidian": 3}}
    assert kits({"quartz": 16}, party, GAME, with_frame=True) == {
        "Ada": {"stone_pickaxe": 2},
        "Bob": {"diamond_pickaxe": 1, "obsidian": 10, "cobblestone": 4, "flint_and_steel": 1},
    }
    assert kits({"quartz": 200}, party, GAME, with_frame=False)["Ada"] == {"stone_pickaxe": 3}
    assert kits({"ancient_debris": 1}, {"Ada": {}}, GAME, with_frame=False)["Ada"]["diamond_pickaxe"] == 1


def test_its_blocks_count_from_the_overworld_but_not_from_the_end():
    assert describe(availability(GAME)["soul_sand"].way) == "soul_sand in the Nether"
    assert availability(GAME)["comparator"].way
    assert availability(GAME, "the_end")["quartz"].reason == "it is found only in the Nether"


def test_no_party_is_sent_against_blazes():
    assert cargo({"blaze_rod": 4}) == {}
    assert "mobs that bots do not hunt" in availability(GAME)["blaze_rod"].reason
