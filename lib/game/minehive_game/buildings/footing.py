"""The foundation that carries a building where the ground falls away under it."""

import re

from minehive_game.buildings.cells import Cells
from minehive_game.buildings.design import SOIL
from minehive_game.buildings.placement import carries
from minehive_game.data import GameData
from minehive_game.spots import AROUND, Spot, beside
from minehive_proto.world.block_states import AIR, BlockState

# A building that is further from the ground is meant to hang over it.
DEEPEST = 8
STONE, EARTH = BlockState("cobblestone"), BlockState("dirt")
_NO_GROUND = re.compile(r"\w*_leaves")


def spots_beneath(floor: Cells) -> list[Spot]:
    """What has to be seen for `footing`."""
    return [(x, y - down, z) for (x, y, z), state in floor.items() if state != AIR for down in range(1, DEEPEST + 2)]


def footing(floor: Cells, seen: Cells, game: GameData) -> Cells:
    """A wall under the rim of the lowest level, and a post under water and plants.

    There is none if that level nowhere touches the ground.
    """
    blocks = {spot: state for spot, state in floor.items() if state != AIR}

    def depth(x: int, y: int, z: int) -> int | None:
        for down in range(DEEPEST + 1):
            name = seen.get((x, y - down - 1, z), AIR).name
            if carries(name, game) and not _NO_GROUND.fullmatch(name):
                return down
        return None

    depths = {spot: depth(*spot) for spot in blocks}
    if 0 not in depths.values():
        return {}
    rim = [s for s in blocks if not carries(blocks[s].name, game) or any(beside(s, to) not in blocks for to in AROUND)]
    return {
        (x, y - down - 1, z): EARTH
        if blocks[x, y, z].name in SOIL or not carries(blocks[x, y, z].name, game)
        else STONE
        for x, y, z in rim
        for down in range(depths[x, y, z] or 0)
    }
