"""Blocks that only Silk Touch keeps whole."""

import random

from minehive_game.data import load
from minehive_planner.solve import plan
from tests.planner.scenes import deposit, landscape, problem
from tests.planner.simulator import check

GAME = load("1.21.4")
LAND = [*landscape(random.Random(1)), deposit("grass_block", 40)]


def planned(goal, **more):
    task = problem(goal, {}, {}, deposits=LAND, **more)
    task.workers[1] = task.workers[1].model_copy(update={"has_silk_touch": True})
    found = plan(task, GAME)
    check(found, task, GAME, random.Random(1))
    return found.steps


def test_the_bot_that_has_silk_touch_digs_for_the_one_that_has_not():
    steps = planned({"grass_block": 3, "coal_ore": 1}, holder="Bot0")
    assert {(step.bot, step.work.kind) for step in steps if step.work.gains} == {("Bot1", "collectWhole")}


def test_nobody_digs_ore_whole_only_to_smelt_it():
    assert "collectWhole" not in {step.work.kind for step in planned({"iron_ingot": 2, "coal": 1})}


def test_a_shortage_of_ingots_is_never_one_of_ore_blocks():
    lack = plan(problem({"iron_ingot": 1}, {}, deposits=[deposit("iron_ore", 9, cover=9)]), GAME)
    assert not any(item.endswith("_ore") for item in lack.missing)


def test_without_it_the_reason_is_the_enchantment_and_not_the_land():
    lack = plan(problem({"grass_block": 3}, {}, deposits=LAND), GAME)
    assert lack.missing == {"grass_block": 3} and "Silk Touch" in lack.reason
