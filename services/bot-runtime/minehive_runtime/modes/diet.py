"""When a bot is hungry, and what it eats."""

from minehive_runtime.modes.view import FULL, View

HUNGRY = 14
HEALING_FOOD = 18
STARVING = 6
BADLY_HURT = 8
HARMFUL = frozenset(
    {"pufferfish", "spider_eye", "poisonous_potato", "chorus_fruit", "suspicious_stew", "ominous_bottle"}
)
LAST_RESORT = frozenset({"rotten_flesh", "chicken", "golden_apple", "enchanted_golden_apple"})


def is_hungry(view: View) -> bool:
    """A wounded bot eats sooner, since only a well-fed one heals."""
    return view.food <= HUNGRY or (view.health <= HUNGRY and view.food < HEALING_FOOD)


def is_desperate(view: View) -> bool:
    return view.food <= STARVING or view.health <= BADLY_HURT


def best_food(view: View) -> str | None:
    """The most filling that wastes nothing. Only a desperate bot takes reserved, sickening or precious food."""
    foods = view.senses.foods
    edible = [name for name in foods if name not in HARMFUL]
    everyday = [name for name in edible if name not in LAST_RESORT and name not in view.reserved]
    choices = everyday or (edible if is_desperate(view) else [])
    return min(choices, key=lambda name: (max(0, view.food + foods[name] - FULL), -foods[name], name), default=None)
