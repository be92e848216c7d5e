"""A building's cells beside what stands in them."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from minehive_game.buildings.cells import AIR, Spot, item_for, matches, position_of, second_halves
from minehive_game.buildings.obstacles import CONTAINER, FURNISHING
from minehive_game.data import GameData
from minehive_proto.hive.blueprints import Box, Cell, Side, Site
from minehive_proto.hive.goals import Standing

STEPS: dict[Side, Spot] = {
    "down": (0, -1, 0),
    "north": (0, 0, -1),
    "south": (0, 0, 1),
    "west": (-1, 0, 0),
    "east": (1, 0, 0),
    "up": (0, 1, 0),
}
LIQUIDS = ("water", "lava")
# These are dirt, or may turn into it.
_SOIL = {"dirt", "grass_block", "mycelium", "farmland", "dirt_path"}
# A click on these opens or replaces them, so nothing can be placed against them.
_NO_HOLD = re.compile(
    r"(air|water|lava|snow|vine|table|chest|barrel|furnace|smoker|door|gate|_bed|anvil|shulker_box|hopper|dropper"
    r"|dispenser|crafter|loom|stonecutter|grindstone|brewing_stand|beacon|lectern|note_block|jukebox|bell)$"
)


def beside(spot: Spot, side: Side) -> Spot:
    (x, y, z), (dx, dy, dz) = spot, STEPS[side]
    return x + dx, y + dy, z + dz


def spot_of(cell: Cell) -> Spot:
    return int(cell.position.x), int(cell.position.y), int(cell.position.z)


def gives_hold(block: str, game: GameData) -> bool:
    return block in game.blocks and game.blocks[block].hardness != 0 and not _NO_HOLD.search(block)


class Design:
    """What is wanted, which never changes."""

    def __init__(self, cells: Mapping[Spot, str]) -> None:
        self.cells = dict(cells)
        for spot, name in cells.items():  # a door is two blocks high, even where a blueprint names only one
            above = beside(spot, "up")
            if name.endswith("_door") and cells.get(beside(spot, "down")) != name and cells.get(above, AIR) == AIR:
                self.cells[above] = name
        self.blocks = {spot: name for spot, name in self.cells.items() if name != AIR}
        self.halves = second_halves(self.blocks)
        whole = {*self.halves, *self.halves.values()}
        self.cramped = {
            spot for spot, name in self.blocks.items() if name.endswith(("_door", "_bed")) and spot not in whole
        }
        """Doors and beds without a cell for their other half. Putting one in would only spoil a neighbour."""
        xs, ys, zs = zip(*self.cells, strict=True)
        self.low: Spot = (min(xs), min(ys), min(zs))
        self.high: Spot = (max(xs), max(ys), max(zs))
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
        has_dirt = not _SOIL.isdisjoint(self.blocks.values())
        return Site(low=position_of(self.low), high=position_of(self.high), tops=tops, has_dirt=has_dirt)

    @property
    def roof(self) -> int:
        """The y of its highest block."""
        return max(self._tops.values(), default=self.low[1])

    def covers(self, spot: Spot) -> bool:
        """Whether the cell is in or under one of its blocks."""
        x, y, z = spot
        return y <= self._tops.get((x, z), y - 1)


@dataclass(frozen=True)
class SiteProgress:
    design: Design
    seen: Mapping[Spot, str]
    """Without the cells that no bot can see."""
    spared: frozenset[Spot] = frozenset()
    """Cells whose blocks must stay, though they are not as planned."""

    @cached_property
    def wrong(self) -> list[Spot]:
        """A room is no less finished for a chest or a torch that stays in it."""
        seen, blocks = self.seen, self.design.blocks
        furnished = {spot for spot in self.spared if spot not in blocks and FURNISHING.fullmatch(seen[spot])}
        differing = (s for s, name in self.design.cells.items() if seen.get(s) != name and s not in furnished)
        return [spot for spot in differing if spot not in seen or not matches(self.design.cells[spot], seen[spot])]

    @property
    def is_in_view(self) -> bool:
        return self.design.cells.keys() <= self.seen.keys()

    @property
    def in_the_way(self) -> list[Spot]:
        """What is to be dug out."""
        return [s for s in self.wrong if self.seen.get(s, AIR) not in (AIR, *LIQUIDS) and s not in self.spared]

    @property
    def unlaid(self) -> list[Spot]:
        """The free cells in which an item has to be placed."""
        free = {spot for spot in self.wrong if spot in self.design.blocks and self.seen.get(spot) in (AIR, *LIQUIDS)}
        # A chest does not open under a block.
        lids = {beside(spot, "up") for spot in self.spared if CONTAINER.fullmatch(self.seen[spot])}
        blocked = {spot for spot, other in self.design.halves.items() if other in self.spared}
        return sorted(free - set(self.design.halves.values()) - self.design.cramped - lids - blocked)

    @property
    def standing(self) -> Standing:
        """In items, so a door counts once. Missing air is a block that is still to go."""
        design = self.design
        counted = design.cells.keys() - design.halves.values()
        missing = Counter(item_for(design.cells[spot]) for spot in self.wrong if spot in counted)
        total = Counter(item_for(name) for spot, name in design.blocks.items() if spot in counted)
        return Standing(achieved=dict(total - missing), missing=dict(missing))
