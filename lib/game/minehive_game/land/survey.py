"""The lie of the land, from the blocks that the bots have read."""

import re
from collections import deque
from collections.abc import Iterator
from functools import cached_property
from itertools import product

from minehive_game.buildings.cells import Cells
from minehive_game.data import GameData
from minehive_game.spots import AROUND, Spot, beside
from minehive_proto.world.block_states import AIR

FALLING = re.compile(r"(red_|suspicious_)?sand|(suspicious_)?gravel|\w+_concrete_powder")
SOIL = ("grass_block", "dirt", "podzol", "coarse_dirt", "mycelium", "rooted_dirt")
_LIQUID = re.compile(r"water|lava|bubble_column|kelp(_plant)?|(tall_)?seagrass")
_TRUNK = re.compile(r"\w+_log|mushroom_stem|\w+_mushroom_block|(crimson|warped)_stem")
# Besides all that breaks at a touch.
_GROWTH = re.compile(r"\w+_leaves|snow|\w*vines?(_plant)?|bamboo|cactus|\w*moss_carpet|glow_lichen|\w+_dripleaf\w*")

Column = tuple[int, int]


class Land:
    """A cell that was not read counts as air."""

    def __init__(self, blocks: Cells, game: GameData) -> None:
        self.blocks = blocks
        names = {state.name for state in blocks.values()}
        soft = {name for name in names if name in game.blocks and game.blocks[name].hardness == 0}
        self._liquids = set(filter(_LIQUID.fullmatch, names))
        self._trunks = set(filter(_TRUNK.fullmatch, names))
        self._growth = (soft | self._trunks | set(filter(_GROWTH.fullmatch, names))) - self._liquids - {AIR.name}
        self._solids = names - self._growth - self._liquids - {AIR.name}
        self.heights = range(min((y for _, y, _ in blocks), default=0), max((y for _, y, _ in blocks), default=0) + 1)

    def name(self, spot: Spot) -> str:
        return self.blocks.get(spot, AIR).name

    def is_solid(self, spot: Spot) -> bool:
        """Ground, or what is built."""
        return self.name(spot) in self._solids

    def is_growth(self, spot: Spot) -> bool:
        """Plants, trees and fallen snow."""
        return self.name(spot) in self._growth

    def is_trunk(self, spot: Spot) -> bool:
        return self.name(spot) in self._trunks

    def is_liquid(self, spot: Spot) -> bool:
        state = self.blocks.get(spot, AIR)
        return state.name in self._liquids or state.properties.get("waterlogged") == "true"

    def floors(self, x: int, z: int) -> list[int]:
        """The heights at which feet would rest on something solid, from the top. Water or a tree may stand there."""
        return [
            y
            for y in reversed(self.heights)
            if self.is_solid((x, y - 1, z)) and not (self.is_solid((x, y, z)) or self.is_solid((x, y + 1, z)))
        ]

    def floor_near(self, x: int, z: int, level: int) -> int | None:
        return min(self.floors(x, z), key=lambda y: abs(y - level), default=None)

    def would_leak(self, spot: Spot) -> bool:
        """Whether digging it lets water or lava in, at once or when the sand on it has come down. Ice melts."""
        if self.name(spot) == "ice" or self.name(beside(spot, "down")) == "lava" or self.is_liquid(spot):
            return True
        while not any(self.is_liquid(beside(spot, side)) for side in (*AROUND, "up")):
            if not FALLING.fullmatch(self.name(spot := beside(spot, "up"))):
                return False
        return True

    @cached_property
    def trees(self) -> dict[Spot, Spot]:
        """For each block of a trunk or a branch, the foot of its tree. Where crowns meet, the nearer foot counts."""
        trunks = set(filter(self.is_trunk, self.blocks))
        feet = {spot: spot for spot in sorted(trunks) if self.is_solid(beside(spot, "down"))}
        queue = deque(feet)
        while queue:
            for near in around(spot := queue.popleft()):
                if near in trunks and near not in feet:
                    feet[near] = feet[spot]
                    queue.append(near)
        return feet


def around(spot: Spot) -> Iterator[Spot]:
    """It and the 26 that touch it."""
    x, y, z = spot
    return product((x - 1, x, x + 1), (y - 1, y, y + 1), (z - 1, z, z + 1))
