"""Generated buildings of several storeys, with closed rooms, doors, windows, carpets and ladders."""

import itertools
import random

from minehive_proto.world.block_states import parse_state

STOREY = 4


def states(texts):
    """Cells, from the text of each."""
    return {spot: parse_state(text) for spot, text in texts.items()}


def house(seed, corner=(0, 0, 0), width=11, depth=9, storeys=2):
    """A blueprint in MineCollab's form. Each storey has two rooms, and is shorter than the one below."""
    chance = random.Random(seed)
    cells = {}
    for storey in range(storeys):
        _add_storey(cells, chance, storey * STOREY, width - 2 * storey, depth)
    for y in range(1, (storeys - 1) * STOREY + 1):
        cells[1, y, depth - 2] = "ladder"
    x, y, z = corner
    rows = [[(column, row) for column in range(width)] for row in range(depth)]
    levels = [
        {"coordinates": [x, y + up, z], "placement": [[cells.get((c, up, r), "air") for c, r in row] for row in rows]}
        for up in range(storeys * STOREY + 1)
    ]
    return {"levels": levels}


def _add_storey(cells, chance, floor, width, depth):
    wall = chance.choice(["stone", "terracotta", "stone_bricks"])
    partition = chance.randrange(3, width - 2)
    for x, y, z in itertools.product(range(width), range(STOREY + 1), range(depth)):
        is_outer = x in (0, width - 1) or z in (0, depth - 1)
        if y in (0, STOREY):
            cells[x, floor + y, z] = "stone"
        elif is_outer and y == 2 and (x + z) % 4 == 3 and x > 1:
            cells[x, floor + y, z] = "glass"
        elif is_outer or x == partition:
            cells[x, floor + y, z] = wall
        elif y == 1 and chance.random() < 0.3:
            cells[x, floor + y, z] = "red_carpet"
    doors = [(2, 0)] if floor == 0 else []
    if chance.random() < 0.5:  # or else the second room has no way in
        doors.append((partition, depth // 2))
    for (x, z), y in itertools.product(doors, (1, 2)):
        cells[x, floor + y, z] = "dark_oak_door"
    cells[width - 2, floor + 1, 1] = "chest"
    cells[1, floor + 3, 1] = "torch"
