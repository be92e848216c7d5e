"""Problems to plan for."""

from collections import Counter

from minehive_coop.planner.problem import Problem, Worker
from minehive_proto.basics import Position
from minehive_proto.surroundings import Deposit, Furnace, Herd


def at(x, z, y=64):
    return Position(x=x, y=y, z=z)


def deposit(block, count, x=6, z=0, cover=0):
    return Deposit(block=block, count=count, position=at(x, z, 64 - cover), cover=cover)


def problem(goal, *inventories, deposits=(), tables=(), **more):
    workers = [
        Worker(name=f"Bot{index}", position=at(index % 3 * 2, index // 3 * 2), inventory=inventory)
        for index, inventory in enumerate(inventories)
    ]
    return Problem(goal=goal, workers=workers, deposits=list(deposits), tables=list(tables), **more)


def landscape(rng):
    """Woods of three kinds, with stone under the soil, coal below that and iron deeper still."""

    def scattered(block, number, counts, covers, radius):
        spots = rng.sample([(x, z) for x in range(-radius, radius, 2) for z in range(-radius, radius, 2)], number)
        return [deposit(block, rng.randint(*counts), x, z, rng.randint(*covers)) for x, z in spots]

    return [
        *scattered("oak_log", 12, (4, 6), (0, 0), 16),
        *scattered("birch_log", 8, (5, 7), (0, 0), 30),
        *scattered("spruce_log", 4, (6, 9), (0, 0), 40),
        *scattered("stone", 8, (100, 300), (3, 4), 12),
        *scattered("coal_ore", 8, (3, 12), (5, 15), 20),
        *scattered("iron_ore", 8, (3, 8), (15, 35), 20),
        *scattered("gravel", 3, (6, 30), (0, 4), 30),
    ]


def kitchen(rng, fuel=None):
    """Fields, herds and a house with a table, a furnace and a smoker, as the keywords of `problem`."""

    def somewhere():
        return rng.randint(-25, 25), rng.randint(-25, 25)

    plants = dict.fromkeys(["wheat", "beetroots", "potatoes", "carrots", "pumpkin"], 36)
    plants |= {"red_mushroom": 10, "brown_mushroom": 10, "sugar_cane": 8}
    animals = ["chicken", "cow", "llama", "mooshroom", "pig", "rabbit", "sheep"]
    x, z = somewhere()
    return {
        "deposits": [deposit(block, count, *somewhere()) for block, count in plants.items()],
        "herds": [Herd(animal=animal, count=4, position=at(*somewhere())) for animal in animals * 2],
        "tables": [at(x, z)],
        "furnaces": [Furnace(block=b, position=at(x + n, z), fuel=fuel) for n, b in ((1, "furnace"), (2, "smoker"))],
    }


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
