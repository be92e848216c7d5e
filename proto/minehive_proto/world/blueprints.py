"""Buildings: as they are given, as they are kept, and as a builder is told of them."""

from typing import Literal, get_args

from pydantic import Field

from minehive_proto.basics import Message, Position, Text
from minehive_proto.world.block_states import BlockState

Side = Literal["down", "up", "north", "south", "west", "east"]
Manner = Literal["place", "click", "pour"]


class Level(Message):
    coordinates: tuple[int, int, int]
    placement: list[list[Text]] = Field(
        description="[row][column] is the block at x + column, y, z + row: air, stone or oak_stairs[facing=east]."
    )


class MineCollabBlueprint(Message):
    levels: list[Level] = Field(min_length=1)


class Region(Message):
    corner: tuple[int, int, int] = Field(description="The lowest north-west one.")
    size: tuple[int, int, int]
    grid: str = Field(
        description="For each cell by y, z and x: its place in the palette from 1, or 0 if it is no part of the "
        "building. As 16-bit little-endian numbers, through zlib and base64."
    )


class Blueprint(Message):
    """minehive_game.buildings.cells packs and unpacks it."""

    palette: list[BlockState]
    regions: list[Region] = Field(min_length=1)


class Cell(Message):
    """One block of a building."""

    position: Position
    block: BlockState = Field(description="air: dig out what is there.")
    item: str | None = Field(default=None, description="What the block is placed from.")
    against: list[Side] = Field(
        default_factory=list, description="Where the block to click may lie. None does: it needs a temporary one."
    )
    prop_on: list[Side] = Field(default=list(get_args(Side)), description="Where that temporary one may lie.")
    clicks_high: bool = Field(default=False, description="Click the upper half of a side, which turns it upside down.")
    clicks_towards: Side | None = Field(default=None, description="Click that half of the floor, for a door's hinge.")
    count: int = Field(default=1, description="How many items go into the cell: two for a double slab.")
    uses: int = Field(default=0, description="Clicks on the block once it stands, as to open a trapdoor.")
    look: Side | None = Field(default=None, description="Which way to look while placing it, which turns it.")
    yaw: float | None = Field(default=None, description="The same for a sign, in the game's degrees.")
    sneaks: bool = False
    also_against: list[Side] = Field(default=[], description="A vine is put against each of these too.")
    manner: Manner = Field(default="place", description="The item may instead be used on the block, or poured into it.")
    is_land: bool = Field(default=False, description="The block becomes ground, and no part of a building.")
    found: str | None = Field(default=None, description="The block to dig out. One that has replaced it since stays.")


class Box(Message):
    """Both corners are included."""

    low: Position
    high: Position

    @property
    def size(self) -> Position:
        low, high = self.low, self.high
        return Position(x=high.x - low.x + 1, y=high.y - low.y + 1, z=high.z - low.z + 1)


class Site(Box):
    """The space that a building will take up."""

    tops: list[list[int]] = Field(description="[z][x] from `low`: the y of the highest block, or else low.y - 1.")
    has_dirt: bool = Field(default=False, description="Unless it has, all dirt under its blocks is scaffolding.")
    spared: list[Box] = Field(
        default_factory=list, description="Ground that its builders leave alone: its doorsteps, and other goals' sites."
    )


class Drawing(Message):
    blueprint: Blueprint | None = None
