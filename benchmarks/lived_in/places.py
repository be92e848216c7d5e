"""The two homes that the bots are guests in."""

import itertools
import json
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

from benchmarks.errands import ground_level
from benchmarks.lived_in.belongings import Belongings, Cell, Console, words
from benchmarks.swarm import position
from tests.support.stack import Stack

VILLAGE = (220, 80)
MATERIALS = ("dirt", "stone", "sandstone", "terracotta", "deepslate", "oak_log")
TRIMMINGS = ("obsidian", "glowstone", "prismarine", "iron_ore", "white_wool", "glass")
YARD = 19


@dataclass(frozen=True)
class Place:
    belongings: Belongings
    square: Cell
    """Where the owner stands."""
    depot: Cell
    """The owner's chest that goals deliver to."""
    houses: list[Cell]
    """A cell on the floor of each."""


class _Mason:
    """Builds relative to the middle of the yard, and notes each block as the owner's."""

    def __init__(self, console: Console, middle: Cell) -> None:
        self.console, self.middle, self.owned = console, middle, Belongings()

    def at(self, x: int, y: int, z: int) -> Cell:
        return self.middle[0] + x, self.middle[1] + y, self.middle[2] + z

    def fill(self, low: Cell, high: Cell, block: str, *, is_owned: bool = True) -> None:
        self.console(f"fill {words(self.at(*low))} {words(self.at(*high))} {block}")
        if is_owned:
            # A crop grows, but a door that is left open has changed.
            name = "oak_door[open=false]" if "door" in block else block.partition("[")[0]
            for x, y, z in itertools.product(*(range(a, b + 1) for a, b in zip(low, high, strict=True))):
                self.owned.blocks[self.at(x, y, z)] = name

    def put(self, x: int, y: int, z: int, block: str) -> Cell:
        self.fill((x, y, z), (x, y, z), block)
        return self.at(x, y, z)

    def house(self, x: int, z: int, material: str, trimming: str) -> Cell:
        self.fill((x, -1, z), (x + 6, 3, z + 6), material)
        self.fill((x + 1, 0, z + 1), (x + 5, 2, z + 5), "air")
        self.put(x, 1, z + 3, trimming)
        self.put(x + 6, 1, z + 3, trimming)
        self.put(x + 3, 0, z + 6, "oak_door[half=lower]")
        self.put(x + 3, 1, z + 6, "oak_door[half=upper]")
        self.owned.stock_chest(self.console, self.put(x + 1, 0, z + 1, "chest"))
        self.owned.stock_furnace(self.console, self.put(x + 5, 0, z + 1, "furnace"))
        self.put(x + 3, 0, z + 1, "crafting_table")
        self.put(x + 1, 0, z + 5, "torch")
        return self.at(x + 3, 0, z + 3)

    def pen(self, x: int, z: int) -> None:
        self.fill((x, -1, z), (x + 6, -1, z + 6), "grass_block")
        self.fill((x, 0, z), (x + 6, 0, z + 6), "oak_fence")
        self.fill((x + 1, 0, z + 1), (x + 5, 0, z + 5), "air")
        self.put(x + 3, 0, z, "oak_fence_gate")
        corner = "x={},y={},z={}".format(*self.at(x, 0, z))
        for number, kind in enumerate(("cow", "cow", "pig", "sheep", "sheep")):
            self.console(f'summon {kind} {words(self.at(x + 1 + number, 0, z + 3))} {{Tags:["pen{number}"]}}')
            self.owned.animals.append(f"@e[tag=pen{number},{corner},dx=6,dy=2,dz=6]")

    def field(self, x: int, z: int) -> None:
        self.fill((x, -1, z), (x + 6, -1, z + 6), "farmland[moisture=7]")
        self.fill((x, 0, z), (x + 6, 0, z + 6), "wheat[age=7]")
        self.put(x + 3, 0, z + 3, "air")
        self.put(x + 3, -1, z + 3, "water")


def build_base(stack: Stack, visitor: str) -> Place:
    """Six houses, a pen and a field round a square, on a terrace where the visitor stands."""
    x, _, z = map(int, position(stack, visitor))
    mason = _Mason(stack.rcon, (x, ground_level(stack.rcon, x, z), z))
    for low, high, block in ((0, 19, "air"), (-12, -2, "dirt"), (-1, -1, "grass_block")):
        mason.fill((-YARD, low, -YARD), (YARD, high, YARD), block, is_owned=False)
    plots = [(x, z) for x in (-15, -3, 9) for z in (-15, -3, 9) if (x, z) != (-3, -3)]
    houses = [mason.house(*plot, *blocks) for plot, *blocks in zip(plots, MATERIALS, TRIMMINGS, strict=False)]
    mason.pen(*plots[6])
    mason.field(*plots[7])
    depot = mason.put(3, 0, 3, "chest")
    mason.owned.stock_chest(stack.rcon, depot)
    return Place(mason.owned, mason.middle, depot, houses)


def survey_village(stack: Stack, save: Path) -> Place:
    """Its chests come empty from the save, and are stocked here."""
    command = [stack.programs.node, Path(__file__).with_name("village.js"), save, *map(str, VILLAGE)]
    found = subprocess.run(command, env=os.environ | stack.programs.node_settings(), capture_output=True, check=True)
    owned = Belongings({(x, y, z): name for x, y, z, name in json.loads(found.stdout)})

    def cells_of(*endings: str) -> list[Cell]:
        return [cell for cell, name in owned.blocks.items() if name.endswith(endings)]

    for cell in cells_of("chest"):
        owned.stock_chest(stack.rcon, cell)
    for cell in cells_of("smoker"):
        owned.stock_furnace(stack.rcon, cell)
    x, y, z = min(cells_of("dirt_path"), key=lambda cell: abs(cell[0] - VILLAGE[0] - 6) + abs(cell[2] - VILLAGE[1]))
    return Place(owned, (x, y + 1, z), cells_of("chest")[0], cells_of("_bed"))
