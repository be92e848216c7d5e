import random
from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from minehive_coop.planner.problem import Impossible, Plan
from minehive_coop.planner.solve import plan
from minehive_coop.planner.timing import DIGGING_RISK_SECONDS
from minehive_game.data import load
from tests.planner.scenes import at, dealt, ingredients, landscape, problem
from tests.planner.simulator import check

GAME = load("1.21.4")
EVERYDAY = [
    *("oak_log", "birch_planks", "stick", "crafting_table", "chest", "wooden_pickaxe", "stone_pickaxe"),
    *("cobblestone", "coal", "torch", "furnace", "raw_iron", "iron_ingot", "iron_pickaxe", "flint", "campfire"),
]
rngs = st.integers(0, 10**6).map(random.Random)


def seeded(examples):
    return settings(max_examples=examples, derandomize=True, deadline=None, database=None)


@st.composite
def everyday_problems(draw):
    rng = draw(rngs)
    goal = {item: rng.randint(1, 4) for item in rng.sample(EVERYDAY, rng.randint(1, 3))}
    inventories = [
        {item: rng.randint(1, 3) for item in rng.sample(EVERYDAY, rng.randint(0, 3))} for _ in range(rng.randint(2, 4))
    ]
    deposits = rng.sample(landscape(rng), rng.choice([3, 10, 40]))
    tables = rng.choice([[], [], [at(5, 5)]])
    return problem(goal, *inventories, deposits=deposits, tables=tables, holder=rng.choice([None, None, "Bot0"]))


def score(found):
    return found.estimate_seconds + DIGGING_RISK_SECONDS * any(step.work.kind == "gather" for step in found.steps)


@seeded(200)
@given(rngs)
def test_ingredients_split_over_bots_are_brought_together_and_crafted(rng):
    item, count = rng.choice(list(GAME.recipes)), rng.randint(1, 2)
    items = ingredients(item, count, rng.randint(1, 4), GAME, rng)
    items[rng.choice(["crafting_table", "spruce_log"])] += 1
    task = problem({item: count}, *dealt(items, rng.randint(2, 5), rng))
    found = plan(task, GAME)
    assert isinstance(found, Plan), found
    check(found, task, GAME, rng)


@seeded(60)
@given(everyday_problems(), rngs)
def test_a_plan_works_in_any_allowed_order_and_a_refusal_names_what_would_do(task, rng):
    found = plan(task, GAME)
    if isinstance(found, Impossible):
        first = task.workers[0]
        task.workers[0] = first.model_copy(update={"inventory": Counter(first.inventory) + Counter(found.missing)})
        found = plan(task, GAME)
    assert isinstance(found, Plan), found
    for _ in range(3):
        check(found, task, GAME, rng)


@seeded(30)
@given(everyday_problems())
def test_adding_a_bot_never_makes_the_plan_worse(task):
    fewer = plan(task.model_copy(update={"workers": task.workers[:-1]}), GAME)
    if isinstance(fewer, Plan):
        assert score(plan(task, GAME)) <= score(fewer)


@seeded(10)
@given(everyday_problems())
def test_the_same_problem_gives_the_same_answer(task):
    assert plan(task, GAME) == plan(task, GAME)
