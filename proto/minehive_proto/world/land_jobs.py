"""Work on an area of land, as it was asked for. The blueprint is drawn once the bots see the place."""

from typing import Literal

from pydantic import Field

from minehive_proto.basics import Message

LandKind = Literal[
    "clear", "flatten", "fill", "quarry", "tunnel", "bridge", "path", "field", "pen", "light", "undo", "stow", "sort"
]
LINES = ("tunnel", "bridge", "path")
CHEST_JOBS = ("stow", "sort")
_TOLD: dict[LandKind, str] = {
    "clear": "clear the land",
    "flatten": "flatten the land",
    "fill": "fill in the land",
    "quarry": "dig out the ground",
    "tunnel": "dig a tunnel",
    "bridge": "build a bridge",
    "path": "make a path",
    "field": "make a field",
    "pen": "fence a pen",
    "light": "light up the land",
    "undo": "undo goal",
    "stow": "put the bots' things into chests",
    "sort": "sort the chests",
}


class LandJob(Message):
    """It is stored, so each field that is added needs a default."""

    kind: LandKind
    start: tuple[int, int, int] = Field(description="An area's lowest north-west corner, or where a line begins.")
    end: tuple[int, int, int] = Field(description="The opposite one. Except in a box, y is where feet would stand.")
    is_box: bool = Field(default=False, description="It means just these cells, whatever the lie of the land.")
    width: int = Field(default=1, description="Of a line.")
    height: int = Field(default=2, description="Of a tunnel.")
    block: str | None = Field(default=None, description="What it is made of, if that was said.")
    ends_ashore: bool = Field(default=False, description="A bridge stops at the first ground after a gap.")
    reverses: bool = Field(default=False, description="It undoes a tunnel or a bridge, and so works from the far end.")
    undoes: str = Field(
        default="", description="The id of a goal. Until it is looked up, its start, or none: the last."
    )

    def describe(self) -> str:
        start, end = ("{}, {}, {}".format(*spot) for spot in (self.start, self.end))
        if self.kind == "undo":
            return f"{_TOLD[self.kind]} {self.undoes[:6]}"
        if self.kind in CHEST_JOBS:
            return f"{_TOLD[self.kind]} near {start}"
        return f"{_TOLD[self.kind]} from {start} {'towards' if self.ends_ashore else 'to'} {end}"
