"""Putting blocks down."""

from collections import Counter
from typing import Literal

from pydantic import Field

from minehive_proto.basics import Items, Position, describe_items
from minehive_proto.skills.skill import Result, Skill
from minehive_proto.world.blueprints import Cell, Site

SupportSide = Literal["bottom", "top", "north", "south", "east", "west", "side"]


class Placed(Result):
    position: Position | None = None


class PlaceBlock(Skill[Placed, Literal["no_support"]]):
    """Put a block from the inventory at `position`, where the bot stands, or else on free ground beside it."""

    kind = "place"
    command = "placeHere"
    item: str
    position: Position | None = None
    here: bool = False
    side: SupportSide = Field(default="bottom", description="Where the block to place against should be.")
    is_for_user: bool = Field(default=False, description="It does not become the swarm's.")

    @property
    def spends(self) -> Items:
        return {self.item: 1}

    def describe(self) -> str:
        return f"place {self.item}"


class Torch(Skill[Placed, Literal["no_support"]]):
    """Put a torch where the bot stands, unless that is in or on something built."""


class Laid(Result):
    laid: int = 0
    left: int = 0
    lacks_dirt: bool = False
    full: list[Position] = Field(default=[], description="Containers that stay, since they hold something.")
    holes: list[Position] = Field(default=[])
    scaffolds: list[Position] = Field(default=[])


class Lay(Skill[Laid]):
    """Go to a building site, make as many of these cells right as can be, and get out of the others' way."""

    command = "placeHere"
    is_divisible = shapes_land = True
    cells: list[Cell]
    site: Site
    level: int | None = Field(default=None, description="The y up to which the team is laying blocks.")
    scaffolding: int = Field(default=0, description="Dirt to carry before starting; it is dug nearby.")
    leaves: bool = Field(default=False, description="Afterwards come down, take the scaffolds away and fill the holes.")
    holes: list[Position] = Field(default_factory=list, description="Those that the team has left open.")
    scaffolds: list[Position] = Field(default_factory=list, description="Those that the team has left standing.")

    @property
    def spends(self) -> Items:
        return Counter(cell.item for cell in self.cells if cell.item)

    def describe(self) -> str:
        if self.spends:
            return f"lay {describe_items(self.spends)}"
        if self.cells:
            return f"clear {len(self.cells)} blocks from the site"
        return "leave the site and clear up" if self.leaves else "stand by at the site"
