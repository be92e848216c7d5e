"""What a bot's work has left on the land, and what it has to put that right with."""

from typing import Annotated, Literal

from pydantic import Field

from minehive_proto.basics import Message

MOST_MARKS = 600
MOST_MARKED_WORLDS = 3


class LandMark(Message):
    kind: Literal["log", "pillar", "station", "hole", "stump"]
    x: int
    y: int = Field(description="Of a hole, that of the block which was the top of the land.")
    z: int
    name: str = Field(description="The block that is or was there.")
    depth: int = 0


class LandMarks(Message):
    worlds: dict[str, Annotated[list[LandMark], Field(max_length=MOST_MARKS)]] = Field(
        default={}, max_length=MOST_MARKED_WORLDS, description="Oldest first, for each dimension of each save."
    )
    earth: dict[str, int] = Field(default={}, description="Carried dirt and rock that was only in the way.")
    spoken_for: list[str] = Field(default=[], description="Carried items that some job was after.")
    is_posted: bool = Field(default=False, description="The bot is where its user has sent it.")
