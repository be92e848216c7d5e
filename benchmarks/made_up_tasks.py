"""Task files in MineCollab's form that are none of MineCollab's: larger teams, longer menus and rambling houses.

python -m benchmarks.made_up_tasks cooking|construction [--seed 1] > FILE
python -m benchmarks.main_job --task FILE
"""

import argparse
import itertools
import json
import random
from collections import Counter
from typing import Any, NamedTuple

from minehive_game.spots import Spot
from minehive_proto.basics import Items

Task = dict[str, Any]

# What the kitchen does not offer of each dish.
BROUGHT: dict[str, Items] = {
    **{dish: {"coal": 1} for dish in ("cooked_mutton", "cooked_rabbit", "baked_potato")},
    **{dish: {"bowl": 1} for dish in ("mushroom_stew", "rabbit_stew")},
    "suspicious_stew": {"bowl": 1, "dandelion": 1},
    "cake": {"milk_bucket": 3, "egg": 1},
    "cookie": {"cocoa_beans": 1},
    "pumpkin_pie": {"egg": 1},
    "golden_apple": {"gold_ingot": 8, "apple": 1},
    "golden_carrot": {"gold_ingot": 8},
}
WALLS = ("stone", "terracotta", "quartz_block", "copper_block", "purpur_block")
CARPETS = ("blue_carpet", "cyan_carpet", "light_blue_carpet", "lime_carpet")
TOOLS = {"diamond_pickaxe": 1, "diamond_axe": 1, "diamond_shovel": 1}
CORNER = (148, -60, -170)
TRIES_FOR_ROOMS = 400


def menus(seed: int) -> dict[str, Task]:
    lots = random.Random(seed)

    def menu(agents: int, target: list[str] | Items, brought: Items | None = None, **more: Any) -> Task:
        pool = Counter(brought)
        for dish in () if brought else Counter(target).elements():
            pool.update(BROUGHT.get(dish, {}))
        hands = [Counter[str]() for _ in range(agents)]
        for number, item in enumerate(pool.elements(), lots.randrange(agents)):
            hands[number % agents][item] += 1
        inventories = dict(enumerate(hands))
        return {"type": "cooking", "timeout": 500, "target": target, "initial_inventory": inventories, **more}

    barred = {
        0: ["!craftRecipe", "!smeltItem"],
        1: ["!collectBlocks", "!attack"],
        2: ["!craftRecipe", "!collectBlocks"],
    }
    return {
        "five_dishes": menu(5, ["cake", "rabbit_stew", "golden_apple", "cookie", "suspicious_stew"]),
        "alone": menu(1, ["rabbit_stew", "pumpkin_pie", "bread"]),
        "cake_hells_kitchen": menu(2, ["cake", "baked_potato"]),
        "milking": menu(3, ["cake", "cooked_beef", "beetroot_soup"], {"bucket": 3, "egg": 1, "bowl": 1}),
        "feast": menu(4, {"cooked_rabbit": 4, "bread": 5, "mushroom_stew": 3, "golden_carrot": 2, "cooked_mutton": 3}),
        "all_barred": menu(3, ["rabbit_stew", "cookie"], blocked_actions=barred),
        "barred_hells_kitchen": menu(2, ["golden_apple", "rabbit_stew"], blocked_actions={0: ["!craftRecipe"]}),
    }


class Room(NamedTuple):
    """Its walls, floor and ceiling belong to it, and may be shared with a neighbour."""

    low: Spot
    high: Spot

    def overlaps(self, other: "Room") -> bool:
        return all(self.low[axis] < other.high[axis] and other.low[axis] < self.high[axis] for axis in range(3))


class House:
    """Each room is put on top of another or beside it, even where there is nothing beneath."""

    def __init__(self, seed: int, rooms: int, side: int, height: int) -> None:
        self.cells: dict[Spot, str] = {}
        self._lots = random.Random(seed)
        self._bounds = (side, height, side)
        self._rooms: list[Room] = []
        wide, _, deep = size = self._size()
        x, z = (side - wide) // 2, (side - deep) // 2
        self._add_room((x, 0, z), size)
        for sill in ((x + wide // 2, 0, z), (x, 0, z + deep // 2), (x + wide - 1, 0, z + deep // 2)):
            self._add_door(sill)
        for _ in range(TRIES_FOR_ROOMS):
            if len(self._rooms) < rooms:
                self._extend(self._rooms[-1] if self._lots.random() < 0.8 else self._lots.choice(self._rooms))

    @property
    def blueprint(self) -> dict[str, Any]:
        (side, height, _), (west, ground, north) = self._bounds, CORNER
        levels = [[[self.cells.get((x, y, z), "air") for x in range(side)] for z in range(side)] for y in range(height)]
        return {
            "levels": [{"coordinates": [west, y, north], "placement": rows} for y, rows in enumerate(levels, ground)]
        }

    def _size(self) -> Spot:
        wide, deep, high = self._lots.randint(5, 8), self._lots.randint(5, 8), self._lots.randint(5, 6)
        return wide, high, deep

    def _extend(self, old: Room) -> None:
        (x, y, z), (east, top, south) = old
        wide, _, deep = size = self._size()
        upstairs = ((x, top, z), None)
        corner, sill = self._lots.choice(
            [
                upstairs,
                upstairs,
                ((x - wide + 1, y, z), (x, y, z + 2)),
                ((east, y, z), (east, y, z + 2)),
                ((x, y, south), (x + 2, y, south)),
                ((x, y, z - deep + 1), (x + 2, y, z)),
            ]
        )
        if not self._add_room(corner, size):
            return
        if sill:
            self._add_door(sill)
        elif self._lots.random() < 0.7:
            self._add_ladder(old)
        else:
            self._add_stairs(old)

    def _add_room(self, low: Spot, size: Spot) -> bool:
        (x, y, z), (wide, high, deep) = low, size
        room = Room(low, (x + wide - 1, y + high - 1, z + deep - 1))
        is_outside = min(low) < 0 or any(far >= bound for far, bound in zip(room.high, self._bounds, strict=True))
        if is_outside or any(map(room.overlaps, self._rooms)):
            return False
        wall, carpet = self._lots.choice(WALLS), self._lots.choice(CARPETS)
        for east, south, up in itertools.product(range(wide), range(deep), range(high)):
            spot, is_end, is_side = (x + east, y + up, z + south), east in (0, wide - 1), south in (0, deep - 1)
            is_window = up in (2, 3) and is_end != is_side and (south if is_end else east) % 3 == 2
            if up == 0:
                self.cells.setdefault(spot, "stone")
            elif up == high - 1 or is_end or is_side:
                self.cells.setdefault(spot, "glass" if is_window else wall)
            elif up == 1 and self._lots.random() < 0.9:
                self.cells.setdefault(spot, carpet)
        self._rooms.append(room)
        return True

    def _add_door(self, sill: Spot) -> None:
        x, y, z = sill
        self.cells[x, y + 1, z] = self.cells[x, y + 2, z] = "dark_oak_door"

    def _add_ladder(self, room: Room) -> None:
        (x, floor, z), (_, top, _) = room
        self.cells[x + 3, top, z + 2] = "air"
        for y in range(floor + 1, top + 1):
            self.cells[x + 1, y, z + 2], self.cells[x + 2, y, z + 2] = "stone", "ladder"

    def _add_stairs(self, room: Room) -> None:
        (x, floor, z), (east, top, _) = room
        for step in range(1, min(top - floor + 1, east - x)):
            self.cells[x + step, top, z + 2] = "air"
            self.cells[x + step, floor + step, z + 2] = "oak_stairs"


def houses(seed: int) -> dict[str, Task]:
    """One for each team of 2 to 5, whose agents hold whole kinds of block."""
    tasks = {}
    for agents, *size in ((2, 3, 15, 14), (3, 4, 15, 14), (4, 5, 15, 14), (5, 7, 20, 18)):
        house = House(seed + agents - 2, *size)
        kinds = list(Counter(block for block in house.cells.values() if block != "air").items())
        tasks[f"house_for_{agents}"] = {
            "type": "construction",
            "timeout": 900,
            "blueprint": house.blueprint,
            "initial_inventory": {agent: TOOLS | dict(kinds[agent::agents]) for agent in range(agents)},
        }
    return tasks


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("type", choices=["cooking", "construction"])
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    print(json.dumps((menus if arguments.type == "cooking" else houses)(arguments.seed)))
