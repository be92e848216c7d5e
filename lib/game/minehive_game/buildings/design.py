"""A blueprint's cells, unpacked for those who build it."""

from functools import cached_property

from minehive_game.buildings.cells import Cells, corners_of, second_halves
from minehive_game.spots import STEPS, Spot, beside, position_of
from minehive_proto.world.block_states import AIR, BlockState
from minehive_proto.world.blueprints import Box, Site

# These are dirt, or may turn into it.
SOIL = {"dirt", "grass_block", "mycelium", "farmland", "dirt_path"}


class Design:
    """What is wanted, which never changes."""

    def __init__(self, cells: Cells) -> None:
        self.cells = dict(cells)
        for spot, state in cells.items():  # a door is two blocks high, even where a blueprint names only one
            is_lower = state.name.endswith("_door") and cells.get(beside(spot, "down"), AIR).name != state.name
            if is_lower and cells.get(above := beside(spot, "up"), AIR) == AIR:
                self.cells[above] = BlockState(state.name)
        self.blocks = {spot: state for spot, state in self.cells.items() if state != AIR}
        self.halves = second_halves(self.blocks)
        self.paired = {*self.halves, *self.halves.values()}
        doors_and_beds = {spot for spot, state in self.blocks.items() if state.name.endswith(("_door", "_bed"))}
        self.cramped = doors_and_beds - self.paired
        """Those without a cell for their other half. Putting one in would only spoil a neighbour."""
        self.low, self.high = corners_of(self.cells)
        self._tops = {(x, z): y for x, y, z in sorted(self.blocks)}

    @cached_property
    def to_read(self) -> list[Spot]:
        """Its cells, and those that touch its blocks."""
        return list(self.cells.keys() | {beside(spot, side) for spot in self.blocks for side in STEPS})

    @property
    def box(self) -> Box:
        return Box(low=position_of(self.low), high=position_of(self.high))

    @cached_property
    def site(self) -> Site:
        (west, bottom, north), (east, _, south) = self.low, self.high
        tops = [[self._tops.get((x, z), bottom - 1) for x in range(west, east + 1)] for z in range(north, south + 1)]
        has_dirt = not SOIL.isdisjoint(state.name for state in self.blocks.values())
        return Site(low=position_of(self.low), high=position_of(self.high), tops=tops, has_dirt=has_dirt)

    @property
    def roof(self) -> int:
        """The y of its highest block."""
        return max(self._tops.values(), default=self.low[1])

    def covers(self, spot: Spot) -> bool:
        """Whether the cell is in or under one of its blocks."""
        x, y, z = spot
        return y <= self._tops.get((x, z), y - 1)
