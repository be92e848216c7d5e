"""What a refusal sends the bots looking for, when several recipes would do."""

from random import Random

from minehive_game.data import load
from minehive_planner.catalogue import useful_blocks
from minehive_planner.solve import plan
from minehive_proto.world.surroundings import Deposit
from tests.planner.scenes import at, deposit, landscape, problem

GAME = load("1.21.4")
LAND = [*landscape(Random(1)), deposit("oak_leaves", 400), deposit("short_grass", 200, 9)]


def test_gray_dye_asks_for_a_squid_and_would_also_take_an_eyeblossom():
    lack = plan(problem({"gray_dye": 1}, {}, deposits=LAND), GAME)
    assert (lack.missing, lack.animals) == ({"ink_sac": 1}, ["squid"])
    assert "closed_eyeblossom" in lack.other_blocks


def test_any_red_flower_will_do_and_no_other_colour():
    lack = plan(problem({"red_carpet": 1}, {"white_wool": 2}, deposits=LAND), GAME)
    sought = {*lack.blocks, *lack.other_blocks}
    assert "beetroot" not in lack.missing
    assert {"poppy", "red_tulip", "rose_bush", "beetroots"} <= sought
    assert sought.isdisjoint({"dandelion", "cactus", "oak_log"})


def test_too_few_poppies_may_be_made_up_for_with_roses():
    lack = plan(problem({"red_dye": 3}, {}, deposits=[*LAND, deposit("poppy", 2)]), GAME)
    assert lack.blocks == ["poppy"] and "rose_bush" in lack.other_blocks


def test_wheat_for_a_hay_bale_is_fertilised_with_leaves_and_not_waited_for():
    ground = Deposit(block="ground for wheat", count=64, position=at(8, 8), cover=0, ripens_in=1500)
    leaves = deposit("birch_leaves", 400, -6)
    answer = plan(problem({"hay_block": 1}, {}, deposits=[*LAND, leaves, ground, deposit("water", 9)]), GAME)
    assert answer.estimate_seconds < 1000


def test_a_bot_takes_a_stone_pickaxe_for_the_rock_above_what_comes_loose_by_hand():
    def crafted(cover):
        land = [*landscape(Random(1))[:32], deposit("clay", 30, cover=cover)]
        steps = plan(problem({"clay_ball": 4}, {}, deposits=land), GAME).steps
        return {item for step in steps for item in step.work.gains}

    assert "stone_pickaxe" in crafted(70) and crafted(0) == {"clay_ball"}
    assert {"oak_log", "stone"} <= set(useful_blocks({"amethyst_shard": 1}, GAME))
