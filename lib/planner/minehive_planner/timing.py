"""The time model that plans are compared by. A way says itself how long its own work takes."""

import math
from functools import cache
from typing import NamedTuple

from minehive_game.data import GameData
from minehive_proto.basics import Position
from minehive_proto.world.surroundings import Deposit

BLOCKS_PER_SECOND = 4.5
DESCENT_SECONDS = 1.1
CLIMB_SECONDS = 1.0
TUNNEL_SECONDS = 1.8
# The three above are for a stone pickaxe.
WOODEN_SLOWDOWN = 1.5
# On a mountain, each block of height beyond the first few takes this much longer than the walk, up or down.
GENTLE_BLOCKS, SLOPE_SECONDS = 12, 0.9
# Up to this far below the nearest tree or herd, a place counts as a dip in the ground and not as a mine.
DIP_BLOCKS = 4
REACH = 3.0
DANGER_RADIUS = 8.0
DANGER_SECONDS = 30.0
# Two bots at one trunk or vein take each other's blocks and drops. A large patch has room for both.
CROWDING_SECONDS = 10.0
ROOMY_DEPOSIT_BLOCKS = 24
# A tree that is cut into has to be felled whole. Each log beyond these counts against it, up to so many seconds.
SMALL_TREE_LOGS, BIG_TREE_SECONDS = 12, 20.0

CRAFT_SECONDS = 0.5
PLACE_SECONDS = 0.8
GIVE_SECONDS = 4.0
WINDOW_SECONDS = 1.0
DISCARD_SECONDS = 1.0
# For one plant, with the tilling around it.
SOW_SECONDS = 2.0
# A spare table is put down rather than walk back for longer than this.
SPARE_TABLE_SECONDS = 5.0
PICKUP_SECONDS = 0.8
ROCK_PICKUP_SECONDS = 0.3
ORE_PICKUP_SECONDS = 1.6

# Gathering goes wrong more often than handing over, so a plan without any wins unless it is this much slower.
DIGGING_RISK_SECONDS = 15.0
# A shaft gives one cobblestone for each block below the soil.
SOIL_BLOCKS = 5
# What is dug to get at the blocks of a vein.
ROCK_PER_ORE = 1.5
# Down, and up again.
USES_PER_SHAFT_BLOCK = 2.0
USES_PER_ORE = 2.0
# For each block that a bot's pickaxes do not last for.
BY_HAND_SECONDS = 8.0
USES_PER_SEARCH_SECOND = 1.2


class Spot(NamedTuple):
    """A position, and how many blocks of ground lie above it."""

    x: float
    y: float
    z: float
    depth: float

    @property
    def position(self) -> Position:
        return Position(x=self.x, y=self.y, z=self.z)


def walk_seconds(start: Position, end: Position) -> float:
    return start.distance_to(end) / BLOCKS_PER_SECOND


def travel_seconds(start: Spot, end: Spot) -> float:
    """By way of the surface, or straight through the rock if that is quicker."""
    across, rise = math.hypot(end.x - start.x, end.z - start.z), end.y - start.y
    slope = max(0, abs(rise + end.depth - start.depth) - GENTLE_BLOCKS) * SLOPE_SECONDS
    walk = math.hypot(across, rise) / BLOCKS_PER_SECOND
    if not start.depth and not end.depth:
        return walk + slope
    over = start.depth * CLIMB_SECONDS + across / BLOCKS_PER_SECOND + slope + end.depth * DESCENT_SECONDS
    through = across * TUNNEL_SECONDS + (rise * CLIMB_SECONDS if rise > 0 else -rise * DESCENT_SECONDS)
    return max(walk, min(over, through))


def reach_seconds(start: Spot, station: Spot) -> float:
    """To get at a table, a furnace or a chest."""
    return 0.0 if math.dist(start[:3], station[:3]) <= REACH else travel_seconds(start, station)


@cache
def block_seconds(block: str, tool: str | None, game: GameData) -> float:
    if block.endswith("_ore"):
        return game.dig_seconds(block, tool) + ORE_PICKUP_SECONDS
    return game.dig_seconds(block, tool) + (ROCK_PICKUP_SECONDS if game.harvest_tools(block) else PICKUP_SECONDS)


def felling_toll(deposit: Deposit) -> float:
    """The seconds of walking that it is worth to take from a small tree instead."""
    return min(BIG_TREE_SECONDS, max(0, deposit.count - SMALL_TREE_LOGS)) if deposit.block.endswith("_log") else 0
