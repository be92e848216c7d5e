"""The buildings that can be asked for in words."""

from dataclasses import dataclass

from minehive_game.buildings.cells import AIR, Spot
from minehive_proto.blueprints import Blueprint, Level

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
    """With a roof it is hollow, and `height` counts the walls alone."""
    door: str | None = None
    window: str | None = None

    def at(self, corner: Spot) -> Blueprint:
        east, up, south = corner
        return Blueprint(
            levels=[
                Level(
                    coordinates=(east, up + y, south),
                    placement=[[self._block(x, y, z) for x in range(self.width)] for z in range(self.depth)],
                )
                for y in range(self.height + bool(self.roof))
            ]
        )

    def _block(self, x: int, y: int, z: int) -> str:
        if self.roof and y == self.height:
            return self.roof
        is_side, is_end = x in (0, self.width - 1), z in (0, self.depth - 1)
        if self.roof and not (is_side or is_end):
            return AIR
        from_door = abs(x - self.width // 2) if self.door and z == 0 and y < 2 else None
        if self.door and from_door == 0:
            return self.door
        along, length = (x, self.width) if is_end else (z, self.depth)
        from_corner = min(along, length - 1 - along)
        has_window = from_corner > 0 and (from_corner % 2 == 0 or length < 5) and from_door != 1
        return self.window if self.window and has_window and y % _LEVELS_PER_STOREY == _WINDOW_LEVEL else self.block
