"""Seeded places in the hills, read from the server."""

import math
from collections.abc import Iterator, Sequence
from random import Random

from benchmarks.errands import Cell, ground_level, rough_region
from benchmarks.swarm import position
from tests.cli.user import eventually
from tests.support.stack import Stack

RADIUS = 64
CELLS = 400
NEAREST, FARTHEST = 20, 40


def dry_cells(stack: Stack, seed: int) -> list[Cell]:
    """In a square of 128 blocks, so that most bots see most others."""
    random = Random(seed)
    middle = rough_region(stack.rcon, random, 0)
    cells: list[Cell] = []
    while len(cells) < CELLS:
        x, z = (axis + random.randint(-RADIUS, RADIUS) for axis in middle)
        y = ground_level(stack.rcon, x, z)
        if "passed" in stack.rcon(f"execute if block {x} {y} {z} air if block {x} {y + 1} {z} air"):
            cells.append((x, y, z))
    return cells


def destinations(cells: Sequence[Cell], number: int) -> Iterator[Cell]:
    """One bot's endless round, from the cell with its number."""
    random, here = Random(number), cells[number]
    while True:
        here = random.choice([cell for cell in cells if NEAREST <= math.dist(cell[::2], here[::2]) <= FARTHEST])
        yield here


def is_at(stack: Stack, name: str, cell: Cell) -> bool:
    x, y, z = cell
    feet = position(stack, name)
    return bool(feet) and math.dist(feet, (x + 0.5, y, z + 0.5)) <= 2


def put(stack: Stack, name: str, cell: Cell) -> None:
    x, y, z = cell
    stack.rcon(f"tp {name} {x + 0.5} {y} {z + 0.5}")
    eventually(lambda: is_at(stack, name, cell))
