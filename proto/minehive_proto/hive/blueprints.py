"""Buildings, in MineCollab's form."""

from typing import Literal

from pydantic import Field

from minehive_proto.basics import Message, Position, Text

Side = Literal["down", "up", "north", "south", "west", "east"]


class Level(Message):
    coordinates: tuple[int, int, int]
    placement: list[list[Text]] = Field(description="[row][column] is the block at x + column, y, z + row, or air.")


class Blueprint(Message):
    levels: list[Level] = Field(min_length=1)


class Cell(Message):
    """One block of a building."""

    position: Position
    block: str = Field(description="air: dig out what is there.")
    item: str | None = Field(default=None, description="What the block is placed from.")
    against: list[Side] = Field(
        default_factory=list, description="Where the block to click may lie. None does: it needs a temporary one."
    )
    look: Side | None = Field(default=None, description="Which way to look while placing it, which turns it.")
    found: str | None = Field(default=None, description="The block to dig out. One that has replaced it since stays.")


class Box(Message):
    """Both corners are included."""

    low: Position
    high: Position

    @property
    def size(self) -> Position:
        low, high = self.low, self.high
        return Position(x=high.x - low.x + 1, y=high.y - low.y + 1, z=high.z - low.z + 1)


class Site(Message):
    """The space that a building will take up."""

    low: Position
    high: Position
    tops: list[list[int]] = Field(description="[z][x] from `low`: the y of the highest block, or else low.y - 1.")
    has_dirt: bool = Field(default=False, description="Unless it has, all dirt under its blocks is scaffolding.")
    spared: list[Box] = Field(
        default_factory=list, description="Ground that its builders leave alone: its doorsteps, and other goals' sites."
    )


class Drawing(Message):
    blueprint: Blueprint | None = None
