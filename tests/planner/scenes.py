"""Problems to plan for."""

from collections import Counter

from minehive_coop.planner.problem import Problem, Worker
from minehive_proto.basics import Position
from minehive_proto.surroundings import Deposit


def at(x, z, y=64):
    return Position(x=x, y=y, z=z)


def deposit(block, count, x=6, z=0, cover=0):
    return Deposit(block=block, count=count, position=at(x, z, 64 - cover), cover=cover)


def problem(goal, *inventories, deposits=(), tables=(), holder=None):
    workers = [
        Worker(name=f"Bot{index}", position=at(index % 3 * 2, index // 3 * 2), inventory=inventory)
        for index, inventory in enumerate(inventories)
    ]
    return Problem(goal=goal, workers=workers, deposits=list(deposits), tables=list(tables), holder=holder)


def landscape(rng):
    """Woods of three kinds, with stone under the soil and a few veins."""

    def scattered(block, number, counts, covers, radius):
        spots = rng.sample([(x, z) for x in range(-radius, radius, 2) for z in range(-radius, radius, 2)], number)
        return [deposit(block, rng.randint(*counts), x, z, rng.randint(*covers)) for x, z in spots]

    return [
        *scattered("oak_log", 12, (4, 6), (0, 0), 24),
        *scattered("birch_log", 8, (5, 7), (0, 0), 30),
        *scattered("spruce_log", 4, (6, 9), (0, 0), 40),
        *scattered("stone", 8, (100, 300), (2, 4), 12),
        *scattered("coal_ore", 6, (3, 12), (3, 9), 30),
        *scattered("iron_ore", 6, (2, 8), (6, 15), 30),
        *scattered("gravel", 3, (6, 30), (0, 4), 30),
    ]


def ingredients(item, count, depth, game, rng, above=()):
    """Items from which `count` of `item` can be crafted, up to `depth` recipes away."""
    recipes = [r for r in game.recipes.get(item, ()) if not any(set(cell) <= {item, *above} for cell in r.cells)]
    if not depth or not recipes:
        return Counter({item: count})
    recipe = rng.choice(recipes)
    found = Counter()
    for choices, cells in recipe.needs.items():
        choice = rng.choice([choice for choice in choices if choice not in above])
        found += ingredients(choice, -(-count // recipe.count) * cells, depth - 1, game, rng, (item, *above))
    return found


def dealt(items, bots, rng):
    inventories = [Counter() for _ in range(bots)]
    for item in items.elements():
        rng.choice(inventories)[item] += 1
    return inventories
