"""Large orders, which are planned load by load."""

import math
import random
from collections import Counter

from minehive_game.data import load
from minehive_planner.problem import ALL_LOADS, Impossible, LoadTerms
from minehive_planner.solve import plan
from minehive_proto.world.surroundings import Chest
from tests.planner.scenes import at, deposit, landscape, problem
from tests.planner.simulator import check

GAME = load("1.21.4")
STORE = at(0, -5)


def planned(goal, *inventories, loads=ALL_LOADS, **land):
    task = problem(goal, *inventories, chest=STORE, loads=loads, **land)
    found = plan(task, GAME)
    return found, None if isinstance(found, Impossible) else check(found, task, GAME, random.Random(1))


def stored(found):
    return sum(
        (Counter(s.work.items) for s in found.steps if s.work.kind == "store" and not s.work.is_spare), Counter()
    )


def test_more_than_the_team_can_carry_takes_several_trips_by_every_bot():
    sand = [deposit("sand", 2000, x) for x in (10, 20, 30)]
    found, _ = planned({"sand": 5000}, {}, {}, deposits=[*sand, *landscape(random.Random(1))])
    trips = Counter(step.bot for step in found.steps if step.work.kind == "store")
    assert not found.rest and len(trips) == 2 and min(trips.values()) > 1


def test_many_kinds_are_planned_to_the_end_and_leftovers_do_not_clog_the_bots():
    rng = random.Random(2)
    woods = [deposit(f"{wood}_log", 90, 9 * n, 20) for n, wood in enumerate(("oak", "birch", "spruce", "acacia"))]
    rocks = [deposit(rock, 200, -20, 9 * n, cover=5) for n, rock in enumerate(("granite", "diorite", "andesite"))]
    shapes = "slab stairs fence fence_gate door trapdoor sign button pressure_plate boat wall pickaxe hoe"
    kinds = [f"{each.block.removesuffix('_log')}_{shape}" for each in woods + rocks for shape in shapes.split()]
    kinds += [f"{stuff}_{shape}" for stuff in ("stone", "stone_brick", "iron") for shape in shapes.split()]
    goal = {item: 1 for item in kinds if item in GAME.items}
    found, held = planned(goal, {}, deposits=[*woods, *rocks, *landscape(rng)])
    assert len(goal) > 60 and not found.rest
    assert any(step.work.kind == "store" and step.work.is_spare for step in found.steps)
    assert max(GAME.slots(items) for items in held.values()) < 30


def test_one_load_holds_what_can_be_had_now_and_leaves_the_rest():
    found, _ = planned({"sand": 40, "cactus": 3, "dirt": 70}, {"dirt": 70}, loads=1, deposits=[deposit("sand", 25)])
    assert (stored(found), found.rest) == ({"sand": 25, "dirt": 70}, {"sand": 15, "cactus": 3})


def test_what_is_in_a_shared_chest_is_fetched_rather_than_dug():
    chests = [Chest(position=at(90, 0), contents={"sand": 500})]
    found, _ = planned({"sand": 500}, {}, deposits=[deposit("sand", 900)], chests=chests)
    assert {step.work.kind for step in found.steps} == {"take", "store"}


def test_a_family_is_filled_from_several_members():
    task = problem(
        {"any_log": 30}, {}, chest=STORE, loads=9, deposits=[deposit("oak_log", 20), deposit("birch_log", 20)]
    )
    found = plan(task, GAME)
    assert not found.rest and stored(found).total() == 30 and len(stored(found)) == 2


def test_with_nothing_to_be_had_it_names_what_to_look_for_for_every_part():
    flowers = ["poppy", "dandelion", "allium", "lilac", "peony", "cactus"]
    lack, _ = planned(dict.fromkeys([*flowers, "glass"], 500), {})
    assert {*flowers, "sand"} <= set(lack.blocks) and "3 more kinds" in lack.reason


def test_a_bot_leaves_their_share_to_those_that_have_no_load_yet():
    terms = LoadTerms(share=1 / 4)
    found, _ = planned({"sand": 400}, {}, loads=1, load=terms, deposits=[deposit("sand", 900)])
    assert 70 <= stored(found)["sand"] < 200


def test_a_load_fits_the_time_that_is_left_and_with_none_is_what_the_bot_holds():
    goal, land = {"sand": 900, "dirt": 5}, {"loads": 1, "deposits": [deposit("sand", 900)]}
    found, _ = planned(goal, {"dirt": 5}, load=LoadTerms(most_seconds=100), **land)
    assert found.estimate_seconds <= 100 and stored(found)["sand"]
    assert stored(planned(goal, {"dirt": 5}, load=LoadTerms(most_seconds=0), **land)[0]) == {"dirt": 5}


def test_all_that_is_made_from_a_shunned_item_waits():
    land = {"loads": 1, "deposits": [deposit("sand", 90), deposit("dirt", 90)]}
    found, _ = planned({"sandstone": 1, "dirt": 1}, {}, load=LoadTerms(shunned=["sand"]), **land)
    assert found.rest == {"sandstone": 1}


def test_a_plan_says_how_many_kinds_hang_on_what_nobody_has_seen():
    goal = dict.fromkeys(["dirt", "jungle_log", "jungle_planks", "jungle_button", "cactus", "netherrack"], 1)
    found, _ = planned(goal, {}, loads=1, deposits=[deposit("dirt", 9)])
    assert {lead.name: lead.kinds for lead in found.leads} == {"jungle_log": 3, "cactus": 1}


def test_one_long_trip_for_many_kinds_comes_before_shorter_ones_for_one_each():
    tuff = [item for item in GAME.items if "tuff" in item]
    flowers = ["poppy", "dandelion", "allium", "lilac", "peony", "cornflower"]
    far = [deposit(flower, 3, 150 * math.cos(n), 150 * math.sin(n)) for n, flower in enumerate(flowers)]
    land = [deposit("tuff", 200, cover=60), *far, *landscape(random.Random(1))]
    found, _ = planned(dict.fromkeys([*tuff, *flowers], 1), {"stone_pickaxe": 1}, loads=1, deposits=land)
    assert set(tuff) <= set(stored(found)) and len(found.rest) >= 4


def test_much_sand_is_fetched_from_dry_land_further_off_and_a_little_from_the_river():
    river = [deposit("sand", 50, 10, 3 * n).model_copy(update={"dive_seconds": 3}) for n in range(9)]
    for count, x in ((2, 10), (60, 150)):
        found, _ = planned({"sand": count}, {}, loads=1, deposits=[*river, deposit("sand", 200, 150)])
        assert {step.work.near.x for step in found.steps if step.work.kind == "collect"} == {x}
