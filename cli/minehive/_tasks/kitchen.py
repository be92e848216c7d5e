"""MineCollab's cooking world: a field with crops, a house and animals, laid out by a seed."""

import itertools
import random
from dataclasses import dataclass

from minehive._tasks.arena import SCATTER_BLOCKS
from minehive._tasks.console import Console, written
from minehive_game.spots import Spot

FIELD_RADIUS = 50
LAYOUT_RADIUS = 25
CULL_RADIUS = 200
SOIL_LAYERS, AIR_LAYERS = 3, 11
GAP_BLOCKS = 2
HOUSE_BLOCKS, WALL_BLOCKS = 11, 4
ANIMALS = ("chicken", "cow", "llama", "mooshroom", "pig", "rabbit", "sheep")
HERD_SIZE = 8
CROPS = ("wheat[age=7]", "beetroots[age=3]", "potatoes[age=7]", "carrots[age=7]")
MUSHROOMS = ("red_mushroom", "brown_mushroom")
# The largest first, so that there is always room.
PARTS = (
    ("house", HOUSE_BLOCKS, HOUSE_BLOCKS),
    *((plant, 6, 6) for plant in (*CROPS, "pumpkin")),
    ("mushrooms", 4, 5),
    *[("sugar_cane", 3, 3)] * 2,
)


@dataclass(frozen=True)
class CropPlot:
    """Measured from the field's centre. All four edges belong to it."""

    use: str
    west: int
    north: int
    east: int
    south: int

    def is_near(self, other: "CropPlot", gap: int) -> bool:
        apart = (self.west - other.east, other.west - self.east, self.north - other.south, other.north - self.south)
        return max(apart) <= gap


def layout(seed: str) -> list[CropPlot]:
    """The parts, then a plot of one block for each animal."""
    lots = random.Random(seed)
    meeting_place = CropPlot("bots", -SCATTER_BLOCKS, -SCATTER_BLOCKS, SCATTER_BLOCKS, SCATTER_BLOCKS)
    plots: list[CropPlot] = []
    for use, width, depth in (*PARTS, *((animal, 1, 1) for animal in ANIMALS * HERD_SIZE)):
        while True:
            west, north = (lots.randint(-LAYOUT_RADIUS, LAYOUT_RADIUS - side + 1) for side in (width, depth))
            plot = CropPlot(use, west, north, west + width - 1, north + depth - 1)
            if not any(plot.is_near(other, 0 if use in ANIMALS else GAP_BLOCKS) for other in (meeting_place, *plots)):
                plots.append(plot)
                break
    return plots


def corners(centre: Spot) -> list[Spot]:
    x, y, z = centre
    return [(x - FIELD_RADIUS, y, z - FIELD_RADIUS), (x + FIELD_RADIUS, y, z + FIELD_RADIUS)]


def house(centre: Spot, seed: str) -> tuple[Spot, Spot]:
    """The corners of its floor, on which the furnaces stand."""
    plot = next(plot for plot in layout(seed) if plot.use == "house")
    return _moved(centre, plot.west, 0, plot.north), _moved(centre, plot.east, 0, plot.south)


def build(console: Console, centre: Spot, seed: str) -> None:
    """`centre` is where feet will stand."""
    x, y, z = centre
    (west, _, north), (east, _, south) = corners(centre)
    # A layer at a time, as one command fills at most 32,768 blocks, and from the top, so that nothing falls.
    for layer in reversed(range(y - SOIL_LAYERS, y + AIR_LAYERS)):
        console.fill((west, layer, north), (east, layer, south), "air" if layer >= y else "grass_block")
    for kind in (*ANIMALS, "item"):
        console.kill(kind, centre, CULL_RADIUS)
    for plot in layout(seed):
        low, high = (x + plot.west, y, z + plot.north), (x + plot.east, y, z + plot.south)
        if plot.use in ANIMALS:
            console.expect(f"summon minecraft:{plot.use} {written(low)}", "Summoned")
        elif plot.use == "house":
            _build_house(console, low, high)
        else:
            _plant(console, plot.use, low, high)


def _plant(console: Console, use: str, low: Spot, high: Spot) -> None:
    if use == "sugar_cane":
        pond = _moved(low, 1, -1, 1)
        console.fill(pond, pond, "water")
        for east, south in ((-1, 0), (1, 0), (0, -1), (0, 1)):
            cane = _moved(pond, east, 1, south)
            console.fill(cane, cane, use)
    elif use == "mushrooms":
        console.fill(_moved(low, up=-1), _moved(high, up=-1), "mycelium")
        for east, mushroom in zip(range(high[0] - low[0] + 1), itertools.cycle(MUSHROOMS)):
            console.fill(_moved(low, east), (low[0] + east, high[1], high[2]), mushroom)
    else:
        if use in CROPS:
            console.fill(_moved(low, up=-1), _moved(high, up=-1), "farmland[moisture=7]")
        console.fill(low, high, use)


def _build_house(console: Console, low: Spot, high: Spot) -> None:
    middle = HOUSE_BLOCKS // 2
    console.fill(_moved(low, up=-1), _moved(high, up=WALL_BLOCKS), "stone_bricks hollow")
    console.fill(_moved(low, middle), _moved(low, middle, 1), "air")
    # The torch keeps monsters from spawning under the roof.
    for east, block in enumerate(("crafting_table", "furnace", "smoker", "torch"), middle - 1):
        spot = _moved(low, east, 0, HOUSE_BLOCKS - 2)
        console.fill(spot, spot, block)
        if block in ("furnace", "smoker"):
            console.expect(f"item replace block {written(spot)} container.1 with minecraft:coal 64", "Replaced")


def _moved(spot: Spot, east: int = 0, up: int = 0, south: int = 0) -> Spot:
    return spot[0] + east, spot[1] + up, spot[2] + south
