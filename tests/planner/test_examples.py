import random
import subprocess
import sys
from collections import Counter

import pytest

from minehive_coop.planner.problem import Impossible, Plan
from minehive_coop.planner.solve import plan
from minehive_coop.planner.sources import useful_blocks
from minehive_game.data import load
from tests.planner.scenes import at, deposit, landscape, problem
from tests.planner.simulator import check

GAME = load("1.21.4")
WOODS = landscape(random.Random(0))
TABLE = [at(1, 1)]


def solved(task, game=GAME):
    found = plan(task, game)
    assert isinstance(found, Plan), found
    check(found, task, game, random.Random(0))
    return found


def refused(task):
    found = plan(task, GAME)
    assert isinstance(found, Impossible), found
    return found


def kinds(found):
    return Counter(step.work.kind for step in found.steps)


def crafted(found):
    return [step.work.item for step in found.steps if step.work.kind == "craft"]


def test_a_goal_already_met_has_no_steps():
    assert solved(problem({"torch": 2}, {}, {"torch": 3})) == Plan(steps=[], holder="Bot1", estimate_seconds=0)


def test_the_named_holder_gets_the_goal():
    assert kinds(solved(problem({"torch": 2}, {}, {"torch": 3}, holder="Bot0"))) == {"give": 1}


def test_inventories_that_suffice_are_used_even_beside_a_tree():
    inventories = [{"oak_planks": 2, "iron_ingot": 1}, {"oak_planks": 2}, {"birch_planks": 2}]
    found = solved(problem({"shield": 1}, *inventories, deposits=[deposit("oak_log", 5, x=1)], tables=TABLE))
    assert kinds(found) == {"give": 2, "craft": 1}


def test_a_far_bot_is_not_waited_for():
    task = problem({"stick": 4}, {"oak_planks": 1}, {"oak_planks": 1}, deposits=WOODS)
    task.workers[1] = task.workers[1].model_copy(update={"position": at(900, 0)})
    assert kinds(solved(task)) == {"gather": 1, "craft": 2}


def test_a_table_that_someone_else_holds_is_placed_by_them():
    found = solved(problem({"chest": 1}, {"oak_planks": 8}, {"crafting_table": 1}))
    assert [(step.bot, step.work.kind) for step in found.steps] == [("Bot1", "place"), ("Bot0", "craft")]


def test_a_standing_table_is_used_unless_it_is_far():
    assert kinds(solved(problem({"chest": 1}, {"oak_planks": 12}, tables=TABLE))) == {"craft": 1}
    assert kinds(solved(problem({"chest": 1}, {"oak_planks": 12}, tables=[at(90, 0)])))["place"] == 1


def test_a_table_in_the_goal_is_not_the_one_placed():
    task = problem({"chest": 1, "crafting_table": 1}, {"oak_planks": 8, "crafting_table": 1})
    assert refused(task).missing == {"oak_log": 1}


def test_hand_overs_run_side_by_side():
    found = solved(problem({"crafting_table": 1}, *[{"oak_planks": 1}] * 4))
    assert kinds(found) == {"give": 3, "craft": 1}
    assert sum(not step.after for step in found.steps) == 2


def test_three_bots_share_the_work_for_three_pickaxes():
    alone = solved(problem({"stone_pickaxe": 3}, {}, deposits=WOODS))
    together = solved(problem({"stone_pickaxe": 3}, {}, {}, {}, deposits=WOODS))
    first = [step for step in together.steps if not step.after]
    assert len({step.work.near for step in first}) == len({step.bot for step in first}) == 3
    assert kinds(together)["give"]
    assert together.estimate_seconds < 0.9 * alone.estimate_seconds


def test_tools_are_made_tier_by_tier():
    made = crafted(solved(problem({"raw_iron": 1}, {}, deposits=WOODS)))
    assert [item for item in made if "pickaxe" in item] == ["wooden_pickaxe", "stone_pickaxe"]


def test_there_are_enough_tools_for_the_wear():
    one, four = (solved(problem({"cobblestone": 400}, *[{}] * bots, deposits=WOODS)) for bots in (1, 4))
    assert four.estimate_seconds < one.estimate_seconds / 2


def test_remainders_count_towards_the_goal():
    bakers = [{"milk_bucket": 3, "egg": 1}, {"sugar_cane": 2, "hay_block": 1}]
    assert crafted(solved(problem({"cake": 1, "bucket": 3}, *bakers, tables=TABLE)))[-1] == "cake"


@pytest.mark.parametrize(
    ("goal", "inventory"),
    [
        ({"iron_nugget": 10}, {"iron_block": 1}),
        ({"iron_block": 1}, {"iron_nugget": 72, "iron_ingot": 1}),
        ({"sugar": 12}, {"honey_block": 1, "glass_bottle": 4}),
        (
            {"coast_armor_trim_smithing_template": 4},
            {"coast_armor_trim_smithing_template": 1, "diamond": 21, "cobblestone": 3},
        ),
    ],
)
def test_recipe_cycles_run_either_way(goal, inventory):
    assert solved(problem(goal, inventory, tables=TABLE)).steps


@pytest.mark.parametrize(
    ("goal", "inventory"),
    [
        ({"iron_ingot": 10}, {"iron_block": 1}),
        ({"sugar": 3}, {"honey_block": 1, "glass_bottle": 1}),
        ({"coast_armor_trim_smithing_template": 1}, {"diamond": 7, "cobblestone": 1}),
        ({"crafting_table": 1}, {"bamboo": 64}),
    ],
)
def test_recipe_cycles_make_nothing_from_nothing(goal, inventory):
    assert refused(problem(goal, inventory, tables=[] if "bamboo" in inventory else TABLE)).missing


def test_flint_is_planned_by_its_expected_yield():
    assert solved(problem({"flint": 1}, {}, deposits=[deposit("gravel", 6), deposit("gravel", 6, x=9)])).steps
    assert refused(problem({"flint": 2}, {}, deposits=[deposit("gravel", 12)])).missing == {"flint": 1}


def test_a_full_bot_first_hands_over_what_it_does_not_need():
    task = problem({"oak_planks": 4}, {"dirt": 35 * 64, "oak_log": 2}, {}, holder="Bot0")
    assert kinds(solved(task)) == {"give": 1, "craft": 1}
    assert "inventory space" in refused(task.model_copy(update={"workers": task.workers[:1]})).reason


def test_ingredients_that_overflow_an_inventory_are_made_in_batches():
    assert crafted(solved(problem({"chest": 400}, {"oak_log": 800}, tables=TABLE))).count("chest") > 1


@pytest.mark.parametrize(
    ("task", "missing", "why"),
    [
        (problem({"iron_pickaxe": 1}, {"iron_ingot": 2}, deposits=WOODS), {"iron_ingot": 1}, "smelting"),
        (problem({"bow": 1}, {}, deposits=WOODS), {"string": 3}, "mobs"),
        (problem({"stone_pickaxe": 1}, {}, deposits=[deposit("stone", 99)]), {"oak_log": 3}, "no log in sight"),
        (problem({"chest": 1}, {}, deposits=[deposit("birch_log", 2)]), {"birch_log": 1}, "too few logs"),
        (problem({"diamond": 1}, {}, deposits=[*WOODS, deposit("diamond_ore", 3)]), {"iron_ingot": 3}, "smelting"),
        (problem({"cherry_door": 1}, {}, deposits=WOODS), {"cherry_log": 2}, "no cherry_log in sight"),
        (problem({"elytra": 1}, {}), {"elytra": 1}, "no recipe"),
        (problem({"torch": 1}), {}, "no bot"),
        (problem({"torch": 1}, {}, holder="Nobody"), {}, "Nobody"),
        (problem({"torhc": 1}, {}), {}, "no item called"),
    ],
)
def test_an_impossible_goal_names_what_is_missing_and_why(task, missing, why):
    found = refused(task)
    assert found.missing == missing
    assert why in found.reason


def test_fifty_bots_get_a_plan():
    assert solved(problem({"furnace": 2}, *[{"cobblestone": 1, "modded_gadget": 1}] * 50, tables=TABLE)).steps


@pytest.mark.parametrize("version", ["1.20.1", "1.20.6", "26.1"])
def test_other_versions_plan_too(version):
    assert solved(problem({"raw_iron": 2}, {}, {}, deposits=WOODS), load(version)).steps


def test_only_blocks_that_can_help_are_surveyed():
    blocks = set(useful_blocks({"stone_pickaxe": 1}, GAME))
    assert {"stone", "oak_log", "cherry_log"} <= blocks
    assert not {"oak_planks", "diamond_ore", "dirt"} & blocks
    assert useful_blocks({"oak_planks": 1}, GAME) == ["oak_log"]


def test_the_types_and_sources_load_without_the_solver():
    code = "import sys, minehive_coop.planner.problem, minehive_coop.planner.sources; print('ortools' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
