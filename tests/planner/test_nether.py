"""What is fetched from the Nether, and what a party takes there."""

import pytest

from minehive_game.data import load
from minehive_planner.availability import availability, describe
from minehive_planner.nether import cargo_for, cover_for, kits, still_to_pack, takes_a_fight
from minehive_planner.problem import Problem, Worker
from minehive_planner.solve import plan
from minehive_proto.basics import Position
from minehive_proto.world.surroundings import Deposit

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


def test_a_party_for_blaze_rods_is_armed_and_fights_together():
    party = {"Ada": {"iron_axe": 1, "iron_pickaxe": 1}, "Bob": {"iron_pickaxe": 1}}
    packed = kits({"blaze_rod": 4}, party, GAME, with_frame=False)
    for bot, axe in (("Ada", "iron_axe"), ("Bob", "stone_axe")):
        assert {axe, "shield", "iron_chestplate", "iron_leggings"} < packed[bot].keys()
    assert takes_a_fight({"blaze_rod": 1, "quartz": 1}, GAME) and not takes_a_fight({"quartz": 1}, GAME)
    rock = {"Ada": {"tuff": 9, "cobblestone": 9}, "Bob": {"cobblestone": 3}}
    assert cover_for({"blaze_rod": 4}, rock, GAME) == {"Bob": {"cobblestone": 16}}
    assert cover_for({"quartz": 4}, rock, GAME) == {}
    here = Position(x=0, y=64, z=0)
    workers = [Worker(name=bot, position=here, inventory=kit) for bot, kit in packed.items()]
    spawner = Deposit(block="spawner", count=256, cover=0, position=Position(x=20, y=64, z=0))
    problem = Problem(goal={"blaze_rod": 4}, workers=workers, deposits=[spawner], tables=[], spread=True)
    steps = plan(problem, GAME).steps
    assert {(step.bot, step.work.kind, step.work.count) for step in steps} == {(bot, "besiege", 2) for bot in party}


def test_what_every_bot_has_packed_is_left_out_of_the_next_plan():
    packed = {"Ada": {"shield": 1, "iron_leggings": 1, "obsidian": 10}, "Bob": {"shield": 1, "iron_leggings": 1}}
    held = {"Ada": {"shield": 1, "iron_leggings": 1}, "Bob": {"iron_leggings": 1}}
    assert still_to_pack(packed, held) == {"Ada": {"shield": 1, "obsidian": 10}, "Bob": {"shield": 1}}
    assert still_to_pack(packed, packed) == {}
