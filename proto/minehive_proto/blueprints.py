"""Buildings, in MineCollab's form."""

from pydantic import Field

from minehive_proto.basics import Message, Position, Text


class Level(Message):
    coordinates: tuple[int, int, int]
    placement: list[list[Text]] = Field(description="[row][column] is the block at x + column, y, z + row, or air.")


class Blueprint(Message):
    levels: list[Level] = Field(min_length=1)


class Cell(Message):
    """One block of a building."""

    position: Position
    block: str
