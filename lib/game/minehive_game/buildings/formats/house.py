"""A house to live in, and a base: a furnished house with a field beside it."""

import re
from dataclasses import dataclass, replace
from itertools import product

from minehive_game.buildings.cells import blueprint_in_one_piece, corners_of
from minehive_game.buildings.formats.shapes import Shape
from minehive_game.buildings.formats.sketch import with_other_halves
from minehive_game.buildings.validation import check_size
from minehive_game.data import GameData
from minehive_game.spots import Spot
from minehive_proto.world.block_states import AIR, parse_state
from minehive_proto.world.blueprints import Blueprint

PLINTH = "cobblestone"
SMALLEST_BASE = (7, 6)
FIELD_SIDE = 7
# No floor is then dark enough for monsters.
TORCH_SPACING = 6

_Plan = dict[Spot, str]


@dataclass(frozen=True)
class House:
    """The north-west corner of its floor is at 0, 0, 0, with the walls on top."""

    walls: Shape
    is_base: bool = False

    def at(self, corner: Spot, game: GameData) -> Blueprint:
        """`corner` is that of the box around it, eaves included. Raises BadGoal."""
        plan = self._shell(game) | self._roof(game) | self._torches()
        if self.is_base:
            plan |= self._furniture() | self._field(game)
        cells = with_other_halves({spot: parse_state(block) for spot, block in plan.items()})
        (west, _, north), (east, top, south) = corners_of(cells)
        box = product(range(west, east + 1), range(top + 1), range(north, south + 1))
        left, up, down = corner
        moved = {(x - west + left, y + up, z - north + down): cells.get((x, y, z), AIR) for x, y, z in box}
        check_size(moved)
        return blueprint_in_one_piece(moved)

    def _like(self, form: str, game: GameData) -> str:
        """Of the walls' wood, or of oak."""
        block = f"{self.walls.block.removesuffix('_planks')}_{form}"
        return block if self.walls.block.endswith("_planks") and block in game.blocks else f"oak_{form}"

    def _shell(self, game: GameData) -> _Plan:
        walls = replace(self.walls, roof=AIR.name)
        ends, sides = (0, walls.depth - 1), (0, walls.width - 1)
        post = f"{self._like('log', game)}[axis=y]" if walls.block.endswith("_planks") else walls.block
        plan = {}
        for x, z in product(range(walls.width), range(walls.depth)):
            plan[x, 0, z] = PLINTH if x in sides or z in ends else self._like("planks", game)
            for y in range(walls.height):
                plan[x, y + 1, z] = post if x in sides and z in ends else walls.block_at(x, y, z)
        for step, inwards in ((-1, "south"), (walls.depth, "north"))[: 1 + walls.has_back_door]:
            plan[walls.width // 2, 0, step] = f"{PLINTH}_stairs[facing={inwards},half=bottom]"
        return plan

    def _roof(self, game: GameData) -> _Plan:
        """The ridge runs along the longer side. The lowest row hangs beside the top of the walls."""
        walls, plan = self.walls, {}
        if not walls.roof or walls.roof == AIR.name:
            return {}
        is_along_x = walls.width >= walls.depth
        length, span = sorted((walls.width, walls.depth), reverse=True)
        stem = re.sub("(_planks|_block|(?<=brick)s|(?<=tile)s)$", "", walls.roof)
        has_stairs = f"{stem}_stairs" in game.blocks
        for along, across in product(range(-1, length + 1), range(-1, span + 1)):
            x, z = (along, across) if is_along_x else (across, along)
            rise, is_near = min(across + 1, span - across), 2 * across < span
            facing = (("north", "south") if is_along_x else ("west", "east"))[is_near]
            tile = (
                f"{stem}_slab[type=bottom]" if 2 * across == span - 1 else f"{stem}_stairs[facing={facing},half=bottom]"
            )
            plan[x, walls.height + rise, z] = tile if has_stairs else walls.roof
            if along in (0, length - 1):
                plan |= {(x, walls.height + y, z): walls.block for y in range(1, rise)}
        return plan

    def _torches(self) -> _Plan:
        walls, plan = self.walls, {}
        y, door = min(walls.height, 3), walls.width // 2
        for x in range(1 + (door - 1) % TORCH_SPACING, walls.width - 1, TORCH_SPACING):
            for z, wall, facing in ((walls.depth - 2, walls.depth - 1, "north"), (1, 0, "south")):
                if walls.block_at(x, y - 1, wall) == walls.block and y > 2:
                    plan[x, y, z] = f"wall_torch[facing={facing}]"
            plan |= {(x, 1, z): "torch" for z in range(TORCH_SPACING + 1, walls.depth - 3, TORCH_SPACING)}
        if y <= 2:
            return plan | {(1, 1, walls.depth - 2): "torch"}
        return plan | {(x, 2, -1): "wall_torch[facing=north]" for x in (door - 1, door + 1)}

    def _furniture(self) -> _Plan:
        """The way from the door to the back wall stays free."""
        east, back = self.walls.width - 2, self.walls.depth - 2
        plan = {(x, 1, back - 1): "white_bed[facing=south,part=foot]" for x in (1, 2)}
        plan |= {(x, 1, 1): "chest[facing=south]" for x in (1, 2)}
        return plan | {
            (east, 1, back - z): block for z, block in enumerate(["furnace[facing=west]"] * 2 + ["crafting_table"])
        }

    def _field(self, game: GameData) -> _Plan:
        """A raised bed east of the house, with a well in the middle."""
        west, last, middle = self.walls.width + 2, FIELD_SIDE - 1, FIELD_SIDE // 2
        plan = {}
        for x, z in product(range(FIELD_SIDE), repeat=2):
            is_rim = x in (0, last) or z in (0, last)
            plan[west + x, 0, z] = PLINTH if is_rim else "farmland"
            plan[west + x, 1, z] = self._like("fence", game) if is_rim else "wheat"
        plan |= {(west + x, 2, z): "torch" for x, z in product((0, last), repeat=2)}
        return plan | {
            (west + middle, 0, middle): "water",
            (west + middle, 1, middle): AIR.name,
            (west + middle, 1, 0): f"{self._like('fence_gate', game)}[facing=south]",
            (west + middle, 0, -1): f"{PLINTH}_stairs[facing=south,half=bottom]",
        }
