"""The buildings that can be asked for in words."""

from dataclasses import dataclass
from functools import cached_property
from itertools import product

from minehive_game.buildings.cells import blueprint_of
from minehive_game.buildings.validation import check_size
from minehive_game.spots import Spot, spots_in
from minehive_proto.world.block_states import AIR, BlockState
from minehive_proto.world.blueprints import Blueprint

_WINDOW_LEVEL = 1
_LEVELS_PER_STOREY = 4


@dataclass(frozen=True)
class Shape:
    """`width` runs along x and `depth` along z. The front is on the north, at the lowest z."""

    width: int
    depth: int
    height: int
    block: str
    roof: str | None = None
    """With a roof it is hollow, and `height` counts the walls alone. Without, its openings go right through."""
    door: str | None = None
    window: str | None = None
    has_back_door: bool = False
    window_count: int | None = None
    """None is as many as there are places for."""

    def at(self, corner: Spot) -> Blueprint:
        """Raises BadGoal."""
        size = (self.width, self.height + bool(self.roof), self.depth)
        blocks = (BlockState(self.block_at(*spot)) for spot in spots_in((0, 0, 0), size))
        check_size(cells := dict(zip(spots_in(corner, size), blocks, strict=True)))
        return blueprint_of([(corner, size, cells)])

    @cached_property
    def window_places(self) -> list[Spot]:
        levels = range(_WINDOW_LEVEL, self.height, _LEVELS_PER_STOREY)
        rows = range(self.depth if self.roof else 1)
        return [(x, y, z) for y, z, x in product(levels, rows, range(self.width)) if self._suits_a_window(x, y, z)]

    @cached_property
    def _windows(self) -> set[Spot]:
        """Spread evenly over the places."""
        places = self.window_places
        count = min(self.window_count or len(places), len(places))
        return {places[number * len(places) // count] for number in range(count)}

    def block_at(self, x: int, y: int, z: int) -> str:
        if self.roof and y == self.height:
            return self.roof
        if self.roof and x not in (0, self.width - 1) and z not in (0, self.depth - 1):
            return AIR.name
        face = z if self.roof else 0
        if self.door and self._from_door(x, y, face) == 0:
            return self.door if z == face else AIR.name
        return self.window if self.window and (x, y, face) in self._windows else self.block

    def _from_door(self, x: int, y: int, z: int) -> int | None:
        has_door = z == 0 or (self.has_back_door and z == self.depth - 1)
        return abs(x - self.width // 2) if self.door and has_door and y < 2 else None

    def _suits_a_window(self, x: int, y: int, z: int) -> bool:
        is_side, is_end = x in (0, self.width - 1), z in (0, self.depth - 1)
        along, length = (x, self.width) if is_end else (z, self.depth)
        from_corner = min(along, length - 1 - along)
        is_spaced = from_corner > 0 and (from_corner % 2 == 0 or length < 5)
        return (is_side or is_end) and is_spaced and self._from_door(x, y, z) not in (0, 1)
