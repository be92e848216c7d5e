import random
from collections import Counter

import pytest

from minehive_game.data import load
from minehive_planner.problem import Impossible, Plan
from minehive_planner.solve import plan
from tests.planner.scenes import any_problem, dealt, ingredients, kitchen, problem
from tests.planner.simulator import check

GAME = load("1.21.4")
DISHES = {
    "cake": {"bucket": 3, "egg": 1},
    "rabbit_stew": {"bowl": 1, "coal": 2},
    "suspicious_stew": {"bowl": 1, "dandelion": 1},
    "mushroom_stew": {"bowl": 1},
    "beetroot_soup": {"bowl": 1},
    "cookie": {"cocoa_beans": 1},
    "pumpkin_pie": {"egg": 1},
    "golden_carrot": {"gold_ingot": 1},
    "bread": {},
    "baked_potato": {"coal": 1},
    **{f"cooked_{meat}": {"coal": 1} for meat in ("beef", "porkchop", "chicken", "mutton", "rabbit")},
}


def accepted(task, rng):
    found = plan(task, GAME)
    assert isinstance(found, Plan), found
    for _ in range(2):
        check(found, task, GAME, rng)
    return found


def test_ingredients_split_over_bots_are_brought_together_and_crafted():
    for rng in map(random.Random, range(80)):
        item, count = rng.choice(list(GAME.recipes)), rng.randint(1, 2)
        items = ingredients(item, count, rng.randint(1, 4), GAME, rng)
        items[rng.choice(["crafting_table", "spruce_log"])] += 1
        accepted(problem({item: count}, *dealt(items, rng.randint(2, 5), rng)), rng)


def test_a_plan_works_in_any_allowed_order_and_a_refusal_names_what_would_do():
    kinds = set()
    for rng in map(random.Random, range(30)):
        task = any_problem(rng, GAME)
        if isinstance(found := plan(task, GAME), Impossible):
            first = task.workers[0]
            inventory = Counter(first.inventory) + Counter(found.missing)
            task.workers[0] = first.model_copy(update={"inventory": inventory})
            found = accepted(task, rng)
        check(found, task, GAME, rng)
        kinds |= {step.work.kind for step in found.steps}
    assert kinds >= {"collect", "harvest", "hunt", "tend", "craft", "place", "load", "unload"}
    assert kinds >= {"take", "store", "give", "deliver", "go"}


@pytest.mark.parametrize("dish", DISHES)
def test_a_dish_and_another_are_cooked_from_spread_ingredients(dish):
    rng = random.Random(dish)
    other = rng.choice([each for each in DISHES if each != dish])
    inventories = dealt(Counter(DISHES[dish]) + Counter(DISHES[other]), rng.randint(2, 5), rng)
    shares = rng.choice([{}, {"Bot0": {dish: 1}, "Bot1": {other: 1}}])
    accepted(problem({dish: 1, other: 1}, *inventories, shares=shares, **kitchen(rng)), rng)


def test_the_same_problem_gives_the_same_answer():
    for seed in range(3, 6):
        assert plan(any_problem(random.Random(seed), GAME), GAME) == plan(any_problem(random.Random(seed), GAME), GAME)
