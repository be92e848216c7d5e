import random
import subprocess
import sys
from collections import Counter

import pytest

from minehive_game.data import load
from minehive_planner.catalogue import useful_blocks
from minehive_planner.problem import Impossible, Plan
from minehive_planner.solve import plan
from minehive_proto.world.surroundings import Batch, Chest, Danger, Furnace
from tests.planner.halfway import halfway
from tests.planner.scenes import at, deposit, landscape, problem
from tests.planner.simulator import check

GAME = load("1.21.4")
WOODS = landscape(random.Random(0))
NO_IRON = [each for each in WOODS if each.block != "iron_ore"]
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


def altered(task, **first):
    return task.model_copy(update={"workers": [task.workers[0].model_copy(update=first), *task.workers[1:]]})


def kinds(found):
    return Counter(step.work.kind for step in found.steps)


def crafted(found):
    return [step.work.item for step in found.steps if step.work.kind == "craft"]


def test_a_goal_already_met_has_no_steps():
    assert solved(problem({"torch": 2}, {}, {"torch": 3})) == Plan(steps=[], holder="Bot1", estimate_seconds=0)


def test_the_named_holder_gets_the_goal():
    assert kinds(solved(problem({"torch": 2}, {}, {"torch": 3}, holder="Bot0"))) == {"give": 1}


@pytest.mark.parametrize("held", [1, 123])
def test_a_holder_is_handed_only_what_it_lacks(held):
    goal = {"gold_ingot": 128, "oak_planks": 8}
    trees = [deposit("oak_log", 5, 2, 2)]
    task = problem(goal, {"gold_ingot": held}, {"gold_ingot": 200}, deposits=trees, holder="Bot0")
    found = solved(altered(task, position=at(45, 0)))
    assert found.steps[-1].work.items == {"gold_ingot": 128 - held, "oak_planks": 8}


def test_inventories_that_suffice_are_used_even_beside_a_tree():
    inventories = [{"oak_planks": 2, "iron_ingot": 1}, {"oak_planks": 2}, {"birch_planks": 2}]
    found = solved(problem({"shield": 1}, *inventories, deposits=[deposit("oak_log", 5, x=1)], tables=TABLE))
    assert kinds(found) == {"give": 2, "craft": 1}


def test_a_far_bot_is_not_waited_for():
    task = problem({"stick": 4}, {"oak_planks": 1}, {"oak_planks": 1}, deposits=WOODS)
    task.workers[1] = task.workers[1].model_copy(update={"position": at(900, 0)})
    assert kinds(solved(task)) == {"collect": 1, "craft": 2}


def test_a_table_that_someone_else_holds_is_handed_over():
    found = solved(problem({"chest": 1}, {"oak_planks": 8}, {"crafting_table": 1}))
    assert kinds(found) == {"give": 1, "place": 1, "craft": 1}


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


def test_four_bots_make_their_own_tools_and_hand_over_once_each():
    goal = {"cobblestone": 128, "torch": 64, "iron_pickaxe": 4}
    alone, together = (solved(problem(goal, *[{}] * bots, deposits=WOODS)) for bots in (1, 4))
    assert crafted(together).count("wooden_pickaxe") == 4
    assert kinds(together)["give"] <= 4
    assert together.estimate_seconds < alone.estimate_seconds / 2.2


def test_a_faster_tool_is_made_only_when_it_pays():
    assert "stone_pickaxe" not in crafted(solved(problem({"cobblestone": 4}, {}, deposits=WOODS)))
    assert "stone_pickaxe" in crafted(solved(problem({"cobblestone": 50}, {}, deposits=WOODS)))
    assert not crafted(solved(problem({"oak_log": 3}, {}, deposits=WOODS)))
    assert any(item.endswith("_axe") for item in crafted(solved(problem({"oak_log": 40}, {}, deposits=WOODS))))


def test_a_worn_tool_is_replaced():
    task = problem({"raw_iron": 3}, {"stone_pickaxe": 1}, deposits=WOODS)
    assert not crafted(solved(task))
    assert "stone_pickaxe" in crafted(solved(altered(task, wear={"stone_pickaxe": 129})))


def test_more_furnaces_are_built_for_a_long_smelt():
    found = solved(problem({"iron_ingot": 32}, {"raw_iron": 32, "coal": 8, "cobblestone": 64}, tables=TABLE))
    assert kinds(found)["place"] >= 4
    assert found.estimate_seconds < 100


def test_ore_is_dug_before_stone_and_the_rest_of_the_stone_while_it_smelts():
    found = solved(problem({"cobblestone": 64, "iron_ingot": 3}, {"stone_pickaxe": 2, "coal": 4}, deposits=WOODS))
    digs = [
        (step.work.item, step.work.count) if step.work.kind == "collect" else step.work.kind for step in found.steps
    ]
    assert digs.index(("raw_iron", 3)) < digs.index(("cobblestone", 8)) < digs.index("load")
    assert digs.index("load") < digs.index(("cobblestone", 64))


def test_fuel_and_output_that_are_in_a_furnace_are_used():
    batch = Batch(item="iron_ingot", count=2, seconds_left=15)
    furnace = Furnace(block="furnace", position=at(2, 2), fuel={"coal": 5}, batch=batch)
    found = solved(problem({"iron_ingot": 3}, {"raw_iron": 1}, furnaces=[furnace]))
    assert [step.work.kind for step in found.steps] == ["unload", "load", "unload"]
    assert not found.steps[1].work.fuel


def test_torches_are_made_of_charcoal_where_there_is_no_coal():
    found = solved(problem({"torch": 4}, {}, deposits=[each for each in WOODS if each.block != "coal_ore"]))
    assert [step.work.result for step in found.steps if step.work.kind == "load"] == ["charcoal"]


def test_a_deposit_beside_a_danger_is_passed_over():
    trees = [deposit("oak_log", 5, x=6), deposit("oak_log", 5, x=-20)]
    found = solved(problem({"oak_log": 2}, {}, deposits=trees, dangers=[Danger(what="lava", position=at(8, 0))]))
    assert found.steps[0].work.near == at(-20, 0)


def test_a_presumed_ore_is_prospected_for_with_the_right_pickaxe():
    presumed = deposit("diamond_ore", 256, cover=100).model_copy(update={"search_seconds": 50})
    found = solved(problem({"diamond_pickaxe": 1}, {}, deposits=[*WOODS, presumed]))
    assert crafted(found).count("iron_pickaxe") == 1
    assert [step.work.item for step in found.steps if getattr(step.work, "prospects", False)] == ["diamond"]


def test_bots_that_are_barred_from_different_work_help_each_other():
    task = altered(problem({"stick": 4}, {}, {}, deposits=WOODS), barred=["collect"])
    task.workers[1] = task.workers[1].model_copy(update={"barred": ["craft"]})
    assert kinds(solved(task)) == {"collect": 1, "give": 1, "craft": 2}
    assert "barred" in refused(task.model_copy(update={"workers": task.workers[:1]})).reason


def test_a_refusal_says_what_to_look_for_through_the_whole_chain():
    blocks = set(refused(problem({"diamond_pickaxe": 1}, {})).blocks)
    assert {"oak_log", "birch_log", "stone", "iron_ore", "diamond_ore", "deepslate_diamond_ore"} <= blocks
    assert "oak_log" not in refused(problem({"diamond_pickaxe": 1}, {}, deposits=WOODS)).blocks
    assert "sugar_cane" in refused(problem({"cake": 1}, {"bucket": 3, "egg": 1}, tables=TABLE)).blocks
    lack = refused(problem({"cooked_beef": 1, "bread": 1}, {}, deposits=WOODS))
    assert (lack.blocks, lack.animals) == (["wheat"], ["cow", "mooshroom"])


@pytest.mark.parametrize("share", [0.3, 0.6])
def test_a_plan_from_halfway_is_about_as_good_as_the_rest_of_the_first(share):
    task = problem({"cobblestone": 64, "torch": 32, "iron_pickaxe": 2}, {}, {}, {}, deposits=WOODS)
    first = solved(task)
    later, rest_seconds = halfway(first, task, GAME, share * first.estimate_seconds)
    assert solved(later).estimate_seconds <= 1.15 * rest_seconds + 5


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


def test_a_full_bot_throws_junk_away_and_stores_or_hands_over_anything_else():
    assert kinds(solved(problem({"oak_planks": 4}, {"dirt": 35 * 64, "oak_log": 2}))) == {"jettison": 1, "craft": 1}
    full = {"emerald": 35 * 64, "oak_log": 2}
    assert kinds(solved(problem({"oak_planks": 4}, full, chests=[Chest(position=at(2, 0), contents={})])))["store"]
    assert kinds(solved(problem({"oak_planks": 4}, full, {}, holder="Bot0"))) == {"give": 1, "craft": 1}
    assert "inventory space" in refused(problem({"oak_planks": 4}, full)).reason


def test_ingredients_that_overflow_an_inventory_are_made_in_batches():
    assert crafted(solved(problem({"chest": 400}, {"oak_log": 800}, tables=TABLE))).count("chest") > 1


@pytest.mark.parametrize(
    ("task", "missing", "why"),
    [
        (problem({"iron_pickaxe": 1}, {"iron_ingot": 2}, deposits=NO_IRON), {"raw_iron": 1}, "no iron_ore"),
        (problem({"goat_horn": 1}, {}, deposits=WOODS), {"goat_horn": 1}, "mobs"),
        (problem({"stone_pickaxe": 1}, {}, deposits=[deposit("stone", 99)]), {"oak_log": 3}, "no log in sight"),
        (problem({"chest": 1}, {}, deposits=[deposit("birch_log", 2)]), {"birch_log": 1}, "too few logs"),
        (problem({"diamond": 1}, {}, deposits=[*NO_IRON, deposit("diamond_ore", 3)]), {"raw_iron": 3}, "iron"),
        (problem({"cherry_door": 1}, {}, deposits=WOODS), {"cherry_log": 2}, "no cherry_log in sight"),
        (problem({"elytra": 1}, {}), {"elytra": 1}, "only in the End"),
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


def test_the_types_and_the_catalogue_load_without_the_solver():
    code = "import sys, minehive_planner.problem, minehive_planner.catalogue; print('ortools' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_a_goal_is_not_taken_from_the_chest_that_it_is_for():
    own, other = (Chest(position=at(x, 0), contents={"bread": 5}) for x in (2, 30))
    assert refused(problem({"bread": 1}, {}, chests=[own], chest=own.position)).missing
    steps = solved(problem({"bread": 1}, {}, chests=[own, other], chest=own.position)).steps
    assert [(step.work.kind, step.work.chest) for step in steps] == [("take", other.position), ("store", own.position)]


@pytest.mark.parametrize(("pickaxes", "goes_down"), [({}, False), ({"diamond_pickaxe": 1}, True)])
def test_a_bot_goes_down_to_a_meeting_only_if_its_pickaxes_last_there_and_back(pickaxes, goes_down):
    land = [deposit("oak_log", 5), deposit("iron_ore", 30, cover=90)]
    asked = problem({"raw_iron": 30}, pickaxes, {"diamond_pickaxe": 1, "raw_iron": 1}, deposits=land, holder="Bot0")
    asked.workers[0].barred.append("collect")
    places = [step.work.position.y for step in plan(asked, GAME).steps if step.bot == "Bot0" and step.work.kind == "go"]
    assert any(y < 0 for y in places) == goes_down
