"""A station is taken only where it pays, or is the only way."""

import pytest

from minehive_planner.availability import availability
from minehive_planner.catalogue import useful_blocks
from minehive_planner.problem import ALL_LOADS
from minehive_proto.world.surroundings import Bench, Chest, Furnace
from tests.planner.scenes import at, deposit, problem
from tests.planner.test_examples import GAME, TABLE, WOODS, altered, crafted, kinds, refused, solved

TEMPLATE = "netherite_upgrade_smithing_template"


def bench(block, x=3):
    return [Bench(block=block, position=at(x, 1))]


def placed(found):
    return [step.work.item for step in found.steps if step.work.kind == "place"]


def furnaces_used(found):
    return {step.work.block for step in found.steps if step.work.kind == "load"}


def test_the_cuts_are_vanillas():
    cuts = GAME.stonecutting
    assert cuts["stone"]["stone_brick_stairs"] == cuts["cobbled_deepslate"]["deepslate_tile_wall"] == 1
    assert (cuts["copper_block"]["cut_copper_slab"], cuts["smooth_stone"]) == (8, {"smooth_stone_slab": 2})
    assert "cobblestone" not in cuts["stone"] and "oak_planks" not in cuts


def test_a_stonecutter_is_made_for_many_stairs_and_not_for_few():
    many, few = (solved(problem({"stone_brick_stairs": count}, {}, deposits=WOODS)) for count in (64, 16))
    assert (placed(many).count("stonecutter"), kinds(many)["cut"], kinds(few)["cut"]) == (1, 1, 0)
    assert "iron_ore" in useful_blocks({"stone_brick_stairs": 64}, GAME)
    assert "iron_ore" not in useful_blocks({"stone_brick_stairs": 16}, GAME)


def test_no_iron_is_spent_on_a_stonecutter_while_the_stone_at_hand_will_do():
    task = problem({"stone_stairs": 64}, {"stone": 99, "iron_ingot": 1}, deposits=WOODS, tables=TABLE)
    assert crafted(solved(task)) == ["stone_stairs"]


def test_a_stonecutter_is_made_if_the_stone_would_not_do_otherwise():
    found = solved(problem({"stone_stairs": 64}, {"stone": 67, "iron_ingot": 1}, tables=TABLE))
    assert (crafted(found), kinds(found)["cut"]) == (["stonecutter"], 1)


def test_a_stonecutter_that_stands_is_used_if_it_is_near():
    near, far = (
        solved(problem({"cobblestone_stairs": 24}, {"stone_pickaxe": 1}, deposits=WOODS, tables=TABLE, benches=benches))
        for benches in (bench("stonecutter"), bench("stonecutter", 190))
    )
    assert (kinds(near), kinds(far)) == ({"collect": 1, "cut": 1}, {"collect": 1, "craft": 1})


def test_a_bot_that_may_place_nothing_crafts_its_stairs():
    task = altered(problem({"stone_stairs": 64}, {"stone": 96, "stonecutter": 1}, tables=TABLE), barred=["place"])
    assert kinds(solved(task)) == {"craft": 1}


def test_the_loads_of_a_large_order_share_one_stonecutter():
    stock = {"stonecutter": 1, "diamond_pickaxe": 3}
    task = problem({"cobblestone_stairs": 2560}, stock, deposits=[deposit("stone", 3000)], chest=at(2, 2))
    found = solved(task.model_copy(update={"loads": ALL_LOADS}))
    assert placed(found) == ["stonecutter"] and kinds(found)["cut"] > 1


def test_a_blast_furnace_that_stands_takes_ore_and_nothing_else():
    standing = [
        Furnace(block=block, position=at(x, 1), fuel={}) for x, block in enumerate(("furnace", "blast_furnace"))
    ]
    stock = {"raw_iron": 1, "sand": 1, "coal": 2}
    assert furnaces_used(solved(problem({"iron_ingot": 1}, stock, furnaces=standing))) == {"blast_furnace"}
    assert furnaces_used(solved(problem({"iron_ingot": 1}, stock, furnaces=standing[1:]))) == {"blast_furnace"}
    assert furnaces_used(solved(problem({"glass": 1}, stock, furnaces=standing))) == {"furnace"}
    assert refused(problem({"glass": 1}, stock, furnaces=standing[1:])).missing


def test_a_blast_furnace_that_a_bot_carries_is_put_down():
    assert placed(solved(problem({"gold_ingot": 8}, {"raw_gold": 8, "coal": 1, "blast_furnace": 1}))) == [
        "blast_furnace"
    ]


@pytest.mark.parametrize(("count", "block"), [(16, "furnace"), (384, "smoker")])
def test_smokers_are_made_for_a_large_batch_only(count, block):
    stock = {"potato": count, "coal": 64, "stone_pickaxe": 2, "stone_axe": 1}
    assert furnaces_used(solved(problem({"baked_potato": count}, stock, deposits=WOODS, tables=TABLE))) == {block}


def test_netherite_gear_is_smithed_from_what_a_chest_holds():
    chests = [Chest(position=at(4, 4), contents={TEMPLATE: 1, "netherite_ingot": 1, "diamond": 3})]
    found = solved(problem({"netherite_pickaxe": 1}, {}, {}, deposits=WOODS, chests=chests))
    assert {"diamond_pickaxe", "smithing_table"} <= set(crafted(found)) and kinds(found)["smith"] == 1


def test_a_template_is_copied_for_a_second_piece():
    stock = {TEMPLATE: 1, "netherite_ingot": 2, "diamond_boots": 2, "diamond": 7, "netherrack": 1}
    found = solved(problem({"netherite_boots": 2}, stock, tables=TABLE, benches=bench("smithing_table")))
    assert crafted(found) == [TEMPLATE]


def test_without_a_template_that_is_what_is_asked_for():
    stock = {"netherite_ingot": 1, "diamond_axe": 1, "smithing_table": 1}
    assert refused(problem({"netherite_axe": 1}, stock)).missing == {TEMPLATE: 1}
    assert availability(GAME)["netherite_axe"].lacking == (TEMPLATE,)


def test_no_netherite_is_spent_on_a_tool_that_nobody_asked_for():
    stock = {TEMPLATE: 1, "netherite_ingot": 1, "diamond_pickaxe": 1, "smithing_table": 1}
    task = problem({"cobblestone": 64}, stock, deposits=[deposit("stone", 99)])
    assert refused(altered(task, wear={"diamond_pickaxe": 1560})).missing


def test_a_campfire_cooks_a_few_pieces_and_furnaces_many():
    few, many = (
        solved(problem({"cooked_beef": count}, {"beef": count}, deposits=WOODS, benches=bench("campfire")))
        for count in (4, 48)
    )
    assert (kinds(few), kinds(many)["roast"]) == ({"roast": 1}, 0)


def test_without_fuel_one_bot_cooks_it_all_on_the_campfire():
    furnaces = [Furnace(block="furnace", position=at(1, 1), fuel={})]
    found = solved(problem({"cooked_cod": 17}, {"cod": 9}, {"cod": 8}, furnaces=furnaces, benches=bench("campfire")))
    assert kinds(found)["roast"] == 1


def test_no_campfire_is_put_down_for_cooking():
    assert refused(problem({"cooked_beef": 1}, {"beef": 1, "campfire": 1})).missing
