"""Large orders, which are planned load by load."""

import random
from collections import Counter

from minehive_game.data import load
from minehive_planner.problem import ALL_LOADS, Impossible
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
