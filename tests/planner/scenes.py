"""Problems to plan for."""

import re
from collections import Counter

from minehive_game.habitats import occurs_in
from minehive_planner.availability import ways_within_reach
from minehive_planner.catalogue import possible
from minehive_planner.problem import Player, Problem, Worker
from minehive_proto.basics import Position
from minehive_proto.world.surroundings import Batch, Chest, Danger, Deposit, Furnace, Herd

_BURIED = re.compile("_ore|^stone$|ite$|tuff|obsidian|amethyst|^lava$")
EVERYDAY = [
    *("oak_log", "birch_planks", "stick", "crafting_table", "chest", "wooden_pickaxe", "stone_pickaxe", "cobblestone"),
    *("coal", "charcoal", "torch", "furnace", "raw_iron", "iron_ingot", "iron_pickaxe", "flint", "campfire", "stone"),
    *("smooth_stone", "bread", "cooked_beef", "baked_potato", "leather", "white_wool", "shears", "bucket", "bowl"),
    *("milk_bucket", "mushroom_stew", "diamond"),
]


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


def land_of_plenty(rng, game, sites=12):
    """So many sites of everything in the overworld that a way starts from, as the keywords of `problem`."""

    def somewhere():
        return rng.randint(-48, 48), rng.randint(-48, 48)

    def cover(block):
        return rng.randint(40, 100) if "deepslate" in block else rng.randint(5, 30) * bool(_BURIED.search(block))

    origins = sorted({way.origin for way in ways_within_reach(game, "overworld") if way.origin})
    blocks = [origin.name for origin in origins if not origin.is_animal and occurs_in(origin.name, "overworld")]
    animals = [origin.name for origin in origins if origin.is_animal]
    sizes = {block: (100, 300) if block in ("stone", "deepslate") else (6, 30) for block in blocks}
    return {
        "deposits": [deposit(b, rng.randint(*sizes[b]), *somewhere(), cover(b)) for b in blocks for _ in range(sites)],
        "herds": [Herd(animal=name, count=6, position=at(*somewhere())) for name in animals for _ in range(sites)],
    }


def many_kinds(rng, game, kinds, land):
    """One each of so many of the items that the land has a way for."""
    there = {each.block for each in land["deposits"]} | {each.animal for each in land["herds"]}
    ways = [way for way in ways_within_reach(game, "overworld") if not way.origin or way.origin.name in there]
    ways = [way for way in ways if not way.skill.needs_silk_touch]
    return dict.fromkeys(rng.sample(sorted(possible(ways, ())[1] & game.items.keys()), kinds), 1)


def any_problem(rng, game):
    """A small goal for any destination, in the middle of things: worn tools, full pockets, furnaces burning."""

    def some(most, count):
        return {item: rng.randint(1, min(count, game.stack_size(item) + 1)) for item in rng.sample(EVERYDAY, most)}

    farm, goal = kitchen(rng), some(rng.randint(1, 2), 5)
    presumed = Deposit(block="diamond_ore", count=256, position=at(9, 9, -40), cover=100, search_seconds=50)
    deposits = [*landscape(rng), *farm["deposits"], presumed]
    batch = Batch(item=rng.choice(["iron_ingot", "stone"]), count=rng.randint(1, 6), seconds_left=rng.choice([0, 10]))
    furnaces = [*farm["furnaces"], Furnace(block="furnace", position=at(4, 4), fuel={"coal": 3}, batch=batch)]
    bots = rng.randint(1, 3)
    destinations = [{}, {"holder": "Bot0"}, {"chest": at(-5, 3)}, {"spread": True}]
    destinations.append({"player": Player(name="Pat", position=at(12, 0))})
    destinations.append({"shares": {f"Bot{n}": dict(items) for n, items in enumerate(dealt(Counter(goal), bots, rng))}})
    task = problem(
        goal,
        *[some(rng.randint(0, 4), 4) | rng.choice([{}, {}, {"dirt": 64 * 28}]) for _ in range(bots)],
        deposits=rng.sample(deposits, rng.choice([6, 25, len(deposits), len(deposits)])),
        tables=rng.choice([[], [], [at(5, 5)]]),
        herds=rng.sample(farm["herds"], rng.choice([2, 14])),
        furnaces=rng.sample(furnaces, rng.randint(0, 3)),
        chests=[Chest(position=at(-5, 3), contents=some(2, 4)), Chest(position=at(3, 9), contents=some(3, 9))],
        dangers=[Danger(what="lava", position=rng.choice(deposits).position)],
        **rng.choice(destinations),
    )
    for number, worker in enumerate(task.workers):
        wear = {tool: rng.randrange(game.items[tool].durability) for tool in worker.inventory if "pickaxe" in tool}
        barred = rng.choice([[], [], ["craft"], ["collect", "hunt"], ["load", "unload"], ["go"]]) if number else []
        position = rng.choice([worker.position, worker.position, at(8, -6, 45)])
        task.workers[number] = worker.model_copy(update={"wear": wear, "barred": barred, "position": position})
    return task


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
